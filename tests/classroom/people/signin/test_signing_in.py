from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from classroom.people.accounts.browsers import COOKIE as BROWSER_COOKIE
from classroom.people.accounts.throttle import FREE_TRIES
from classroom.people.rosters import services as rosters
from classroom.people.rosters.models import Student
from classroom.people.signin.cookies import SIGN_IN_COOKIE
from classroom.people.signin.guards import signed_in_enrollment
from classroom.people.signin.models import SignIn
from classroom.people.signin.selectors import signed_in_ids
from tests.factories.people import EnrollmentFactory, SchoolClassFactory
from tests.support.clients import child_client, teacher_client
from tests.support.racing import race

pytestmark = pytest.mark.django_db

RIGHT, WRONG = "436", "123"


@pytest.fixture
def ava():
    return EnrollmentFactory(
        student__first_name="Ava", student__secret=RIGHT, school_class__code="CD4FG"
    )


def guess(client, child, secret):
    path = reverse("signin:secret", args=[child.school_class.code, child.pk])
    return client.post(path, {"secret": secret})


def who(client):
    return signed_in_enrollment(client.get("/").wsgi_request)


@pytest.mark.parametrize("typed", ["CD4FG", "cd4fg", " cd-4 fg "])
def test_the_code_is_forgiving(client, ava, typed):
    assert client.post("/", {"code": typed}).url == "/join/CD4FG/"


@pytest.mark.parametrize(("typed", "hint"), [("cd4fx", "No class has"), ("cd4", "has 5 letters")])
def test_a_wrong_code_gets_a_message_and_stays_typed(client, ava, typed, hint):
    response = client.post("/", {"code": typed})
    assertContains(response, hint)
    assertContains(response, f'value="{typed}"')
    assertContains(client.get(f"/join/{typed}/"), hint, status_code=404)


def test_the_list_shows_short_names_of_present_children_only(client, ava):
    gone = EnrollmentFactory(school_class=ava.school_class, removed_at=timezone.now())
    response = client.get("/join/CD4FG/")
    assertContains(response, "Ava M.")
    assertNotContains(response, "Miller")
    assertNotContains(response, gone.display_name)
    assert guess(client, gone, gone.student.secret).status_code == 404


def test_a_code_opens_only_its_own_class(client, ava):
    assert client.get(f"/join/CD4FG/{EnrollmentFactory().pk}/").status_code == 404


def test_the_secret_signs_in_until_the_browser_closes(client, ava):
    response = guess(client, ava, RIGHT)
    assert response.url == reverse("student:home")
    cookie = response.cookies[SIGN_IN_COOKIE]
    assert (cookie["httponly"], cookie["max-age"], cookie["expires"]) == (True, "", "")
    assert cookie.value not in str(SignIn.objects.values().get())
    assertContains(client.get("/"), "Are you Ava M.?")


@pytest.mark.parametrize("secret", [WRONG, "634", "43", "4366", "é", ""])
def test_anything_else_does_not(client, ava, secret):
    assertContains(guess(client, ava, secret), "Not quite")
    assert who(client) is None


def test_knowing_the_child_takes_one_query(ava, django_assert_num_queries):
    request = child_client(ava).get("/").wsgi_request
    with django_assert_num_queries(1):
        found = signed_in_enrollment(request)
        assert (found.student.first_name, found.school_class.code) == ("Ava", "CD4FG")


def test_not_me_frees_one_laptop_and_leaves_the_other(ava):
    first, second = child_client(ava), child_client(ava)
    token = first.cookies[SIGN_IN_COOKIE].value
    first.post(reverse("signin:sign-out"))
    first.cookies[SIGN_IN_COOKIE] = token
    assert (who(first), who(second)) == (None, ava)


def test_the_next_child_on_a_laptop_replaces_the_last(ava):
    laptop, ben = child_client(ava), EnrollmentFactory(school_class=ava.school_class)
    guess(laptop, ben, ben.student.secret)
    assert signed_in_ids(ava.school_class) == {ben.pk}


