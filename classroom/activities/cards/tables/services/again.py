"""Games that children start themselves: a rematch, and play outside a session."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction

from classroom.activities.cards.tables.models import Seat, StoredMove, Table
from classroom.activities.cards.tables.plans import lesson_plan, take_class_set
from classroom.activities.cards.tables.selectors import begun_free_tables, seat_in, time_left
from classroom.activities.cards.tables.services.moves import send_notice
from classroom.activities.cards.tables.services.opening import bell_time, open_table
from classroom.activities.cards.tables.services.seats import keep_seat_for_later, lend_to_bot
from classroom.lessons.models import Step
from classroom.lessons.selectors import latest_step, open_session
from classroom.lessons.services import reopen_step
from classroom.people.accommodations.extra_time import allowance
from classroom.people.rosters.channels import student_channel
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.models import Enrollment
from classroom.web.live import publish
from games.engine.moves import Halt

SHORTEST_REMATCH = timedelta(minutes=1)
FREE_TABLE_SIZE = 3


def may_rematch(table: Table) -> bool:
    """A lesson's table may play again until the teacher moves on or time is nearly up."""
    step = table.step
    if step is None or not table.finished_at or step.game_plan.stopped:
        return False
    left = time_left(step)
    if left is not None and left < SHORTEST_REMATCH:
        return False
    return latest_step(open_session(table.school_class)) == step


@transaction.atomic
def rematch(
    table: Table, apart: Iterable[tuple[int, int]] = (), asked_by: int | None = None
) -> bool:
    """Deal again for the same children. A second request for the same rematch does nothing.

    If two of the children are a pair in `apart`, one is left out and is seated like a latecomer.
    """
    lock_classes(pk=table.school_class_id)
    step = Step.objects.select_for_update().get(pk=table.step_id or 0)
    if step.tables.filter(number=table.number, round__gt=table.round).exists():
        return True
    table.step = step
    if not may_rematch(table):
        return False
    seats = table.seats.filter(enrollment__removed_at=None).select_related("enrollment__student")
    # The teacher may have moved some to other tables since.
    here = [seat for seat in seats if seat.enrollment and seat_in(step, seat.enrollment) == seat]
    staying = _without_pairs(here, apart, first=asked_by)
    if not staying:
        return False
    reopen_step(step)
    again = open_table(
        Table(
            school_class=table.school_class, step=step, number=table.number, round=table.round + 1
        ),
        step.game_plan,
        [seat.enrollment for seat in staying],
        step.game_plan.bell_at,
    )
    for seat in again.seats.filter(enrollment__in=[s.enrollment_id for s in staying if s.is_lent]):
        lend_to_bot(seat)
    for seat in here:
        if seat.enrollment_id and seat not in staying:
            publish.restart(student_channel(seat.enrollment_id))
    return True


def _without_pairs(
    seats: list[Seat], apart: Iterable[tuple[int, int]], first: int | None
) -> list[Seat]:
    pairs = {frozenset(pair) for pair in apart}
    kept: list[Seat] = []
    for seat in sorted(seats, key=lambda seat: seat.enrollment_id != first):
        if not any({seat.enrollment_id, other.enrollment_id} in pairs for other in kept):
            kept.append(seat)
    return [seat for seat in seats if seat in kept]


def join_rematch_later(child: Enrollment) -> None:
    """If a rematch has just seated the child, a bot plays until they come to the table."""
    seats = child.seats.filter(table__finished_at=None, table__round__gt=1, is_bot=False)
    for seat in seats.filter(held_since=0).select_related("table"):
        if not seat.table.moves.filter(seat_index=seat.index).exists():
            keep_seat_for_later(seat)


@transaction.atomic
def open_free_table(child: Enrollment, game: str, level: str) -> Table:
    """Open a Lesson game against bots. It has no turn timer, since no classmate is waiting."""
    lock_classes(pk=child.school_class_id)
    leave_free_tables(child)
    plan = lesson_plan(game)
    take_class_set(plan, child.school_class)
    plan.table_size, plan.turn_seconds, plan.bot_level = FREE_TABLE_SIZE, None, level
    minutes = allowance(plan.clock_minutes, child)
    plan.clock_minutes = round(minutes) if minutes else None
    table = Table(school_class=child.school_class)
    return open_table(table, plan, [child], bell_time(plan, table.started_at))


@transaction.atomic
def leave_free_tables(child: Enrollment) -> None:
    """Delete the child's free games in which they never moved. Stop the rest with no winner."""
    lock_classes(pk=child.school_class_id)
    playing = Table.objects.filter(step=None, finished_at=None, seats__enrollment=child)
    playing.exclude(pk__in=begun_free_tables(child)).delete()
    send_notice(playing, Halt(), StoredMove.Maker.PLAYER)
