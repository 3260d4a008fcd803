from celery import shared_task
from django.utils import timezone

from classroom.activities.cards.tables.selectors import table_by_id, tables_due_by
from classroom.activities.cards.tables.services import changes, clocks, moves, seats, upkeep
from classroom.lessons.pausing import resume_forgotten_pauses
from classroom.lessons.services import end_stale_sessions


@shared_task
def advance(table_id: int, revision: int) -> None:
    table, now = table_by_id(table_id), timezone.now()
    if table is None or table.revision != revision or table.due_at is None:
        return
    # After a sleep this task can run before the sweep, and find every deadline long past.
    if now - table.swept_at > clocks.longest_sweep_gap():
        clocks.make_up_for_jump(table.school_class_id)
    elif table.due_at <= now + moves.CLOCK_SLACK:
        moves.advance(table_id, revision)


@shared_task
def sweep() -> None:
    """Deadlines live in the database, so a lost task or a restart loses nothing."""
    for chore in (
        upkeep.clear_away_old_tables,
        end_stale_sessions,
        resume_forgotten_pauses,
        upkeep.give_back_lost_time,
        seats.give_removed_seats_to_bots,
    ):
        with upkeep.surviving_failure():
            chore()
    for table in tables_due_by(changes.queue_horizon()).defer("setup"):
        changes.queue_if_due_soon(table)
