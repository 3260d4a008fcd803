from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people.rosters import admissions, services
from classroom.people.rosters.names import Name
from classroom.people.rosters.selectors import enrolled, join_requests
from classroom.people.signin.selectors import signed_in_ids
from tests.factories.people import SchoolClassFactory
from tests.support.clients import teacher_client

pytestmark = pytest.mark.django_db

NAMES, WAITING, NEW_SECRET = "/join/CD4FG/", "/join/CD4FG/waiting/", "/new-secret/"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def room():
    return SchoolClassFactory(code="CD4FG", open_to_new_names=True)


def ask(laptop, first="Ava", initial="M"):
    return laptop.post(NAMES, {"first_name": first, "last_initial": initial}, follow=True)


def answer(room, action, requests=None, headers=HTMX):
    ids = [row.pk for row in requests or join_requests(room)]
    return teacher_client(room.teachers.get()).post(
        reverse(f"rosters:{action}", args=[room.pk]), {"join_request": ids}, headers=headers
    )


def test_an_admitted_child_is_signed_in_and_sees_their_secret_until_they_move_on(client, room):
    assertContains(ask(client, " ava ", "miller"), "Hang tight, Ava M.")
    assert client.get("/").url == WAITING
    assert answer(room, "admit").status_code == 204
    ava = enrolled(room).get()
    assert ava.student.full_name == ("Ava", "M")
    for _ in range(2):
        page = client.get(WAITING, follow=True)
        for picture in ava.student.secret_pictures:
            assertContains(page, str(picture.name))
    assert signed_in_ids(room) == {ava.pk}
    assert ava.sign_ins.count() == 1
    client.post(NEW_SECRET)
    assert client.get(NEW_SECRET).url == reverse("student:home")


def test_after_an_admission_both_ways_in_still_work(client, room):
    ask(client)
    answer(room, "admit")
    ava = enrolled(room).get()
    Client().post(f"{NAMES}{ava.pk}/", {"secret": ava.student.secret})
    assert signed_in_ids(room) == {ava.pk}
    assertContains(Client().get(NAMES), "Ask to join")
    assertContains(ask(Client()), "Hang tight")
    assert join_requests(room).get().has_namesake
    answer(room, "admit")
    assert [row.display_name for row in enrolled(room)] == ["Ava M.", "Ava M. (2)"]


def test_only_the_teacher_sees_a_waiting_name(client, room):
    ask(client, "Zebediah")
    assertNotContains(Client().get(NAMES), "Zebediah")
    roster = reverse("rosters:students", args=[room.pk])
    assertContains(teacher_client(room.teachers.get()).get(roster), "Zebediah")
    assert client.get(NEW_SECRET).url == "/"


def test_admitting_takes_only_the_names_shown_once_and_only_from_this_class(room):
    ask(Client())
    other_room = SchoolClassFactory(open_to_new_names=True)
    admissions.ask_to_join(other_room, Name("Cy", "D"))
    posted = [*join_requests(room), *join_requests(other_room)]
    ask(Client(), "Unseen")
    answer(room, "admit", posted)
    answer(room, "admit", posted)
    assert [row.display_name for row in enrolled(room)] == ["Ava M."]
    assert (join_requests(room).count(), join_requests(other_room).count()) == (1, 1)


def test_a_child_who_is_turned_away_can_try_again(client, room):
    ask(client)
    response = answer(room, "turn-away", headers={"Referer": "http://testserver/teacher/"})
    assert response.url == "http://testserver/teacher/"
    assert client.get(WAITING, headers=HTMX)["HX-Redirect"] == WAITING
    assertContains(client.get(WAITING), "Try again")
    assertContains(ask(client), "Hang tight")


def test_a_laptop_has_one_request_which_ends_with_the_browser_or_not_me(client, room):
    ask(client, "Avq")
    ask(client)
    assert join_requests(room).get().first_name == "Ava"
    assert not client.cookies["stateside_join"]["max-age"]
    client.post(reverse("signin:sign-out"))
    assert not join_requests(room)


def test_a_reset_also_shuts_out_the_laptop_that_asked(client, room):
    ask(client)
    answer(room, "admit")
    services.reset_secret(enrolled(room).get().student)
    assertContains(client.get(WAITING), "Try again")
    assert signed_in_ids(room) == set()


def test_a_closed_class_takes_no_names(client, room):
    teacher_client(room.teachers.get()).post(reverse("rosters:set-open", args=[room.pk]))
    assertNotContains(client.get(NAMES), "Ask to join")
    assertContains(ask(client), "not taking new names")


def test_waiting_names_are_bounded_and_expire(client, room):
    for _ in range(admissions.MAX_WAITING):
        admissions.ask_to_join(room, Name("Spam", "S"))
    assertContains(ask(client), "Too many names")
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assertContains(ask(client), "Hang tight")
        assert join_requests(room).count() == 1


def test_a_full_class_refuses_an_admission_and_keeps_the_request(client, room):
    services.enroll(room, [Name("Ben", "Ortiz")] * services.MAX_STUDENTS)
    ask(client)
    assertContains(answer(room, "admit"), "at most 60", status_code=422)
    assert join_requests(room).count() == 1


@pytest.mark.parametrize(
    ("first", "initial", "hint"),
    [
        ("", "M", "Type your first name."),
        ("123", "M", "in letters"),
        ("A" * 41, "M", "at most 40"),
        ("Ava", "7", "Type the first letter"),
    ],
)
def test_a_bad_name_gets_a_hint(client, room, first, initial, hint):
    assertContains(ask(client, first, initial), hint)
    assert not join_requests(room)
