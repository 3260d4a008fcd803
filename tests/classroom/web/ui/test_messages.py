from secrets import token_hex

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.factories.people import EnrollmentFactory

REMOVED = "is removed and signed out"


@pytest.fixture
def students(room):
    return reverse("rosters:students", args=[room.pk])


def remove_a_child(teacher, room):
    child = EnrollmentFactory(school_class=room)
    teacher.post(reverse("rosters:remove-student", args=[room.pk, child.pk]))


def test_a_live_pages_fetch_leaves_the_message_for_the_next_page(teacher, room, students):
    remove_a_child(teacher, room)
    assertNotContains(teacher.get(students, headers={"HX-Request": "true"}), REMOVED)
    assertContains(teacher.get(students), REMOVED)
    assertNotContains(teacher.get(students), REMOVED)


def test_a_slower_request_that_saves_the_session_loses_no_message(teacher, room, students):
    as_loaded_earlier = Session.objects.get()
    remove_a_child(teacher, room)
    as_loaded_earlier.save()
    assertContains(teacher.get(students), REMOVED)


def test_a_message_too_long_for_a_cookie_is_shown_whole(teacher, room, students):
    letters = str.maketrans("0123456789", "ghijklmnop")
    names = [[token_hex(18).translate(letters).title() for _ in range(2)] for _ in range(50)]
    for first, last in names:
        EnrollmentFactory(school_class=room, student__first_name=first, student__last_name=last)
    teacher.post(students, {"names": "\n".join(map(" ".join, names))})
    teacher.get(students, headers={"HX-Request": "true"})
    (message,) = teacher.get(students).context["messages"]
    assert all(first in message.message for first, _last in names)
