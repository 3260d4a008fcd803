"""The computer sleeps, or its clock is set forward or back, and nobody gains or loses by it."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from classroom.activities.cards.tables import tasks
from classroom.activities.cards.tables.models import GamePlan
from classroom.activities.cards.tables.services import clocks
from classroom.activities.cards.tables.services.opening import open_class_table
from classroom.lessons import pausing
from tests.factories.lessons import start_lesson
from tests.factories.people import EnrollmentFactory

pytestmark = pytest.mark.django_db

GAME, TURN = timedelta(minutes=15), timedelta(seconds=30)
either_way = pytest.mark.parametrize("minutes", [20, -10, -60 * 24 * 400])


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def time_left(lesson):
    """Every table's and the step's own, which must agree."""
    bells = {*lesson.step.tables.values_list("bell_at", flat=True), GamePlan.objects.get().bell_at}
    (bell,) = bells
    return bell - timezone.now()


def at_a_bots_turn():
    lesson = start_lesson(1, table_size=2)
    while not lesson.seat_to_act.is_bot:
        lesson.post()
    return lesson


def test_a_task_that_beats_the_sweep_after_a_sleep_rings_no_bell_and_takes_no_turn(clock):
    lesson = start_lesson(8)
    queued = list(lesson.step.tables.all())
    clock.shift(timedelta(minutes=20))
    for table in queued:
        tasks.advance(table.pk, table.revision)
    tasks.sweep()
    assert [table.move_count for table in lesson.step.tables.all()] == [0, 0]
    assert time_left(lesson) == GAME
    assert lesson.table.move_due_at == timezone.now() + TURN


def test_nor_does_a_move_made_on_waking(clock):
    lesson = start_lesson()
    clock.shift(timedelta(minutes=20))
    assert lesson.post().status_code == 204
    tasks.advance(lesson.table.pk, lesson.table.revision)
    assert (lesson.table.move_count, time_left(lesson)) == (1, GAME)


@either_way
def test_a_bot_moves_at_its_usual_pace(clock, settings, minutes):
    lesson = at_a_bots_turn()
    moves = lesson.table.move_count
    clock.shift(timedelta(minutes=minutes))
    tasks.sweep()
    tasks.sweep()
    assert time_left(lesson) == GAME
    clock.shift(timedelta(seconds=settings.STATESIDE_BOT_PACE))
    tasks.advance(lesson.table.pk, lesson.table.revision)
    assert lesson.table.move_count == moves + 1


@either_way
@pytest.mark.parametrize("pause_first", [True, False])
def test_a_pause_on_either_side_of_the_jump_changes_nothing(clock, minutes, pause_first):
    lesson = start_lesson()
    if pause_first:
        pausing.pause(lesson.school_class)
    clock.shift(timedelta(minutes=minutes))
    pausing.pause(lesson.school_class)
    pausing.resume(lesson.school_class)
    tasks.sweep()
    assert time_left(lesson) == GAME
    assert lesson.table.waiting_since == timezone.now()
    assert lesson.table.move_due_at == timezone.now() + TURN


@either_way
def test_time_added_before_the_sweep_is_added_once(clock, minutes):
    lesson = start_lesson()
    clock.shift(timedelta(minutes=minutes))
    clocks.add_time(lesson.step, timedelta(minutes=2))
    tasks.sweep()
    assert time_left(lesson) == GAME + timedelta(minutes=2)


@either_way
def test_a_table_opened_before_the_sweep_keeps_the_classs_bell(clock, minutes):
    lesson = start_lesson()
    clock.shift(timedelta(minutes=minutes))
    open_class_table(lesson.step, [EnrollmentFactory(school_class=lesson.school_class)])
    tasks.sweep()
    assert time_left(lesson) == GAME


def test_a_move_made_while_the_clock_was_briefly_wrong_leaves_no_long_wait(clock):
    lesson = start_lesson()
    clock.shift(timedelta(minutes=10))
    lesson.post()
    clock.shift(timedelta(minutes=-10))
    tasks.sweep()
    assert (lesson.table.move_due_at, time_left(lesson)) == (timezone.now() + TURN, GAME)


def test_time_that_really_passes_is_not_given_back(clock, settings):
    lesson = start_lesson()
    for _ in range(4):
        clock.shift(timedelta(seconds=settings.STATESIDE_SWEEP_SECONDS))
        tasks.sweep()
    assert time_left(lesson) == GAME - timedelta(seconds=4 * settings.STATESIDE_SWEEP_SECONDS)
