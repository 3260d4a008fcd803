"""Tables that something outside the game has happened to."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from classroom.sessions.models import Step
from classroom.sessions.services import LESSON_LIFETIME
from classroom.tables.models import StoredMove, Table
from classroom.tables.selectors import position_of, tables_in_play
from classroom.tables.services.changes import save_change, start_waiting
from classroom.tables.services.clocks import put_off_bells
from classroom.tables.services.moves import send_notice
from games.engine.moves import Halt

TRY_OUT_LIFETIME = timedelta(hours=2)


def give_back_lost_time() -> None:
    """After the server was off or asleep, nobody has lost a turn or a minute of the clock."""
    now = timezone.now()
    silence = timedelta(seconds=2 * settings.STATESIDE_SWEEP_SECONDS + 1)
    if not tables_in_play().exists():
        return
    with transaction.atomic():
        stalled = tables_in_play().filter(swept_at__lt=now - silence, paused_at=None)
        lost_by_step = {}
        for table in stalled.select_for_update():
            assert table.to_act is not None
            position = position_of(table)
            start_waiting(table, position.seats[table.to_act])
            if table.bell_at:
                table.bell_at += now - table.swept_at
            if table.step_id:
                lost_by_step[table.step_id] = now - table.swept_at
            save_change(position)
        for step_id, lost in lost_by_step.items():
            put_off_bells(Step.objects.filter(pk=step_id), lost)
        tables_in_play().update(swept_at=now)


def clear_away_old_tables() -> None:
    now = timezone.now()
    try_outs = Table.objects.filter(tried_by__isnull=False, started_at__lt=now - TRY_OUT_LIFETIME)
    abandoned = tables_in_play().filter(started_at__lt=now - LESSON_LIFETIME)
    # Looking first spares an idle server the write lock.
    if try_outs.exists():
        try_outs.delete()
    if abandoned.exists():
        send_notice(abandoned, Halt(), StoredMove.Maker.CLOCK)
