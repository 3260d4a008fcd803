import io
import re
from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from classroom.people.accounts import services
from classroom.people.accounts.models import Invitation, Teacher
from classroom.people.accounts.selectors import school_time_zone
from classroom.people.accounts.throttle import FREE_TRIES
from tests.factories.people import TeacherFactory
from tests.support.clients import teacher_client

pytestmark = pytest.mark.django_db

OLD, NEW = "purple mountains", "amber waves of grain"
ACCOUNT = {"name": "Mr. Okafor", "username": "okafor", "password1": NEW, "password2": NEW}
NEW_PASSWORD = {"new_password1": NEW, "new_password2": NEW}
TEACHERS = "/teacher/settings/teachers/"


@pytest.fixture(autouse=True)
def _quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def administrator():
    return teacher_client(TeacherFactory(username="rivera", is_administrator=True))


@pytest.fixture
def teacher():
    return TeacherFactory(username="chen", password=OLD)


def link_in(response):
    return re.search(r">http://testserver(/\S+)</textarea>", response.text)[1]


def invite(administrator):
    return link_in(administrator.post(TEACHERS, {"invitee": "Room 4's teacher"}))


def reset_link(administrator, teacher):
    return link_in(administrator.post(reverse("accounts:reset-link", args=[teacher.pk])))


def signs_in(username, password):
    reply = Client().post("/teacher/sign-in/", {"username": username, "password": password})
    return reply.status_code == 302


def is_signed_in(client):
    return client.get("/teacher/").status_code == 200


def test_an_invitation_makes_one_ordinary_teacher(administrator, client):
    link = invite(administrator)
    assertContains(administrator.get(TEACHERS), "Room 4")
    assertNotContains(client.get(link), "time zone")
    assertRedirects(client.post(link, ACCOUNT | {"time_zone": "Asia/Tokyo"}), "/teacher/")
    assert not Teacher.objects.get(username="okafor").is_administrator
    assert school_time_zone().key == "UTC"
    assert Client().post(link, ACCOUNT | {"username": "another"}).status_code == 404
    assertNotContains(administrator.get(TEACHERS), "Room 4")


def test_a_taken_username_keeps_the_invitation(administrator, client):
    link = invite(administrator)
    assertContains(client.post(link, ACCOUNT | {"username": "Rivera"}), "Another teacher has")
    assert client.post(link, ACCOUNT).status_code == 302


def test_revoking_ends_that_invitation_alone(administrator, client):
    revoked, other = invite(administrator), invite(administrator)
    url = reverse("accounts:revoke-invitation", args=[Invitation.objects.earliest("pk").pk])
    administrator.post(url)
    assert [client.get(link).status_code for link in (revoked, other)] == [404, 200]
    assertContains(administrator.post(url, follow=True), "already used or gone")


def test_a_reset_link_works_once_and_ends_old_sign_ins_and_waits(administrator, teacher, client):
    laptop = teacher_client(teacher)
    for _ in range(FREE_TRIES):
        assert not signs_in("chen", "wrong")
    link = reset_link(administrator, teacher)
    weak = {"new_password1": "password", "new_password2": "password"}
    assertContains(client.post(link, weak), "too common")
    assertRedirects(client.post(link, NEW_PASSWORD), "/teacher/")
    assertContains(Client().get(link), "no longer works", status_code=404)
    assert not is_signed_in(laptop)
    assert (signs_in("chen", OLD), signs_in("chen", NEW)) == (False, True)


def test_a_reset_link_is_for_one_teacher_for_three_days(administrator, teacher, client):
    link = reset_link(administrator, teacher)
    other = TeacherFactory()
    assert client.get(link.replace(f"/{teacher.pk}/", f"/{other.pk}/")).status_code == 404
    for days, status in ((2, 200), (4, 404)):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            assert client.get(link).status_code == status


def test_changing_a_password_signs_out_only_the_other_computers(teacher):
    here, there = teacher_client(teacher), teacher_client(teacher)
    reply = here.post(reverse("accounts:password"), NEW_PASSWORD | {"current_password": OLD})
    assert reply.status_code == 302
    assert (is_signed_in(here), is_signed_in(there)) == (True, False)
    assert signs_in("chen", NEW)


def test_guesses_at_an_open_laptop_are_throttled_too(teacher):
    laptop, url = teacher_client(teacher), reverse("accounts:password")
    with time_machine.travel(timezone.now(), tick=False):
        for _ in range(FREE_TRIES):
            reply = laptop.post(url, NEW_PASSWORD | {"current_password": "guess"})
            assertContains(reply, "not your current password")
        assertContains(laptop.post(url, NEW_PASSWORD | {"current_password": OLD}), "Too many")


def test_a_password_has_a_limit(teacher):
    long = dict.fromkeys(NEW_PASSWORD, "long " * 41) | {"current_password": OLD}
    assertContains(teacher_client(teacher).post(reverse("accounts:password"), long), "at most 200")


def test_the_role_is_handed_on_but_one_administrator_remains(administrator, teacher):
    first = Teacher.objects.get(username="rivera")
    own, other = (reverse("accounts:change-role", args=[t.pk]) for t in (first, teacher))
    assert administrator.post(own, {"administrator": "no"}).status_code == 404
    administrator.post(other, {"administrator": "yes"})
    teacher_client(teacher).post(own, {"administrator": "no"})
    # The first one's request, which passed its guard a moment before.
    with pytest.raises(PermissionDenied):
        services.change_role(first, teacher, False)
    assert list(Teacher.objects.filter(is_administrator=True)) == [teacher]


def run(*arguments):
    return call_command("teacher", *arguments, stdout=io.StringIO())


def test_the_command_lists_teachers_and_appoints_an_administrator(teacher):
    assert run("list") == "chen\tMs. Rivera\tteacher"
    run("make-administrator", "Chen")
    assert run("list") == "chen\tMs. Rivera\tadministrator"


def test_the_command_resets_a_password(teacher, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{NEW}\r\n"))
    run("reset-password", "chen")
    assert signs_in("chen", NEW)


@pytest.mark.parametrize(
    ("username", "typed", "cause"),
    [
        ("nobody", NEW, "No teacher has"),
        ("pe\udcf1a", NEW, "No teacher has"),
        ("chen", "", "No password"),
        ("chen", "xq", "too short"),
    ],
)
def test_the_command_names_what_is_wrong(teacher, monkeypatch, username, typed, cause):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    with pytest.raises(CommandError, match=cause):
        run("reset-password", username)
    assert signs_in("chen", OLD)
