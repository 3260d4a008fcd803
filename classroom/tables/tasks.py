from celery import shared_task

from classroom.tables.selectors import tables_due_by
from classroom.tables.services import changes, moves, opening, seats


@shared_task
def advance(table_id: int, revision: int) -> None:
    moves.advance(table_id, revision)


@shared_task
def sweep() -> None:
    """Deadlines live in the database, so a lost task or a restart loses nothing."""
    seats.give_removed_seats_to_bots()
    opening.delete_old_try_outs()
    for table in tables_due_by(changes.queue_horizon()).defer("setup"):
        changes.queue_if_due_soon(table)
