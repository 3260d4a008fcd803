"""Games that children start themselves: a rematch, and play outside a session."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from classroom.rosters.models import Enrollment
from classroom.sessions.models import Step
from classroom.sessions.selectors import latest_step, open_session
from classroom.sessions.services import reopen_step
from classroom.tables.models import StoredMove, Table
from classroom.tables.plans import lesson_plan
from classroom.tables.services.moves import send_notice
from classroom.tables.services.opening import bell_time, open_table
from games.bots.levels import Level
from games.engine.moves import Halt

SHORTEST_REMATCH = timedelta(minutes=1)
FREE_TABLE_SIZE = 3


def may_rematch(table: Table) -> bool:
    """A session's table, until the teacher moves on or the clock is nearly out."""
    step = table.step
    if step is None or not table.finished_at or step.game_plan.stopped:
        return False
    bell_at = bell_time(step.game_plan, step.started_at)
    if bell_at and bell_at - timezone.now() < SHORTEST_REMATCH:
        return False
    return latest_step(open_session(table.school_class)) == step


@transaction.atomic
def rematch(table: Table) -> bool:
    """Deal again for the same children. Every click after the first finds it done."""
    step = Step.objects.select_for_update().get(pk=table.step_id or 0)
    if step.tables.filter(number=table.number, round__gt=table.round).exists():
        return True
    table.step = step
    if not may_rematch(table):
        return False
    seats = table.seats.filter(enrollment__isnull=False, enrollment__removed_at=None)
    reopen_step(step)
    open_table(
        Table(
            school_class=table.school_class, step=step, number=table.number, round=table.round + 1
        ),
        step.game_plan,
        [seat.enrollment for seat in seats.select_related("enrollment")],
        bell_time(step.game_plan, step.started_at),
    )
    return True


@transaction.atomic
def open_free_table(child: Enrollment, game: str, level: Level) -> Table:
    """Against bots, under the Lesson preset. Nobody is kept waiting, so there is no turn timer."""
    leave_free_tables(child)
    plan = lesson_plan(game)
    plan.table_size, plan.turn_seconds, plan.bot_level = FREE_TABLE_SIZE, None, level
    table = Table(school_class=child.school_class)
    return open_table(table, plan, [child], bell_time(plan, table.started_at))


@transaction.atomic
def leave_free_tables(child: Enrollment) -> None:
    """A game in which the child never moved is no game, and quitting while ahead is no win."""
    playing = Table.objects.filter(step=None, finished_at=None, seats__enrollment=child)
    playing.exclude(moves__enrollment=child).delete()
    for table in list(playing):
        send_notice(Table.objects.filter(pk=table.pk), Halt(), StoredMove.Maker.PLAYER)
        own = table.seats.get(enrollment=child)
        table.seats.filter(place__gt=own.place).update(place=F("place") - 1)
        table.seats.filter(pk=own.pk).update(place=table.seats.count())
