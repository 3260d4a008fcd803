"""Without HTTPS, teachers' pages stay on this computer. Addresses here only label test requests."""

import re
from datetime import timedelta
from types import SimpleNamespace

import psutil
import pytest
import time_machine
from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people.accounts.throttle import CODE_LIMITS
from classroom.people.rosters.models import SchoolClass
from classroom.people.signin.models import ProjectorPass
from tests.factories.people import EnrollmentFactory, SchoolClassFactory, TeacherFactory
from tests.support.clients import child_client, teacher_client

pytestmark = pytest.mark.django_db

OURS, ANOTHER = "192.0.2.10", "192.0.2.77"
WHY = "open only on the computer that runs Stateside"


@pytest.fixture(autouse=True)
def _our_address(monkeypatch):
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"wifi": [SimpleNamespace(address=OURS)]})


@pytest.fixture
def room():
    return SchoolClassFactory()


@pytest.fixture
def teacher(room):
    return teacher_client(room.teachers.get())


@pytest.fixture
def wall():
    return Client(REMOTE_ADDR=ANOTHER)


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", OURS, f"::ffff:{OURS}"])
def test_this_computer_is_answered_at_any_of_its_addresses(teacher, address):
    assert teacher.get("/teacher/", REMOTE_ADDR=address).status_code == 200


@pytest.mark.parametrize("path", ["/teacher/", "/teacher/sign-in/", "/welcome/a-token/"])
def test_another_is_told_why_and_how_to_allow_it(teacher, path):
    reply = teacher.get(path, REMOTE_ADDR=ANOTHER)

    assertContains(reply, WHY, status_code=403)
    assertContains(reply, "STATESIDE_ALLOW_HTTP_TEACHERS=1", status_code=403)
    assertNotContains(reply, 'type="password"', status_code=403)


def test_a_right_password_from_another_signs_nobody_in(wall):
    TeacherFactory(username="rivera", password="purple mountains")

    reply = wall.post("/teacher/sign-in/", {"username": "rivera", "password": "purple mountains"})

    assert reply.status_code == 403
    assert settings.SESSION_COOKIE_NAME not in wall.cookies


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        (ANOTHER, {"X-Forwarded-For": "127.0.0.1"}),
        (ANOTHER, {"X-Forwarded-Proto": "https"}),
        ("127.0.0.1", {"X-Forwarded-For": ANOTHER}),
        ("127.0.0.1", {"Via": "1.1 proxy"}),
    ],
)
def test_a_proxys_headers_let_nobody_in(teacher, address, headers):
    assert teacher.get("/teacher/", REMOTE_ADDR=address, headers=headers).status_code == 403


def test_https_or_the_schools_choice_opens_them(teacher, settings):
    assert teacher.get("/teacher/", REMOTE_ADDR=ANOTHER, secure=True).status_code == 200
    settings.STATESIDE_ALLOW_HTTP_TEACHERS = True
    assert teacher.get("/teacher/", REMOTE_ADDR=ANOTHER).status_code == 200


def test_children_play_from_anywhere_but_a_teachers_cookie_counts_for_nothing(room, teacher):
    child = child_client(EnrollmentFactory(school_class=room))

    assert child.get("/play/", REMOTE_ADDR=ANOTHER).status_code == 200
    assert teacher.get("/", REMOTE_ADDR=ANOTHER).wsgi_request.user.is_anonymous


def get_code(teacher, room):
    page = teacher.post(reverse("console:share-wall", args=[room.pk]), follow=True)
    return re.search(r'id="projector-code".*?>(.*?)<', page.text)[1]


def connect(wall, code):
    return wall.post("/wall/", {"code": code}, follow=True)


def is_connected(wall):
    return wall.get(reverse("console:wall")).status_code == 200


def test_a_code_opens_the_wall_once_and_nothing_else(room, teacher, wall):
    code = get_code(teacher, room)

    page = connect(wall, code.lower())

    assertContains(page, room.name)
    assertNotContains(page, "/teacher/")
    assert wall.get(reverse("console:wall-stream")).status_code == 200
    assert wall.get("/teacher/", secure=True).status_code == 302
    assertContains(connect(Client(), code), "wrong, used or too old")


def test_a_code_lasts_ten_minutes_and_the_wall_a_school_day(room, teacher, wall):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        code = get_code(teacher, room)
        clock.shift(timedelta(minutes=11))
        assertContains(connect(wall, code), "wrong, used or too old")

        connect(wall, get_code(teacher, room))
        clock.shift(timedelta(hours=7))
        assert is_connected(wall)
        clock.shift(timedelta(hours=1))
        assert not is_connected(wall)


@pytest.mark.parametrize("ending", ["disconnected", "archived", "teacher left"])
def test_the_wall_closes(room, teacher, wall, ending):
    connect(wall, get_code(teacher, room))
    assert is_connected(wall)

    if ending == "disconnected":
        teacher.post(reverse("console:disconnect-wall", args=[room.pk]))
    elif ending == "archived":
        SchoolClass.objects.update(archived_at=timezone.now())
    else:
        room.teachers.set([TeacherFactory()])

    assert not is_connected(wall)
    assert wall.get(reverse("console:wall-stream")).status_code == 302


def test_guessing_at_the_walls_code_brings_a_wait(room, teacher, wall):
    code = get_code(teacher, room)
    with time_machine.travel(timezone.now(), tick=False):
        for _ in range(CODE_LIMITS.browser.free_tries):
            connect(wall, "XXXX XXXX")

        assertContains(connect(wall, code), "Too many tries")
    assert not ProjectorPass.objects.get().token_hash
