"""Real threads, each on its own database connection."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.activities.cards.tables import tasks
from classroom.activities.cards.tables.matches import match_at
from classroom.activities.cards.tables.models import Seat, StoredMove, Table
from classroom.learning.models import Observation
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.codec import encode_move
from tests.factories.lessons import start_lesson
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client
from tests.support.racing import race

pytestmark = pytest.mark.django_db(transaction=True)


def sender(table):
    """Posts the next move of the child on turn, from a laptop of its own."""
    client = child_client(table.seats.get(index=table.to_act).enrollment)
    data = {**encode_move(choose_move(match_at(table), Level.EXPERT)), "seen": table.move_count}
    return lambda: client.post(reverse("tables:move", args=[table.pk]), data).status_code


def at_once(actions):
    return race(lambda action: action(), actions)


@pytest.mark.fault(2)
def test_one_move_sent_five_times_at_once_is_recorded_once():
    lesson = start_lesson()
    lesson.play_until(lambda: lesson.match.view(None).calling)
    moves, claims = lesson.table.move_count, Observation.objects.count()

    assert at_once([sender(lesson.table) for _ in range(5)]) == [204] * 5
    assert (StoredMove.objects.count(), Observation.objects.count()) == (moves + 1, claims + 1)


@pytest.mark.fault(7)
def test_28_moves_at_once_are_all_stored():
    tables = list(start_lesson(56, table_size=2).step.tables.all())
    assert at_once([sender(table) for table in tables]) == [204] * 28
    assert StoredMove.objects.filter(maker="player").count() == 28


@pytest.mark.fault(7)
def test_a_move_that_races_its_timeout_applies_once():
    lesson = start_lesson(game="americana")
    for number in range(1, 9):
        Table.objects.update(move_due_at=timezone.now() - timedelta(seconds=1))
        table = lesson.table
        status, _ = at_once([sender(table), lambda t=table: tasks.advance(t.pk, t.revision)])
        assert StoredMove.objects.count() == number
        assert (status, StoredMove.objects.last().maker) in {(204, "player"), (409, "timer")}


@pytest.mark.fault(6)
def test_a_latecomer_in_five_tabs_gets_one_seat():
    child = EnrollmentFactory(school_class=start_lesson(1).school_class)
    tabs = [child_client(child) for _ in range(5)]
    assert race(lambda tab: tab.get(reverse("student:home")).status_code, tabs) == [200] * 5
    assert Seat.objects.filter(enrollment=child).count() == 1
