"""Another game for the same table, which its children ask for during a lesson."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction

from classroom.activities.cards.tables.models import Seat, Table
from classroom.activities.cards.tables.selectors import seat_in, time_left
from classroom.activities.cards.tables.services.opening import open_table
from classroom.activities.cards.tables.services.seats import keep_seat_for_later, lend_to_bot
from classroom.lessons.models import Step
from classroom.lessons.selectors import latest_step, open_session
from classroom.lessons.services import reopen_step
from classroom.people.rosters.channels import student_channel
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.models import Enrollment
from classroom.web.live import publish

SHORTEST_REMATCH = timedelta(minutes=1)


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
