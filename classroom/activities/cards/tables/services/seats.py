"""Seats that change hands during a game."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Count, Q

from classroom.activities.cards.tables.matching import aids_for
from classroom.activities.cards.tables.models import Seat, Table
from classroom.activities.cards.tables.selectors import (
    locked_position,
    seat_channel,
    seat_in,
    tables_in_play,
    time_left,
)
from classroom.activities.cards.tables.services.changes import save_change, start_waiting
from classroom.activities.cards.tables.services.moves import send_notice
from classroom.activities.cards.tables.services.opening import open_class_table
from classroom.activities.cards.tables.services.results import change_holder
from classroom.lessons.models import Step
from classroom.people.rosters.channels import student_channel
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.models import Enrollment, Student
from classroom.web.live import publish
from games.engine.moves import ChangeAids


class SeatError(Exception):
    """The table or the game ended while the teacher was choosing."""


def needs_seating(seat: Seat | None) -> bool:
    """Whether a child needs a seat, given their latest one.

    They do if they have none, if a bot is keeping it for them, or if a rematch left them out.
    """
    if seat is None:
        return True
    if seat.is_bot:
        return not seat.is_lent
    table = seat.table
    rematches = Table.objects.filter(step=table.step_id, number=table.number, round__gt=table.round)
    return table.finished_at is not None and rematches.exists()


@transaction.atomic
def seat_latecomer(
    step: Step, child: Enrollment, avoid: Collection[int] = (), join: Collection[int] = ()
) -> Seat | None:
    """Give the child their own seat back, or a bot's, or a new table unless time is up.

    `avoid` holds the ids of the enrollments that the child must not join, and `join` of those
    whose table comes first.
    """
    lock_classes(pk=child.school_class_id)
    step = _locked(step)
    seat = seat_in(step, child)
    if not needs_seating(seat):
        return seat
    if seat and not seat.table.finished_at:
        _hand_over(seat, child)
    elif _takes_new_tables(step):
        if free := _best_free_seat(step, avoid, join):
            _hand_over(free, child)
        else:
            open_class_table(step, [child])
    return seat_in(step, child)


def _best_free_seat(step: Step, avoid: Collection[int], join: Collection[int]) -> Seat | None:
    playing = step.tables.filter(finished_at=None).exclude(seats__enrollment__in=avoid)
    counted = playing.annotate(
        bots=Count("seats", filter=Q(seats__is_bot=True, seats__enrollment=None)),
        friends=Count("seats", filter=Q(seats__enrollment__in=join)),
    )
    table = counted.exclude(bots=0).order_by("-friends", "-bots", "number").first()
    return table.seats.filter(is_bot=True, enrollment=None).earliest("index") if table else None


@transaction.atomic
def move_child(step: Step, child: Enrollment, to_seat_id: int | None) -> None:
    """Move the child to that seat, or with None to a new table. Raises `SeatError`.

    A child in that seat takes this one's place. Each keeps their own points and answers.
    """
    lock_classes(pk=child.school_class_id)
    step = _locked(step)
    playing = Seat.objects.filter(table__step=step, table__finished_at=None)
    own = playing.filter(enrollment=child).first()
    if to_seat_id is None:
        if not _takes_new_tables(step):
            raise SeatError
        if own:
            _hand_over(own, None)
        open_class_table(step, [child])
        publish.restart(student_channel(child.pk))
        return
    target = playing.filter(pk=to_seat_id).first()
    if target and target == own:
        return
    if target is None or (own and own.table_id == target.table_id):
        raise SeatError
    other = target.enrollment
    if other and not own:
        raise SeatError
    if own:
        _hand_over(own, other, to_bot=target.is_bot, is_lent=target.is_lent)
    _hand_over(target, child)


@transaction.atomic
def lend_to_bot(seat: Seat) -> None:
    lock_classes(tables=seat.table_id)
    if _is_unchanged(seat):
        _hand_over(seat, seat.enrollment, to_bot=True, is_lent=True)


@transaction.atomic
def keep_seat_for_later(seat: Seat) -> None:
    """A bot plays until the child next opens their page."""
    lock_classes(tables=seat.table_id)
    if _is_unchanged(seat):
        _hand_over(seat, seat.enrollment, to_bot=True)


@transaction.atomic
def give_back(seat: Seat) -> None:
    """The child plays again, with the whole turn timer."""
    lock_classes(tables=seat.table_id)
    if (seat.is_away or seat.is_bot) and _is_unchanged(seat):
        _hand_over(seat, seat.enrollment)


@transaction.atomic
def vacate(seat: Seat) -> None:
    """Give the seat to a bot and forget the child, who was seated there by mistake."""
    lock_classes(tables=seat.table_id)
    _hand_over(seat, None)
    Seat.objects.filter(pk=seat.pk).update(enrollment=None)


def give_removed_seats_to_bots(student: Student | None = None) -> None:
    """Let bots play for removed children, who keep their seats in case they are put back.

    Inside a transaction, pass `student`. Locking other classes there could cause a deadlock.
    """
    playing = Seat.objects.filter(table__in=tables_in_play(), is_bot=False)
    if student:
        playing = playing.filter(enrollment__student=student)
    for seat in playing.filter(enrollment__removed_at__isnull=False):
        keep_seat_for_later(seat)


def _is_unchanged(seat: Seat) -> bool:
    """Locks the table. False if the seat has changed hands since the caller read it."""
    now = locked_position(seat.table_id).seats[seat.index]
    return (now.enrollment_id, now.is_bot) == (seat.enrollment_id, seat.is_bot)


def _locked(step: Step) -> Step:
    return Step.objects.select_for_update().get(pk=step.pk)


def _takes_new_tables(step: Step) -> bool:
    left = time_left(step)
    return step.is_running and (left is None or left.total_seconds() > 0)


def _hand_over(
    seat: Seat, child: Enrollment | None, to_bot: bool = False, is_lent: bool = False
) -> None:
    """Give the seat to `child`. If that is None, a bot takes it for the rest of the game."""
    position = locked_position(seat.table_id)
    table, seat = position.table, position.seats[seat.index]
    if table.finished_at:
        return
    # A try-out's seat has no child, and stays the teacher's.
    to_bot = to_bot or (child is None and table.tried_by_id is None)
    if (seat.enrollment, seat.is_bot) != (child, to_bot):
        # Close the seat's stream first, so that its last holder sees no more of its cards.
        publish.restart(seat_channel(table.pk, seat.index))
        if child:
            publish.restart(student_channel(child.pk))
    if seat.enrollment != child:
        change_holder(seat, child)
        seat.held_since = table.move_count
    seat.enrollment, seat.is_bot, seat.is_lent = child, to_bot, is_lent
    seat.missed_turns, seat.timer_turn = 0, None
    seat.save()
    if table.to_act == seat.index:
        start_waiting(table, seat)
    save_change(position)
    if table.step:
        (aids,) = aids_for(table.step.game_plan, [child])
        if aids != position.match.aids_of(seat.index):
            notice = ChangeAids.to(seat.index, aids)
            send_notice(Table.objects.filter(pk=table.pk), notice)
