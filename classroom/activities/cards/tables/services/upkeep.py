"""Tables that something outside the game has happened to."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from classroom.activities.cards.tables.models import StoredMove, Table
from classroom.activities.cards.tables.selectors import tables_in_play
from classroom.activities.cards.tables.services.clocks import make_up_for_jump, tables_that_jumped
from classroom.activities.cards.tables.services.moves import send_notice
from classroom.lessons.services import LESSON_LIFETIME
from classroom.people.rosters.locks import lock_classes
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
    """Put every class's clocks right, then note that the server is running."""
    now = timezone.now()
    if not tables_in_play().exists():
        return
    for class_id in set(tables_that_jumped(now).values_list("school_class", flat=True)):
        with surviving_failure():
            make_up_for_jump(class_id)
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
