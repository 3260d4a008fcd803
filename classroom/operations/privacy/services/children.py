"""Erasing a child."""

from django.db import transaction

from classroom.activities.cards.tables.models import Seat, Table
from classroom.activities.cards.tables.services.seats import give_removed_seats_to_bots
from classroom.activities.cards.words.models import ClassWord
from classroom.operations.privacy import erasures
from classroom.operations.privacy.selectors.aids import StoredAids, aids_of
from classroom.operations.privacy.services.scrubbing import scrub_after_commit
from classroom.people.rosters import services as rosters
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.models import Student
from games.engine.codec import decode_setup, encode_move, encode_setup
from games.engine.moves import ChangeAids
from games.engine.setup import Aids


@transaction.atomic
def erase_child(student: Student) -> None:
    """Their seats and moves stay in the games, as nobody's. A bot finishes a game under way."""
    lock_classes(enrollments__student=student)
    erasures.note_child(student)
    for enrollment in student.enrollments.order_by("school_class"):
        rosters.remove_student(enrollment)
    give_removed_seats_to_bots(student)
    Seat.objects.filter(enrollment__student=student).update(is_lent=False)
    for stored in list(aids_of(student)):
        _clear(stored)
    ClassWord.objects.filter(suggested_by__student=student, allowed=False).delete()
    student.delete()
    scrub_after_commit()


def _clear(stored: StoredAids) -> None:
    """Aids change what a seat is shown, never what its moves do, so the game still replays."""
    table = Table.objects.select_for_update().get(pk=stored.table.pk)
    if stored.from_move:
        blank = ChangeAids(stored.seat_index, hints=False, fewer_choices=False)
        table.moves.filter(number=stored.from_move).update(data=encode_move(blank))
    else:
        table.setup = encode_setup(decode_setup(table.setup).with_aids(stored.seat_index, Aids()))
        table.save(update_fields=["setup"])
