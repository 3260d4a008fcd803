"""Carrying a child's new settings into the games that they are playing.

Call these in the transaction that saved the settings, with the child's classes locked.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import QuerySet

from classroom.activities.cards.tables.models import Seat, Table
from classroom.activities.cards.tables.plans import lesson_plan
from classroom.activities.cards.tables.selectors import locked_position
from classroom.activities.cards.tables.services.changes import save_change, start_waiting
from classroom.activities.cards.tables.services.moves import send_notice
from classroom.people.accommodations.extra_time import FACTORS, allowance
from classroom.people.rosters.models import Student
from games.engine.moves import Bell, ChangeAids


def apply_fewer_choices(student_id: int, is_on: bool) -> None:
    """Stored among the moves, so that a replay offers the choices that the child really had."""
    for table_id, index in _seats_in_play(student_id):
        aids = locked_position(table_id).match.aids_of(index)
        if aids.fewer_choices != is_on:
            notice = ChangeAids.to(index, replace(aids, fewer_choices=is_on))
            send_notice(Table.objects.filter(pk=table_id), notice)


def apply_timer(student_id: int, before: Student.Timer) -> None:
    """The turn in play starts again, so a shorter timer never runs out as it is saved."""
    for table_id, index in _seats_in_play(student_id):
        position = locked_position(table_id)
        table, seat = position.table, position.seats[index]
        # Turns missed under the old timer would otherwise keep this one short.
        seat.missed_turns, seat.timer_turn = 0, None
        seat.save(update_fields=["missed_turns", "timer_turn"])
        if table.to_act == index:
            start_waiting(table, seat)
        if table.step_id is None:
            table.bell_at = _free_play_bell(table, seat, before)
        save_change(position)


def _seats_in_play(student_id: int) -> QuerySet[Seat, tuple[int, int]]:
    seats = Seat.objects.filter(enrollment__student=student_id, table__finished_at=None)
    return seats.filter(is_bot=False).order_by("table").values_list("table_id", "index")


def _free_play_bell(table: Table, seat: Seat, before: Student.Timer) -> datetime | None:
    """A child who plays alone has the game's clock stretched too. In a lesson it is everyone's."""
    if table.moves.filter(seat_index=None, data__kind=Bell.kind).exists():
        return None
    if table.bell_at and before in FACTORS:
        usual_left = (table.bell_at - table.now) / FACTORS[before]
    else:
        usual_left = timedelta(minutes=lesson_plan(table.game).clock_minutes or 0)
    seconds = allowance(round(usual_left.total_seconds()), seat.enrollment)
    return None if seconds is None else table.now + timedelta(seconds=seconds)
