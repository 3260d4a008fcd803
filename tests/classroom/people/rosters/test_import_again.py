"""Importing a list of children whom the class, or its teacher, already knows."""

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from classroom.people.rosters import services
from classroom.people.rosters.models import Student
from classroom.people.rosters.names import Listed, Name
from classroom.people.rosters.selectors import enrolled
from tests.classroom.people.rosters.test_import import add, enroll, preview, roster, url
from tests.factories.people import SchoolClassFactory
from tests.support.forms import forms_in

pytestmark = pytest.mark.django_db
AVA = Name("Ava", "Miller")


def ticks(page, room):
    return next(form for form in forms_in(page) if form.action == url("add-listed", room))


def accept(teacher, room, content):
    page = preview(teacher, room, content)
    ticks(page, room).send(teacher)
    return page


@pytest.fixture
def other(room):
    return SchoolClassFactory(teacher=room.teachers.get())


@pytest.mark.parametrize("start", [1, 1001])
def test_a_brother_who_takes_a_childs_number_is_another_child(teacher, room, start):
    for children in ["Adams,Ben Lee,Mason", "Adams,Ben Lee,Aiden Lee,Mason"]:
        rows = [f"{number},{name}" for number, name in enumerate(children.split(), start)]
        page = accept(teacher, room, "\n".join(["Student #,Last Name,First Name", *rows]))
    assert [child.name.first for child in roster(room)] == ["Aiden", "Ben", "Mason"]
    groups = page.context["preview"]
    assert sorted(each.row for each in groups.new + groups.known + groups.skipped) == [2, 3, 4]


def test_an_id_and_a_last_name_alone_are_a_question(teacher, room):
    enroll(room, ("Mason", "Lee", "1003"))
    page = accept(teacher, room, "ID,Last,First\n1003,Lee,Aiden")
    assertContains(page, "Aiden Lee")
    assertContains(page, "This may be Mason Lee (id 1003)")


@pytest.mark.parametrize(("answer", "ids"), [(0, ["501", "503"]), (1, ["503", "501"])])
def test_two_namesakes_both_get_their_ids_and_the_teacher_says_whose(teacher, room, answer, ids):
    enroll(room, AVA)
    form = ticks(preview(teacher, room, "First,Last,ID\nAva,Miller,501\nAva,Miller,503"), room)
    form.send(teacher, same=form.choices["same"][answer])
    assert list(Student.objects.order_by("pk").values_list("school_id", flat=True)) == ids


def test_a_child_stored_by_her_legal_name_is_found_under_her_preferred_one(teacher, room):
    enroll(room, ("Magnolia", "Perrin"))
    page = accept(teacher, room, "ID,First,Preferred Name,Last\n7001,Magnolia,Nola,Perrin")
    assertContains(page, "here as Magnolia Perrin")
    assert roster(room) == [(("Magnolia", "Perrin"), "7001")]


def test_a_child_stored_with_a_remark_is_found_without_it(teacher, room):
    enroll(room, ("Ava (IEP)", "Miller"))
    assertContains(accept(teacher, room, "Ava Miller"), "Already in the class (1)")
    assert Student.objects.get().first_name == "Ava (IEP)"


def test_last_years_child_with_her_id_comes_with_her_record(teacher, room, other):
    [child] = enroll(other, (*AVA, "501"))
    other.archived_at = timezone.now()
    other.save()
    page = accept(teacher, room, "First,Last,ID\nAva,Miller,501")
    assertContains(page, f"move Ava Miller from {other.name}")
    assert (enrolled(room).get().student, roster(other)) == (child.student, [])


@pytest.mark.parametrize(("answer", "students", "stays"), [(0, 1, 0), (1, 2, 1)])
def test_a_name_from_another_class_is_asked_about(teacher, room, other, answer, students, stays):
    enroll(other, AVA)
    page = preview(teacher, room, "Ava Miller")
    assert not page.context["preview"].returning[0].is_sure
    value = ticks(page, room).choices["child"][answer]
    for _twice in range(2):
        add(teacher, room, [value])
    assert roster(room) == [Listed(AVA)]
    assert (Student.objects.count(), len(roster(other))) == (students, stays)


@pytest.mark.parametrize(("answer", "students"), [(0, 1), (1, 2)])
def test_a_removed_child_is_put_back_or_told_from_a_namesake(teacher, room, answer, students):
    services.remove_student(*enroll(room, AVA))
    form = ticks(preview(teacher, room, "Ava Miller"), room)
    form.send(teacher, child=form.choices["child"][answer])
    assert (roster(room), Student.objects.count()) == ([Listed(AVA)], students)


def test_another_teachers_child_is_neither_offered_nor_taken(teacher, room):
    [child] = enroll(SchoolClassFactory(), (*AVA, "501"))
    assertContains(preview(teacher, room, "First,Last,ID\nAva,Miller,501"), "1 new student")
    assertContains(add(teacher, room, [f"Ava\tMiller\t501\t{child.pk}"]), "Nobody was added")
    assert (roster(room), len(roster(child.school_class))) == ([], 1)


def test_a_late_answer_does_not_move_a_child_who_has_moved_since(teacher, room, other):
    [child] = enroll(other, AVA)
    value = ticks(preview(teacher, room, "Ava Miller"), room).choices["child"][0]
    third = SchoolClassFactory(teacher=room.teachers.get())
    add(teacher, third, [value])
    assertContains(add(teacher, room, [value]), "Ava Miller has moved since")
    assert enrolled(third).get().student == child.student


def test_a_paste_with_a_known_name_goes_to_the_preview(teacher, room, other):
    enroll(other, AVA)
    for page in url("students", room), reverse("rosters:classes"):
        response = teacher.post(page, {"name": "New", "names": "Ava Miller"}, follow=True)
        assertContains(response, "Have you taught them before?")
    assert Student.objects.count() == 1
