from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db.models import F
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from classroom.activities.cards.words.models import ClassWord
from classroom.lessons.models import Step
from classroom.people.accounts.models import Invitation
from classroom.people.rosters.models import JoinRequest, SchoolClass
from classroom.people.rosters.services import remove_student
from classroom.people.signin.cookies import JOIN_COOKIE
from classroom.web.repeats import services
from classroom.web.repeats.models import Receipt
from tests.factories.people import EnrollmentFactory, SchoolClassFactory
from tests.support.clients import teacher_client
from tests.support.forms import form_on
from tests.support.racing import race

CLASSES = reverse("rosters:classes")
ALREADY = "You had already sent that"
NEW_CLASS = {"name": "Period 2", "names": "Ava Miller\nBen Adams"}


def made():
    return SchoolClass.objects.filter(name="Period 2").count()


@pytest.mark.django_db(transaction=True)
def test_clicks_that_arrive_at_once_make_one_plan():
    room = SchoolClassFactory()
    clients = [teacher_client(room.teachers.get()) for _ in range(3)]
    url = reverse("console:teach", args=[room.pk])
    fields = {"skill": "capital", "states": "OH,UT", "form_key": "one visit"}
    replies = race(lambda client: client.post(url, fields), clients)
    session = reverse("console:session", args=[room.sessions.get().pk])
    assert [reply.url for reply in replies] == [session] * 3
    assert Step.objects.count() == 2, "A warm-up and a game."


def test_back_and_send_again_lands_on_the_first_class_and_says_so(teacher):
    first = form_on(teacher, CLASSES).send(teacher, form_key="visit", **NEW_CLASS)
    again = form_on(teacher, CLASSES).send(teacher, form_key="visit", **NEW_CLASS)
    assert (made(), again.url) == (1, first.url)
    assertContains(teacher.get(again.url), ALREADY)


def test_the_same_form_from_a_new_visit_is_meant(teacher):
    for key in ("one visit", "another"):
        form_on(teacher, CLASSES).send(teacher, form_key=key, **NEW_CLASS)
    assert made() == 2


def test_back_and_send_something_else_is_meant(teacher):
    form = form_on(teacher, CLASSES)
    form.send(teacher, name="Period 1")
    form.send(teacher, name="Period 2")
    assert made() == 1


def test_a_repeat_is_known_after_a_restart(teacher):
    form = form_on(teacher, CLASSES)
    first = form.send(teacher, **NEW_CLASS)
    cache.clear()
    assert form.send(teacher, **NEW_CLASS).url == first.url
    assert made() == 1


def test_a_form_with_errors_leaves_no_receipt_and_can_be_corrected(teacher):
    form = form_on(teacher, CLASSES)
    assert form.send(teacher, name="").context["form"].errors
    assert not Receipt.objects.exists()
    form.send(teacher, **NEW_CLASS)
    assert made() == 1


def test_a_refused_form_works_unchanged_once_its_cause_is_gone(teacher, room, monkeypatch):
    monkeypatch.setattr("classroom.people.rosters.services.MAX_STUDENTS", 1)
    child = EnrollmentFactory(school_class=room)
    in_the_way = EnrollmentFactory(school_class__teacher=room.teachers.get())
    page = reverse("privacy:child", args=[room.pk, child.pk])
    form = form_on(teacher, page, page + "move/")
    assertContains(teacher.get(form.send(teacher).url), "at most")
    remove_student(in_the_way)
    assertContains(teacher.get(form.send(teacher).url), "is now in")


def test_reloading_an_invitation_shows_the_same_link_which_is_never_stored(teacher, room):
    room.teachers.update(is_administrator=True)
    form = form_on(teacher, reverse("accounts:teachers"))
    link = form.send(teacher, invitee="Mr. Okafor").context["link"]
    assertContains(form.send(teacher, invitee="Mr. Okafor"), link)
    assert Receipt.objects.get().location == ""
    assertNotContains(form.send(Client(), invitee="Mr. Okafor"), link, status_code=302)
    cache.clear()
    assertContains(teacher.get(form.send(teacher, invitee="Mr. Okafor").url), ALREADY)
    assert Invitation.objects.count() == 1


def test_a_double_click_keeps_the_message_of_the_reply_that_the_browser_dropped(teacher, room):
    form = form_on(teacher, reverse("rosters:students", args=[room.pk]))
    form.send(teacher, names="Ava Miller")
    del teacher.cookies["stateside_messages"]
    page = teacher.get(form.send(teacher, names="Ava Miller").url)
    assertContains(page, "Added 1 student.")
    assertNotContains(page, ALREADY)


def test_a_childs_double_click_asks_to_join_once_and_keeps_the_cookie(db):
    room = SchoolClassFactory(open_to_new_names=True)
    form = form_on(Client(), reverse("signin:names", args=[room.code]))
    first, second = (form.send(Client(), first_name="Ava", last_initial="M") for _ in range(2))
    assert JoinRequest.objects.count() == 1
    assert second.cookies[JOIN_COOKIE].value == first.cookies[JOIN_COOKIE].value


@pytest.mark.parametrize("has_restarted", [False, True])
def test_an_htmx_post_acts_once_for_each_key(teacher, room, has_restarted):
    word = ClassWord.objects.create(school_class=room, letters="SPRINGDALE")
    url = reverse("cards:allow-word", args=[room.pk, word.pk])
    for key, acts in (("a", True), ("a", False), ("b", True)):
        ClassWord.objects.update(allowed=False)
        assert (
            teacher.post(url, headers={"HX-Request": "true", "X-Form-Key": key}).status_code < 300
        )
        assert ClassWord.objects.get().allowed == acts
        if has_restarted:
            cache.clear()


def test_a_paste_that_needs_a_look_is_sent_on_again(teacher):
    fields = {"name": "Period 2", "names": "Miller,Ava,1\nAdams,Ben,2", "form_key": "visit"}
    replies = [form_on(teacher, CLASSES).send(teacher, **fields) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [307, 307]
    assert made() == 1


def test_a_repeat_is_told_to_wait_until_the_first_must_have_died(teacher, monkeypatch):
    monkeypatch.setattr(services, "WAIT_SECONDS", 0)
    form = form_on(teacher, CLASSES)
    form.send(teacher, **NEW_CLASS)
    SchoolClass.objects.filter(name="Period 2").delete()
    Receipt.objects.update(status=None)
    assertContains(form.send(teacher, **NEW_CLASS), "still being done", status_code=409)
    Receipt.objects.update(received_at=F("received_at") - services.ABANDONED_AFTER)
    form.send(teacher, **NEW_CLASS)
    assert made() == 1


def test_old_receipts_go(teacher):
    form_on(teacher, CLASSES).send(teacher, name="Period 1")
    Receipt.objects.update(received_at=F("received_at") - timedelta(days=15))
    form_on(teacher, CLASSES).send(teacher, name="Period 2")
    assert Receipt.objects.count() == 1
