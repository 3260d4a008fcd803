from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertRedirects

from classroom.people.accounts.selectors import school_time_zone
from classroom.people.accounts.throttle import FREE_TRIES
from tests.factories.people import TeacherFactory
from tests.support.clients import teacher_client

pytestmark = pytest.mark.django_db

PASSWORD = "purple mountains"


def sign_in(client, username="rivera", password=PASSWORD, query=""):
    return client.post(f"/teacher/sign-in/{query}", {"username": username, "password": password})


@pytest.fixture
def teacher():
    return TeacherFactory(username="rivera", password=PASSWORD, is_administrator=True)


def test_a_teacher_signs_in_whatever_the_case_and_out_again(client, teacher):
    assertRedirects(sign_in(client, "Rivera"), "/teacher/")
    client.post("/teacher/sign-out/")
    assertRedirects(client.get("/teacher/"), "/teacher/sign-in/?next=/teacher/")


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("/teacher/settings/", "/teacher/settings/"),
        ("//example.invalid/", "/teacher/"),
        ("nonsense", "/teacher/"),
    ],
)
def test_sign_in_goes_on_only_to_our_own_pages(client, teacher, target, expected):
    assert sign_in(client, query=f"?next={target}").url == expected


def test_wrong_passwords_hold_up_that_account_alone_and_not_for_long(client, teacher):
    TeacherFactory(username="okafor", password=PASSWORD)
    for _ in range(FREE_TRIES):
        assertContains(sign_in(client, password="wrong"), "do not match")
    assertContains(sign_in(client), "Too many tries")
    assert sign_in(Client(), "okafor").status_code == 302
    with time_machine.travel(timezone.now() + timedelta(seconds=31)):
        assert sign_in(client).status_code == 302


def test_an_unknown_username_reads_like_a_wrong_password(client, teacher):
    assertContains(sign_in(client, "nobody"), "do not match")


@time_machine.travel(datetime(2026, 1, 5, 20, 30, tzinfo=UTC), tick=False)
def test_teachers_pages_show_the_schools_time(teacher):
    response = teacher_client(teacher).post(
        "/teacher/settings/", {"time_zone": "Pacific/Honolulu"}, follow=True
    )
    assertContains(response, "10:30 a.m.")
    assert timezone.get_current_timezone_name() == "UTC"


def test_an_unknown_time_zone_is_refused(teacher):
    response = teacher_client(teacher).post("/teacher/settings/", {"time_zone": "Mars/Olympus"})
    assertContains(response, "not one of the available choices")
    assert school_time_zone().key == "UTC"


def test_only_the_administrator_changes_the_time_zone():
    client = teacher_client(TeacherFactory())
    assertContains(client.get("/teacher/settings/"), "administrator can change it")
    assert client.post("/teacher/settings/", {"time_zone": "Asia/Tokyo"}).status_code == 403


def test_a_teacher_corrects_their_own_name(teacher):
    client = teacher_client(teacher)

    client.post(reverse("accounts:name"), {"name": "Ms. Rivera-Ortiz"})
    for refused in (" ", "x" * 61):
        assert client.post(reverse("accounts:name"), {"name": refused}).context["form"].errors

    teacher.refresh_from_db()
    assert teacher.name == "Ms. Rivera-Ortiz"
