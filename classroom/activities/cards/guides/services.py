from django.db import transaction

from classroom.activities.cards.guides.models import SeenGuide
from classroom.activities.cards.guides.selectors import needs_guide
from classroom.activities.cards.tables.selectors import locked_position
from classroom.activities.cards.tables.services.changes import save_change, start_waiting
from classroom.people.rosters.locks import lock_class
from classroom.people.rosters.models import Enrollment, Student


@transaction.atomic
def finish_guide(child: Enrollment, game: str) -> None:
    """The guide will not open by itself again, and a table that waited for the child begins."""
    lock_class(child.school_class_id)
    if not needs_guide(child, game):
        return
    SeenGuide.objects.get_or_create(student_id=child.student_id, game=game)
    for seat in child.seats.filter(table__game=game, table__finished_at=None, is_bot=False):
        position = locked_position(seat.table_id)
        table = position.table
        if table.to_act is None or (table.last_seat_move and table.to_act != seat.index):
            continue
        if table.step_id is None and table.bell_at and not table.last_seat_move:
            table.bell_at += table.now - table.waiting_since
        start_waiting(table, position.seats[table.to_act])
        save_change(position)


def merge_seen_guides(kept: Student, duplicate: Student) -> None:
    duplicate.seen_guides.exclude(game__in=kept.seen_guides.values("game")).update(student=kept)
