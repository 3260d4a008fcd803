"""A setting that is saved during a game reaches the turn in play."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from classroom.activities.cards.tables import matches
from classroom.activities.cards.tables.services.free_play import open_free_table
from classroom.learning.models import Observation
from classroom.lessons import pausing
from games.bots.levels import Level
from tests.classroom.people.accommodations.test_grid import Grid
from tests.factories.lessons import start_lesson
from tests.factories.people import EnrollmentFactory

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def save(child, **settings):
    assert "Saved for 1 child" in Grid(child.school_class).set(child, **settings).save().text


def seconds_until(moment):
    return moment and (moment - timezone.now()).total_seconds()


def test_fewer_choices_come_and_go_in_an_open_capital_call_and_the_game_replays():
    lesson = start_lesson()
    lesson.play_until(lambda: lesson.match.view(None).calling)
    child, before = lesson.seat_to_act.enrollment, lesson.table
    offered = []
    for is_on in (True, False, True):
        save(child, fewer_choices=is_on)
        offered.append(len(lesson.match.view(before.to_act).choices))
    assert offered == [2, 4, 2]
    assert lesson.table.move_due_at == before.move_due_at
    assert lesson.post(seen=before.move_count).status_code == 204
    assert Observation.objects.latest("pk").choices == 2

    played = lesson.match
    matches._latest.clear()
    assert lesson.match.state == played.state
    assert [played.aids_of(seat).fewer_choices for seat in range(4)].count(True) == 1


def test_each_timer_starts_the_turn_in_play_again(clock):
    lesson = start_lesson()
    child, bell = lesson.seat_to_act.enrollment, lesson.table.bell_at
    for timer, seconds in (("none", None), ("2x", 60), ("1.5x", 45), ("usual", 30)):
        clock.shift(timedelta(seconds=29))
        save(child, timer=timer)
        assert seconds_until(lesson.table.move_due_at) == seconds
    assert lesson.table.bell_at == bell


def test_a_turn_that_the_timer_has_begun_to_play_goes_back_to_the_child():
    lesson = start_lesson()
    while not lesson.match.view(None).calling:
        lesson.wait()
    save(lesson.seat_to_act.enrollment, timer="none")
    assert (lesson.table.move_due_at, lesson.seat_to_act.timer_turn) == (None, None)


def test_a_classmates_turn_is_left_alone(clock):
    lesson = start_lesson()
    due_at = lesson.table.move_due_at
    waiting = next(c for c in lesson.children if c != lesson.seat_to_act.enrollment)
    clock.shift(timedelta(seconds=5))
    save(waiting, timer="none", fewer_choices=True)
    assert lesson.table.move_due_at == due_at


def test_a_timer_saved_in_a_pause_runs_from_its_end(clock):
    lesson = start_lesson()
    pausing.pause(lesson.school_class)
    clock.shift(timedelta(minutes=2))
    save(lesson.seat_to_act.enrollment, timer="2x")
    clock.shift(timedelta(minutes=2))
    pausing.resume(lesson.school_class)
    assert seconds_until(lesson.table.move_due_at) == 60


def test_the_clock_of_a_childs_own_game_follows_their_timer(clock):
    child = EnrollmentFactory()
    table = open_free_table(child, "capitals", Level.ROOKIE)
    clock.shift(timedelta(minutes=5))
    for timer, seconds in (("2x", 1200), ("usual", 600), ("none", None), ("1.5x", 1350)):
        save(child, timer=timer)
        table.refresh_from_db()
        assert seconds_until(table.bell_at) == seconds
