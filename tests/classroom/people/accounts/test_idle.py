"""A teacher's sign-in ends when idle, but never under a running lesson."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from pytest_django.asserts import assertContains

from classroom.people.rosters.models import SchoolClass
from classroom.people.signin.models import SignIn
from tests.factories.lessons import plan_lesson, start_lesson
from tests.factories.people import TeacherFactory
from tests.support.clients import teacher_client

pytestmark = pytest.mark.django_db

UNDER, OVER = timedelta(minutes=50), timedelta(minutes=70)
BY_ITSELF = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


@pytest.fixture
def laptop(clock):
    return teacher_client(TeacherFactory())


def is_signed_in(client):
    return client.get("/teacher/").status_code == 200


def test_an_hour_away_ends_it_and_the_page_says_why(laptop, clock):
    clock.shift(OVER)

    assertContains(laptop.get("/teacher/", follow=True), "after an hour away")
    assert not is_signed_in(laptop)


def test_each_click_starts_the_hour_again(laptop, clock):
    for _ in range(3):
        clock.shift(UNDER)
        assert is_signed_in(laptop)


def test_a_page_that_fetches_itself_is_no_click(laptop, clock):
    clock.shift(UNDER)
    laptop.get("/teacher/", headers=BY_ITSELF)
    clock.shift(UNDER)

    assert not is_signed_in(laptop)


def test_a_late_form_is_not_saved_and_says_so(laptop, clock):
    clock.shift(OVER)

    reply = laptop.post("/teacher/", {"name": "Room 9"}, follow=True)

    assertContains(reply, "was not saved")
    assert not SchoolClass.objects.exists()


@pytest.mark.parametrize(("away", "stays"), [(OVER, True), (timedelta(hours=16), False)])
def test_a_running_step_keeps_it_but_not_overnight(clock, away, stays):
    teacher = start_lesson(2).teacher
    assert is_signed_in(teacher)
    SignIn.objects.update(seen_at=timezone.now())
    clock.shift(away)

    assert is_signed_in(teacher) == stays


@pytest.mark.parametrize(("children_left", "stays"), [(timedelta(), True), (UNDER, False)])
def test_an_open_lobby_keeps_it_while_children_are_there(clock, children_left, stays):
    teacher = plan_lesson(2).teacher
    assert is_signed_in(teacher)
    clock.shift(OVER)
    SignIn.objects.update(seen_at=timezone.now() - children_left)

    assert is_signed_in(teacher) == stays


def test_another_teachers_lesson_does_not(laptop, clock):
    start_lesson(2)
    clock.shift(OVER)

    assert not is_signed_in(laptop)
