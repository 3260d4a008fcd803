"""Each request, and each update to a page, is in the language of the one who will read it."""

import pytest
from django.test import Client
from django.urls import reverse

from classroom.activities.cards.tables.selectors import seat_channel
from classroom.people.rosters import admissions
from classroom.people.rosters.models import JoinRequest
from classroom.web.live.hub import Subscription, hub
from tests.factories.lessons import start_lesson
from tests.factories.people import EnrollmentFactory, SchoolClassFactory
from tests.languages.spanish import english_in, speak_spanish
from tests.support.clients import child_client, teacher_client

pytestmark = pytest.mark.django_db


def language_of(response):
    return response.text.partition('<html lang="')[2][:2]


def switch(client, to="es", back="/"):
    return client.get(reverse("signin:language"), {"to": to, "next": back})


@pytest.fixture
def spanish_child():
    child = EnrollmentFactory()
    speak_spanish(child)
    return child


@pytest.fixture
def table_for_two():
    """The child who plays first reads Spanish."""
    lesson = start_lesson(2, table_size=2)
    first = lesson.seat_to_act
    speak_spanish(first.enrollment)
    return lesson, first, lesson.table.seats.exclude(pk=first.pk).get()


def test_two_children_at_one_table_have_their_own_pages_and_streams(table_for_two):
    lesson, spanish, english = table_for_two
    for url in (reverse("student:home"), reverse("tables:stream", args=[lesson.table.pk])):
        assert "¡Tu turno!" in lesson.client_at(spanish).get(url).text
        theirs = lesson.client_at(english).get(url).text
        assert "Good luck!" in theirs
        assert "cartas" not in theirs


def test_a_move_reaches_each_child_in_their_own_language(
    table_for_two, django_capture_on_commit_callbacks
):
    lesson, spanish, english = table_for_two
    streams = {seat: Subscription(lambda: None) for seat in (spanish, english)}
    for seat, stream in streams.items():
        hub.subscribe(stream, [seat_channel(seat.table_id, seat.index)])
    try:
        for mover in (spanish, english):
            with django_capture_on_commit_callbacks(execute=True):
                lesson.play_until(lambda mover=mover: lesson.seat_to_act != mover)
            sent = {seat: "".join(s.take().fragments.values()) for seat, s in streams.items()}
            assert f"<strong>{spanish.name} (tú)</strong>" in sent[spanish]
            assert english_in(sent[spanish]) == set()
            assert "What just happened" in sent[english]
    finally:
        for stream in streams.values():
            hub.unsubscribe(stream)


def test_a_refused_move_is_explained_in_spanish(table_for_two):
    lesson, spanish, _english = table_for_two
    assert lesson.post({"kind": "?"}, spanish).text.startswith("No se pudo leer esa jugada.")


def test_error_pages_are_in_the_childs_language(spanish_child):
    client = Client(enforce_csrf_checks=True)
    client.cookies = child_client(spanish_child).cookies
    responses = [
        client.get("/nowhere/"),
        client.get(reverse("quizzes:take", args=[999])),
        client.post(reverse("practice:question")),
    ]
    assert [(each.status_code, language_of(each)) for each in responses] == [
        (404, "es"),
        (404, "es"),
        (403, "es"),
    ]
    assert language_of(Client().get("/nowhere/")) == "en"


def test_the_switch_changes_the_sign_in_pages_and_back(client):
    names = reverse("signin:names", args=[EnrollmentFactory().school_class.code])
    assert "Español" in client.get(names).text

    assert switch(client, back=names).url == names
    assert "Busca tu nombre" in client.get(names).text
    switch(client, "en")
    assert "Find your name" in client.get(names).text


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org/", "play", ""])
def test_the_switch_ignores_an_unknown_language_and_another_site(client, back):
    response = switch(client, "xx", back)
    assert (response.url, response.cookies) == (reverse("signin:code"), {})


def test_the_secrets_page_does_not_give_away_the_childs_language(client, spanish_child):
    url = reverse("signin:secret", args=[spanish_child.school_class.code, spanish_child.pk])
    assert language_of(client.get(url)) == "en"


def test_the_teachers_setting_outranks_the_switch():
    client = child_client(EnrollmentFactory())
    switch(client)
    assert language_of(client.get(reverse("student:home"))) == "en"


def test_the_next_child_at_a_laptop_starts_in_english(spanish_child):
    client = child_client(spanish_child)
    switch(client)
    assert language_of(client.post(reverse("signin:sign-out"), follow=True)) == "en"


def test_a_child_who_types_their_own_name_keeps_the_language_they_chose(client):
    school_class = SchoolClassFactory(open_to_new_names=True)
    code = school_class.code
    switch(client)
    client.post(reverse("signin:names", args=[code]), {"first_name": "Luz", "last_initial": "R"})
    admissions.admit(school_class, [JoinRequest.objects.get().pk])
    client.get(reverse("signin:waiting", args=[code]))

    assert JoinRequest.objects.get().enrollment.student.language == "es"
    assert language_of(client.get(reverse("student:home"))) == "es"


def test_each_printed_sign_in_card_is_in_its_childs_language(spanish_child):
    school_class = spanish_child.school_class
    EnrollmentFactory(school_class=school_class)
    teacher = teacher_client(school_class.teachers.get())
    page = teacher.get(reverse("rosters:cards", args=[school_class.pk])).text
    assert (page.count("Tu secreto"), page.count("Your secret")) == (1, 1)


def test_a_teachers_pages_stay_in_english():
    client = teacher_client(SchoolClassFactory().teachers.get())
    switch(client)
    assert language_of(client.get(reverse("rosters:classes"))) == "en"
