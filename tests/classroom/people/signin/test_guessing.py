"""Whoever guesses waits, the children do not, and the teacher is told."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people.accounts.models import WrongTry
from classroom.people.accounts.throttle import ACCOUNT_LIMITS, CODE_LIMITS, FREE_TRIES
from classroom.people.signin.selectors import signed_in_ids
from tests.classroom.people.signin.test_signing_in import RIGHT, WRONG, guess
from tests.factories.lessons import plan_lesson
from tests.factories.people import EnrollmentFactory, SchoolClassFactory
from tests.support.clients import teacher_client

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


@pytest.fixture
def room():
    return SchoolClassFactory(code="CD4FG")


@pytest.fixture
def children(room):
    return EnrollmentFactory.create_batch(3, school_class=room, student__secret=RIGHT)


def students_page(room):
    return teacher_client(room.teachers.get()).get(reverse("rosters:students", args=[room.pk]))


def test_guessing_at_every_name_holds_up_that_browser_and_no_child(client, room, children, clock):
    for child in children:
        for _ in range(FREE_TRIES):
            guess(client, child, WRONG)
    for child in children:
        clock.shift(600)
        assertContains(guess(client, child, WRONG), "Try again in")

    assertContains(guess(client, children[0], RIGHT), "Try again in")
    for child in children:
        guess(Client(), child, RIGHT)
    assert signed_in_ids(room) == {child.pk for child in children}


def test_one_browser_never_reaches_the_limit_that_others_share(client, children, clock):
    limit = ACCOUNT_LIMITS.browser
    for wait in [0] * limit.free_tries + [*limit.waits] + [limit.waits[-1]] * 8:
        clock.shift(wait)
        guess(client, children[0], WRONG)
        assert WrongTry.objects.filter(made_at=timezone.now()).exists()
        assert WrongTry.objects.count() < ACCOUNT_LIMITS.address.free_tries


def test_signing_in_as_oneself_buys_no_guesses_at_a_classmate(client, children):
    own, other, _ = children
    for _ in range(FREE_TRIES - 1):
        guess(client, other, WRONG)
    assert guess(client, own, RIGHT).status_code == 302

    assertContains(guess(client, other, WRONG), "Try again in 30 seconds")


def test_dropping_cookies_buys_few_guesses_and_spares_the_childs_own_laptop(room, children):
    child, own_laptop = children[0], Client()
    guess(own_laptop, child, RIGHT)
    for _ in range(ACCOUNT_LIMITS.address.free_tries):
        guess(Client(), child, WRONG)

    assertContains(guess(Client(), child, RIGHT), "Try again in")
    assertContains(students_page(room), "Someone keeps guessing secrets")
    assert guess(own_laptop, child, RIGHT).status_code == 302


def test_the_console_says_so_and_the_teacher_can_end_the_wait(client):
    lesson = plan_lesson(2)
    console = reverse("console:session", args=[lesson.session.pk])
    first, second = lesson.children
    assertNotContains(lesson.teacher.get(console), "must wait")
    for child in (first, second, first, second, first):
        guess(client, child, "999" if child.student.secret != "999" else WRONG)

    page = lesson.teacher.get(console)
    assertContains(page, "1 laptop must wait")
    assertContains(page, "Someone may be guessing")

    lesson.teacher.post(reverse("signin:end-waits", args=[lesson.school_class.pk]))
    assertNotContains(lesson.teacher.get(console), "must wait")
    assert guess(client, first, first.student.secret).status_code == 302


@pytest.mark.parametrize("in_the_address", [False, True])
def test_guessing_class_codes_holds_up_that_browser_alone(client, room, clock, in_the_address):
    def try_code(browser, code):
        if in_the_address:
            return browser.get(f"/join/{code}/").text
        return browser.post("/", {"code": code}, follow=True).text

    for _ in range(CODE_LIMITS.browser.free_tries):
        assert "No class has" in try_code(client, "XXXXX")

    assert "Try again in 30 seconds" in try_code(client, room.code)
    assert room.name in try_code(Client(), room.code)
    clock.shift(30)
    assert room.name in try_code(client, room.code)


def test_a_clock_set_back_does_not_lengthen_a_wait(client, children, clock):
    for _ in range(FREE_TRIES):
        guess(client, children[0], WRONG)
    clock.shift(-timedelta(days=1))

    assert guess(client, children[0], RIGHT).status_code == 302


def test_a_wrong_try_holds_no_address(children):
    guess(Client(REMOTE_ADDR="192.0.2.7"), children[0], WRONG)

    assert "192.0.2.7" not in str(WrongTry.objects.values().get())
