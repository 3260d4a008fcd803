"""Tables that something outside the game has happened to."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from classroom.rosters.locks import lock_class, lock_classes
from classroom.sessions.models import Step
from classroom.sessions.services import LESSON_LIFETIME
from classroom.tables.models import StoredMove, Table
from classroom.tables.selectors import held_position, tables_in_play
from classroom.tables.services.changes import save_change, start_waiting
from classroom.tables.services.clocks import put_off_bells
from classroom.tables.services.moves import send_notice
from games.engine.moves import Halt

TRY_OUT_LIFETIME = timedelta(hours=2)

logger = logging.getLogger(__name__)


@contextmanager
def surviving_failure() -> Iterator[None]:
    """One broken table must not stop every other's bots and timers."""
    try:
        yield
    except (InterfaceError, OperationalError):
        # With the database away, no deadline may pass before the lost time is given back.
        raise
    except Exception:
        logger.exception("Part of the sweep failed.")


def give_back_lost_time() -> None:
    """After the server was off or asleep, nobody has lost a turn or a minute of the clock."""
    now = timezone.now()
    silence = timedelta(seconds=2 * settings.STATESIDE_SWEEP_SECONDS + 1)
    if not tables_in_play().exists():
        return
    stalled = tables_in_play().filter(swept_at__lt=now - silence, paused_at=None)
    for class_id in set(stalled.values_list("school_class", flat=True)):
        with surviving_failure(), transaction.atomic():
            lock_class(class_id)
            _give_back(stalled.filter(school_class=class_id), now)
    with transaction.atomic():
        # Holding many classes' tables, this must wait for none.
        idle = (
            tables_in_play()
            .filter(swept_at__lt=now)
            .select_for_update(skip_locked=True, no_key=True)
        )
        Table.objects.filter(pk__in=idle.values("pk")).update(swept_at=now)
    for busy in tables_in_play().filter(swept_at__lt=now).values_list("pk", flat=True):
        Table.objects.filter(pk=busy, swept_at__lt=now).update(swept_at=now)


def _give_back(stalled: QuerySet[Table], now: datetime) -> None:
    lost_by_step = {}
    for table in stalled.select_for_update():
        assert table.to_act is not None
        position = held_position(table)
        start_waiting(table, position.seats[table.to_act])
        if table.bell_at:
            table.bell_at += now - table.swept_at
        if table.step_id:
            lost_by_step[table.step_id] = now - table.swept_at
        save_change(position)
    for step_id, lost in lost_by_step.items():
        put_off_bells(Step.objects.filter(pk=step_id), lost)
    # Or a sweep on another worker would give the same time again.
    stalled.update(swept_at=now)


def clear_away_old_tables() -> None:
    now = timezone.now()
    try_outs = Table.objects.filter(tried_by__isnull=False, started_at__lt=now - TRY_OUT_LIFETIME)
    abandoned = tables_in_play().filter(started_at__lt=now - LESSON_LIFETIME)
    # Looking first spares an idle server the write lock.
    if try_outs.exists():
        with transaction.atomic():
            lock_classes(tables__in=try_outs)
            try_outs.delete()
    if abandoned.exists():
        send_notice(abandoned, Halt(), StoredMove.Maker.CLOCK)
