from celery import shared_task

from classroom.sessions.services import end_stale_sessions
from classroom.tables.selectors import tables_due_by
from classroom.tables.services import changes, clocks, moves, seats, upkeep


@shared_task
def advance(table_id: int, revision: int) -> None:
    moves.advance(table_id, revision)


@shared_task
def sweep() -> None:
    """Deadlines live in the database, so a lost task or a restart loses nothing."""
    for chore in (
        upkeep.clear_away_old_tables,
        end_stale_sessions,
        clocks.resume_forgotten_pauses,
        upkeep.give_back_lost_time,
        seats.give_removed_seats_to_bots,
    ):
        with upkeep.surviving_failure():
            chore()
    for table in tables_due_by(changes.queue_horizon()).defer("setup"):
        changes.queue_if_due_soon(table)
