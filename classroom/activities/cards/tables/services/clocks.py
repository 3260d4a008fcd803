"""What moves a game's deadlines: a pause, added time, and a jump of the computer's clock."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from classroom.activities.cards.tables.models import GamePlan, Table
from classroom.activities.cards.tables.selectors import tables_in_play, uncached_position
from classroom.activities.cards.tables.services.changes import save_change, start_waiting
from classroom.lessons.channels import announce_step_change
from classroom.lessons.models import Step
from classroom.people.rosters.locks import lock_class, lock_classes
from classroom.people.rosters.models import SchoolClass

# The clocks of two servers may differ by this much.
CLOCK_SKEW = timedelta(seconds=2)


def pause_tables(school_class: SchoolClass, now: datetime) -> None:
    """Call with the class locked."""
    correct_for_clock_jump(school_class.pk)
    # Tasks that are already queued carry the old revision, so they will do nothing.
    _childrens_tables(school_class).update(paused_at=now, revision=F("revision") + 1)


def resume_tables(school_class: SchoolClass, paused_at: datetime, now: datetime) -> None:
    """Move every deadline on by the length of the pause. Call with the class locked."""
    postpone_bells(Step.objects.filter(session__school_class=school_class), now - paused_at)
    _childrens_tables(school_class).update(swept_at=now)
    for table in _childrens_tables(school_class).select_for_update().order_by("pk"):
        pause_length, table.paused_at = now - table.now, None
        table.waiting_since += pause_length
        table.move_due_at = table.move_due_at and table.move_due_at + pause_length
        table.bell_at = table.bell_at and table.bell_at + pause_length
        save_change(uncached_position(table))


@transaction.atomic
def add_time(step: Step, extra: timedelta) -> None:
    """Extend the game's clock. A table already on its last turn still ends, and may rematch."""
    lock_classes(sessions=step.session_id)
    correct_for_clock_jump(step.session.school_class_id)
    # If the clock has already run out, the extra time counts from now.
    now = step.session.school_class.paused_at or timezone.now()
    GamePlan.objects.filter(step=step, bell_at__lt=now).update(bell_at=now)
    postpone_bells(Step.objects.filter(pk=step.pk), extra)
    for table in step.tables.exclude(bell_at=None).select_for_update().order_by("pk"):
        table.bell_at = table.bell_at and table.bell_at + extra
        save_change(uncached_position(table))
    announce_step_change(step.session.school_class_id)


def longest_sweep_gap() -> timedelta:
    """A longer gap between sweeps means the server was off or asleep, or its clock jumped."""
    return timedelta(seconds=2 * settings.STATESIDE_SWEEP_SECONDS + 1)


def tables_that_jumped(now: datetime) -> QuerySet[Table]:
    """Tables affected by a clock jump. Paused ones are left out, since resuming fixes them."""
    forward = Q(swept_at__lt=now - longest_sweep_gap())
    back = Q(swept_at__gt=now + CLOCK_SKEW) | Q(waiting_since__gt=now + CLOCK_SKEW)
    return tables_in_play().filter(forward | back, paused_at=None)


@transaction.atomic
def correct_for_clock_jump(class_id: int) -> None:
    """Restore the time that each game had left before the jump, and restart its turn timer."""
    lock_class(class_id)
    now = timezone.now()
    jumped = tables_that_jumped(now).filter(school_class=class_id)
    # A table opened since the jump copied its step's uncorrected end time, so all the tables of a
    # step are corrected together.
    affected = Q(pk__in=jumped.values("pk")) | Q(step__in=jumped.values("step"))
    tables = list(tables_in_play().filter(affected, paused_at=None).select_for_update())
    by_step: dict[int, timedelta] = {}
    for table in tables:
        if table.step_id:
            jumps = (by_step.get(table.step_id, timedelta()), now - table.swept_at)
            by_step[table.step_id] = max(jumps, key=abs)
    for step_id, jump in by_step.items():
        postpone_bells(Step.objects.filter(pk=step_id), jump)
    for table in tables:
        assert table.to_act is not None
        position = uncached_position(table)
        start_waiting(table, position.seats[table.to_act])
        if table.bell_at:
            table.bell_at += by_step[table.step_id] if table.step_id else now - table.swept_at
        save_change(position)
    if tables:
        Table.objects.filter(pk__in=[table.pk for table in tables]).update(swept_at=now)


def postpone_bells(steps: QuerySet[Step], by: timedelta) -> None:
    """Move the steps' end times, which new tables, the console and the projector read."""
    plans = GamePlan.objects.filter(step__in=steps.filter(session__ended_at=None), stopped=False)
    plans.update(bell_at=F("bell_at") + by)


def _childrens_tables(school_class: SchoolClass) -> QuerySet[Table]:
    return tables_in_play().filter(school_class=school_class, tried_by=None)