def test_a_sign_in_ends_with_the_school_day_however_much_it_is_used(client, ava):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        guess(client, ava, RIGHT)
        for _ in range(8):
            assert client.get("/play/").status_code == 200
            clock.shift(timedelta(hours=1))
            SignIn.objects.update(seen_at=timezone.now())
        assert client.get("/play/").url == reverse("signin:code")
        assert who(client) is None
        assert signed_in_ids(ava.school_class) == set()


@pytest.mark.fault(5)
def test_a_removed_child_is_signed_out_and_can_be_let_back_in(ava):
    laptop = child_client(ava)
    rosters.remove_student(ava)
    assert who(laptop) is None
    rosters.restore_student(ava)
    assert who(laptop) is None
    guess(laptop, ava, RIGHT)
    assert who(laptop) == ava


@pytest.mark.fault(5)
def test_another_child_can_use_a_removed_childs_laptop_and_keeps_it_when_they_are_back(ava):
    laptop, ben = child_client(ava), EnrollmentFactory(school_class=ava.school_class)
    rosters.remove_student(ava)

    assertContains(laptop.get("/play/", follow=True), "What’s your class code?")
    assertContains(laptop.post("/", {"code": "CD4FG"}, follow=True), ben.display_name)
    guess(laptop, ben, ben.student.secret)
    rosters.restore_student(ava)

    assertContains(laptop.get("/play/"), ben.display_name)
    assert signed_in_ids(ava.school_class) == {ben.pk}


def test_a_reset_signs_out_and_ends_the_wait(ava):
    laptop = child_client(ava)
    for _ in range(FREE_TRIES):
        guess(Client(), ava, WRONG)
    roster = reverse("rosters:students", args=[ava.school_class_id])
    teacher = teacher_client(ava.school_class.teachers.get())
    assertContains(teacher.get(roster), "Needs their secret")
    rosters.reset_secret(ava.student)
    assert who(laptop) is None
    assertContains(guess(laptop, ava, RIGHT), "Not quite")
    assert guess(laptop, ava, ava.student.secret).status_code == 302


def test_waits_grow_and_hold_even_against_the_right_secret(client, ava):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(FREE_TRIES):
            guess(client, ava, WRONG)
        assertContains(guess(client, ava, RIGHT), "Try again in 30 seconds")
        clock.shift(30)
        assertContains(guess(client, ava, WRONG), "Try again in 60 seconds")
        clock.shift(60)
        assert guess(client, ava, RIGHT).status_code == 302
        assertContains(guess(client, ava, WRONG), "Not quite")


@pytest.mark.django_db(transaction=True)
def test_simultaneous_guesses_get_no_extra_tries(ava):
    def guess_from_one_browser(_number):
        laptop = Client()
        laptop.cookies[BROWSER_COOKIE] = "one-browser"
        return guess(laptop, ava, WRONG).text

    pages = race(guess_from_one_browser, range(12))
    assert Student.objects.get().tries == FREE_TRIES
    assert sum("Not quite" in page for page in pages) <= FREE_TRIES - 1


@pytest.mark.fault(12)
def test_sixty_joins_from_one_address_with_twenty_typos_lock_out_nobody_else():
    room = SchoolClassFactory()
    stuck, *children = EnrollmentFactory.create_batch(61, school_class=room, student__secret=RIGHT)
    for _ in range(20):
        guess(Client(), stuck, WRONG)
    for number, child in enumerate(children):
        laptop = Client()
        if number % 3 == 0:
            assertContains(laptop.post("/", {"code": "OOOOO"}), "No class has")
            assertContains(guess(laptop, child, WRONG), "Not quite")
        assertContains(laptop.post("/", {"code": room.code}, follow=True), child.display_name)
        guess(laptop, child, RIGHT)
    assert signed_in_ids(room) == {child.pk for child in children}


def test_a_teacher_is_warned_and_then_signed_out_by_a_childs_sign_in(ava):
    laptop = teacher_client(ava.school_class.teachers.get())
    assertContains(laptop.get("/join/CD4FG/"), "will be signed out")
    assertContains(guess(laptop, ava, WRONG), "will be signed out")
    assert laptop.get("/teacher/").status_code == 200
    guess(laptop, ava, RIGHT)
    assert who(laptop) == ava
    assert laptop.get("/teacher/").status_code == 302
