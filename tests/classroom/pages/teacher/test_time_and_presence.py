"""Extra time, and what the console and the projector show of a slow or silent child."""

from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from classroom.activities.cards.tables.services.free_play import open_free_table
from tests.classroom.pages.teacher.helpers import console, give
from tests.factories.lessons import plan_lesson, start_lesson
from tests.factories.people import EnrollmentFactory

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("timer", "seconds"), [("usual", 30), ("1.5x", 45), ("2x", 60)])
def test_extra_time_is_given_and_classmates_cannot_see_it(timer, seconds):
    with time_machine.travel(timezone.now(), tick=False):
        lesson = plan_lesson()
        for child in lesson.children:
            give(child, timer=timer)
        lesson.start()
        mover = lesson.seat_to_act.enrollment

        assert lesson.table.move_due_at == timezone.now() + timedelta(seconds=seconds)
        for child in lesson.children:
            assert (f'data-ms-left="{seconds}000"' in lesson.page_of(child)) == (child == mover)
            assert ("data-of=" in lesson.page_of(child)) == (child == mover)


def test_with_no_timer_nobody_moves_for_the_child_and_the_teacher_is_told_after_90_seconds():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        lesson = plan_lesson()
        for child in lesson.children:
            give(child, timer="none")
        lesson.start()
        child = lesson.seat_to_act.enrollment
        assert lesson.table.move_due_at is None

        for seconds, is_told in ((89, False), (1, True)):
            clock.shift(seconds)
            lesson.page_of(child)
            assert (f"waiting for <strong>{child.display_name}" in console(lesson)) == is_told

        page = console(lesson)
        assert page.index(">Pause<") < page.index("is waiting for")

        lesson.wait()
        assert lesson.table.due_at is None
        lesson.post()
        assert "is waiting for" not in console(lesson)


@pytest.mark.parametrize(("timer", "minutes"), [("usual", 15), ("2x", 30), ("none", None)])
def test_alone_against_bots_the_games_clock_follows_the_accommodation(timer, minutes):
    with time_machine.travel(timezone.now(), tick=False):
        table = open_free_table(EnrollmentFactory(student__timer=timer), "capitals", "rookie")
        assert table.bell_at == (minutes and timezone.now() + timedelta(minutes=minutes))


def test_a_silent_laptop_shows_as_offline_until_it_is_heard_again():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        lesson = start_lesson(turn_seconds=None)
        silent = lesson.seat_to_act.enrollment
        for child in lesson.children:
            lesson.page_of(child)
        assert "Offline" not in console(lesson)

        clock.shift(30)
        for child in set(lesson.children) - {silent}:
            lesson.clients[child.pk].get(reverse("class_sessions:check-in"))
        assert console(lesson).count("Offline") == 1
        assert f"{silent.display_name}</strong>, who is offline" in console(lesson)

        lesson.page_of(silent)
        assert "ffline" not in console(lesson).replace('id="offline"', "")


def test_a_child_is_online_from_the_moment_that_they_sign_in(client):
    lesson = plan_lesson(head_count=0)
    child = EnrollmentFactory(school_class=lesson.school_class, student__secret="436")

    secret_url = reverse("signin:secret", args=[lesson.school_class.code, child.pk])
    client.post(secret_url, {"secret": "436"})

    page = console(lesson)
    assert "names__in" in page
    assert "names__offline" not in page


@pytest.mark.fault(8)
def test_the_projector_is_the_same_whatever_the_accommodations_and_scores():
    with time_machine.travel(timezone.now(), tick=False):
        lesson = start_lesson()
        url = reverse("console:projector", args=[lesson.school_class.pk])

        def wall():
            return lesson.teacher.get(url).text.partition("<main")[2]

        before = wall()
        for child in lesson.children:
            give(
                child, timer="2x", read_aloud=True, fewer_choices=True, language="es", secret="123"
            )
        lesson.table.seats.filter(index=0).update(score=-40)
        assert wall() == before
