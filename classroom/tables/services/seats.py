"""Seats that change hands during a game."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Count, Q

from classroom.live import publish
from classroom.rosters.channels import student_channel
from classroom.rosters.models import Enrollment
from classroom.sessions.models import Step
from classroom.tables.channels import seat_channel
from classroom.tables.models import Seat, Table
from classroom.tables.selectors import locked_position, seat_in, tables_in_play, time_left
from classroom.tables.services.changes import save_change, start_waiting
from classroom.tables.services.moves import send_notice
from classroom.tables.services.opening import aids_for, open_class_table
from games.engine.moves import ChangeAids


class SeatError(Exception):
    """The table or the game ended while the teacher was choosing."""


@transaction.atomic
def seat_latecomer(step: Step, child: Enrollment, avoid: Collection[int] = ()) -> Seat | None:
    """The child's own seat, or a bot's, or one at a new table. None once time is up.

    `avoid` holds the ids of the enrollments that the child must not join.
    """
    step = _locked(step)
    if seat := seat_in(step, child):
        if seat.is_bot and not seat.is_lent:
            _hand_over(seat, child)
        return seat_in(step, child)
    if not _takes_new_tables(step):
        return None
    playing = step.tables.filter(finished_at=None).exclude(seats__enrollment__in=avoid)
    free = Q(seats__is_bot=True, seats__enrollment=None)
    with_bots = playing.annotate(bots=Count("seats", filter=free)).exclude(bots=0)
    if table := with_bots.order_by("-bots", "number").first():
        _hand_over(table.seats.filter(is_bot=True, enrollment=None).earliest("index"), child)
    else:
        open_class_table(step, [child])
    return seat_in(step, child)


@transaction.atomic
def move_child(step: Step, child: Enrollment, to_seat_id: int | None) -> None:
    """To that seat, with its cards and score, or else to a new table. Raises `SeatError`.

    A child in that seat takes this one's place. Each keeps the answers that they gave.
    """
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
    _hand_over(seat, seat.enrollment, to_bot=True, is_lent=True)


@transaction.atomic
def give_back(seat: Seat) -> None:
    """The child plays again, with the whole turn timer."""
    if seat.is_away or seat.is_bot:
        _hand_over(seat, seat.enrollment)


@transaction.atomic
def vacate(seat: Seat) -> None:
    """The seat was never this child's."""
    _hand_over(seat, None)
    Seat.objects.filter(pk=seat.pk).update(enrollment=None)


def give_removed_seats_to_bots() -> None:
    """The seat stays the child's, for their results and in case they are put back."""
    playing = Seat.objects.filter(table__in=tables_in_play(), is_bot=False)
    for seat in playing.filter(enrollment__removed_at__isnull=False):
        with transaction.atomic():
            _hand_over(seat, seat.enrollment, to_bot=True)


def _locked(step: Step) -> Step:
    return Step.objects.select_for_update().get(pk=step.pk)


def _takes_new_tables(step: Step) -> bool:
    left = time_left(step)
    return step.is_running and (left is None or left.total_seconds() > 0)


def _hand_over(
    seat: Seat, child: Enrollment | None, to_bot: bool = False, is_lent: bool = False
) -> None:
    """With no child, a bot takes the seat for good."""
    position = locked_position(seat.table_id)
    table, seat = position.table, position.seats[seat.index]
    if table.finished_at:
        return
    # A try-out's seat has no child, and stays the teacher's.
    to_bot = to_bot or (child is None and table.tried_by_id is None)
    if (seat.enrollment, seat.is_bot) != (child, to_bot):
        # First, so that whoever had the seat is sent nothing more of it.
        publish.restart(seat_channel(table.pk, seat.index))
        if child:
            publish.restart(student_channel(child.pk))
    seat.enrollment, seat.is_bot, seat.is_lent = child, to_bot, is_lent
    seat.missed_turns, seat.timer_turn = 0, None
    seat.save(update_fields=["enrollment", "is_bot", "is_lent", "missed_turns", "timer_turn"])
    if table.to_act == seat.index:
        start_waiting(table, seat)
    save_change(position)
    if table.step:
        (aids,) = aids_for(table.step.game_plan, [child])
        if aids != position.match.aids_of(seat.index):
            notice = ChangeAids(seat.index, aids.hints, aids.fewer_choices)
            send_notice(Table.objects.filter(pk=table.pk), notice)
