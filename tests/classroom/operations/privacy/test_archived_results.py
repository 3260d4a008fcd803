import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from classroom.learning.services import rebuild
from classroom.operations.privacy.services.classes import archive_class
from classroom.operations.privacy.services.moving import move_child
from classroom.people.rosters.services import remove_student
from tests.factories.learning import ObservationFactory
from tests.factories.people import EnrollmentFactory, SchoolClassFactory


def child_with_answers(room):
    child = EnrollmentFactory(school_class=room)
    ObservationFactory.create_batch(3, student=child.student)
    rebuild([child.student_id])
    return child


def downloads(teacher, room):
    url = reverse("reports:class-export", args=[room.pk, "csv"])
    return [teacher.get(url, {"sheet": key}).getvalue() for key in ("children", "weeks", "answers")]


@pytest.mark.parametrize("archived_first", [True, False])
def test_an_archived_class_keeps_the_results_of_children_who_moved_on(
    teacher, room, archived_first
):
    children = [child_with_answers(room) for _ in range(2)]
    remove_student(child_with_answers(room))
    before, next_year = downloads(teacher, room), SchoolClassFactory(teacher=room.teachers.get())
    if archived_first:
        archive_class(room)
    for child in children:
        url = reverse("privacy:move-child", args=[room.pk, child.pk])
        teacher.post(url, {"destination": next_year.pk})
    archive_class(room)
    assert next_year.enrollments.count() == 2
    assert downloads(teacher, room) == before
    page = teacher.get(reverse("reports:class", args=[room.pk]))
    assert set(page.context["report"].children) == set(children)
    assert page.context["report"].answers.total == 6


def test_it_does_not_show_what_a_child_does_with_other_teachers(teacher, room):
    child = child_with_answers(room)
    archive_class(room)
    move_child(child, SchoolClassFactory())
    page = teacher.get(reverse("reports:class", args=[room.pk]))
    assertNotContains(page, child.student.first_name)
    assertContains(page, "shows only under Sessions and Quizzes")
