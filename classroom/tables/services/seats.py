"""Seats that change hands during a game."""

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from classroom.live import publish
from classroom.rosters.models import Enrollment
from classroom.sessions.models import Step
from classroom.tables.channels import seat_channel
from classroom.tables.models import Seat
from classroom.tables.selectors import locked_position, seat_in, tables_in_play
from classroom.tables.services.changes import deadline_for, save_change
from classroom.tables.services.opening import bell_time, open_class_table


@transaction.atomic
def seat_latecomer(step: Step, child: Enrollment) -> Seat | None:
    """The child's own seat, or a bot's, or one at a new table. None once time is up."""
    step = Step.objects.select_for_update().get(pk=step.pk)
    if seat := seat_in(step, child):
        if seat.is_bot:
            _hand_over(seat, child)
        return seat_in(step, child)
    bell_at = bell_time(step.game_plan, step.started_at)
    if not step.is_running or (bell_at and bell_at <= timezone.now()):
        return None
    playing = step.tables.filter(finished_at=None)
    free = Q(seats__is_bot=True, seats__enrollment=None)
    with_bots = playing.annotate(bots=Count("seats", filter=free)).exclude(bots=0)
    if table := with_bots.order_by("-bots", "number").first():
        _hand_over(table.seats.filter(is_bot=True, enrollment=None).earliest("index"), child)
    else:
        open_class_table(step, [child])
    return seat_in(step, child)


@transaction.atomic
def come_back(seat: Seat) -> None:
    """An away child is here again, and gets the whole turn timer."""
    if seat.is_away:
        _hand_over(seat, seat.enrollment)


def give_removed_seats_to_bots() -> None:
    """The seat stays the child's, for their results and in case they are put back."""
    playing = Seat.objects.filter(table__in=tables_in_play(), is_bot=False)
    for seat in playing.filter(enrollment__removed_at__isnull=False):
        with transaction.atomic():
            _hand_over(seat, seat.enrollment, to_bot=True)
            publish.restart(seat_channel(seat.table_id, seat.index))


def _hand_over(seat: Seat, child: Enrollment | None, to_bot: bool = False) -> None:
    position = locked_position(seat.table_id)
    table, seat = position.table, position.seats[seat.index]
    if table.finished_at:
        return
    seat.enrollment, seat.is_bot, seat.missed_turns, seat.timer_turn = child, to_bot, 0, None
    seat.save(update_fields=["enrollment", "is_bot", "missed_turns", "timer_turn"])
    if table.to_act == seat.index:
        table.move_due_at = deadline_for(table, seat)
    save_change(position)
