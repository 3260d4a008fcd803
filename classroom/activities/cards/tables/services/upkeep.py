"""The sweep's upkeep: correcting clocks after an outage, and cleaning up old tables."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from classroom.activities.cards.tables.models import StoredMove, Table
from classroom.activities.cards.tables.selectors import tables_in_play
from classroom.activities.cards.tables.services.clocks import (
    correct_for_clock_jump,
    tables_that_jumped,
)
from classroom.activities.cards.tables.services.moves import send_notice
from classroom.lessons.services import LESSON_LIFETIME
from classroom.people.rosters.locks import lock_classes
from games.engine.moves import Halt

TRY_OUT_LIFETIME = timedelta(hours=2)

logger = logging.getLogger(__name__)


@contextmanager
def log_and_continue() -> Iterator[None]:
    """Log an error and go on, so that one broken table does not stop all bots and timers."""
    try:
        yield
    except (InterfaceError, OperationalError):
        # The database is down. Stop the sweep, so that no deadline is acted on until the clocks
        # have been corrected for the outage.
        raise
    except Exception:
        logger.exception("Part of the sweep failed.")


def correct_all_clocks() -> None:
    """Correct every class's clocks for any jump, then record that the server is running."""
    now = timezone.now()
    if not tables_in_play().exists():
        return
    for class_id in set(tables_that_jumped(now).values_list("school_class", flat=True)):
        with log_and_continue():
            correct_for_clock_jump(class_id)
    with transaction.atomic():
        # This locks tables of many classes. It skips locked ones, because waiting for one while
        # holding others could deadlock.
        idle = (
            tables_in_play()
            .filter(swept_at__lt=now)
            .select_for_update(skip_locked=True, no_key=True)
        )
        Table.objects.filter(pk__in=idle.values("pk")).update(swept_at=now)
    for busy in tables_in_play().filter(swept_at__lt=now).values_list("pk", flat=True):
        Table.objects.filter(pk=busy, swept_at__lt=now).update(swept_at=now)


def clean_up_old_tables() -> None:
    now = timezone.now()
    try_outs = Table.objects.filter(tried_by__isnull=False, started_at__lt=now - TRY_OUT_LIFETIME)
    abandoned = tables_in_play().filter(started_at__lt=now - LESSON_LIFETIME)
    # Check first, so that an idle server does not take the write lock.
    if try_outs.exists():
        with transaction.atomic():
            lock_classes(tables__in=try_outs)
            try_outs.delete()
    if abandoned.exists():
        send_notice(abandoned, Halt(), StoredMove.Maker.CLOCK)
