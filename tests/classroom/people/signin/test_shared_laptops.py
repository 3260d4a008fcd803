"""A laptop tells the next child nothing about the last, and credits them with nothing."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from classroom.people.signin.models import SignIn
from tests.classroom.people.signin.test_signing_in import RIGHT, guess, who
from tests.factories.people import EnrollmentFactory

pytestmark = pytest.mark.django_db

GAP = timedelta(minutes=4)


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


@pytest.fixture
def ava(client, clock):
    """Signed in on `client`."""
    ava = EnrollmentFactory(student__first_name="Ava", student__secret=RIGHT)
    guess(client, ava, RIGHT)
    return ava


def say_yes(client, page):
    action = re.search(r'action="(/still-me/.*?)"', page.text)[1]
    sign_in = re.search(r'name="sign_in" value="(\d+)"', page.text)[1]
    return client.post(action, {"sign_in": sign_in})


def test_after_a_gap_it_asks_and_then_goes_back_to_the_page(client, ava, clock):
    clock.shift(GAP)

    page = client.get("/play/?from=here", follow=True)

    assertContains(page, "Are you still Ava M.?")
    assert who(client) is None
    assert say_yes(client, page).url == "/play/?from=here"
    assert who(client) == ava


def test_a_child_whose_page_keeps_in_touch_is_not_asked(client, ava, clock):
    for _ in range(10):
        clock.shift(timedelta(minutes=2))
        assert client.get("/play/").status_code == 200


def test_a_restored_tab_does_not_answer_for_the_child(client, ava, clock):
    clock.shift(GAP)

    for _ in range(2):
        reply = client.get("/play/", headers={"HX-Request": "true"})
        assert reply.status_code != 200 or "HX-Redirect" in reply.headers

    assert SignIn.objects.get().was_away


def test_the_question_is_not_in_the_last_childs_language(client, ava, clock):
    ava.student.language = "es"
    ava.student.save()
    clock.shift(GAP)

    assertContains(client.get("/"), '<html lang="en')


def test_a_yes_from_an_old_tab_does_not_confirm_another_child(client, ava, clock):
    clock.shift(GAP)
    old_tab = client.get("/")
    guess(client, EnrollmentFactory(school_class=ava.school_class, student__secret=RIGHT), RIGHT)
    clock.shift(GAP)

    assert say_yes(client, old_tab).url == reverse("signin:code")
    assert who(client) is None


def test_clicking_a_name_shows_nothing_of_that_childs_settings(ava):
    def page():
        text = Client().get(reverse("signin:secret", args=[ava.school_class.code, ava.pk])).text
        return re.sub(r"[A-Za-z0-9]{64}", "TOKEN", text)

    plain = page()
    ava.student.language = "es"
    ava.student.read_aloud = ava.student.large_text = True
    ava.student.save()

    assert page() == plain
