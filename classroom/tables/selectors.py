from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, Prefetch, Q, QuerySet
from django.utils import timezone

from classroom.rosters.models import Enrollment
from classroom.sessions.models import Step
from classroom.tables.matches import match_at, replayed
from classroom.tables.models import Seat, Table
from games.engine.play import Match


@dataclass(frozen=True)
class Position:
    """A table at one moment."""

    table: Table
    seats: list[Seat]
    match: Match


def position_of(table: Table) -> Position:
    return Position(table, _seats(table), match_at(table))


def held_position(table: Table) -> Position:
    """Of a table that this transaction has locked, and whose last moves it may yet take back."""
    return Position(table, _seats(table), replayed(table))


def _seats(table: Table) -> list[Seat]:
    return list(table.seats.select_related("enrollment__student"))


def locked_position(table_id: int) -> Position:
    """Call inside a transaction. SQLite has no row locks: its transactions take turns."""
    return held_position(Table.objects.select_for_update().get(pk=table_id))


def seat_in(step: Step, enrollment: Enrollment) -> Seat | None:
    """Where the child plays, or else last played: a rematch or a move is another table."""
    seats = enrollment.seats.filter(table__step=step).select_related("table")
    return seats.order_by(F("table__finished_at").desc(nulls_first=True), "-table_id").first()


def time_left(step: Step) -> timedelta | None:
    """On a game's clock, if it has one. It stands still during a pause."""
    bell_at = step.game_plan.bell_at
    return bell_at - (step.session.school_class.paused_at or timezone.now()) if bell_at else None


def tables_with_seats(step: Step) -> QuerySet[Table]:
    seats = Seat.objects.select_related("enrollment")
    return step.tables.defer("setup").prefetch_related(Prefetch("seats", seats))


def tables_in_play() -> QuerySet[Table]:
    return Table.objects.filter(finished_at=None).order_by()


def tables_due_by(moment: datetime) -> QuerySet[Table]:
    return (
        tables_in_play()
        .filter(paused_at=None)
        .filter(Q(move_due_at__lte=moment) | Q(bell_at__lte=moment))
    )
