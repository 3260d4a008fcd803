"""Which of a game's stored aids were one child's. A seat can change hands, and its aids with it."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q

from classroom.activities.cards.tables.models import Seat, StoredMove, Table
from classroom.people.rosters.models import Student
from games.engine.codec import decode_move, decode_setup
from games.engine.moves import ChangeAids
from games.engine.setup import Aids


@dataclass(frozen=True)
class StoredAids:
    table: Table
    seat_index: int
    aids: Aids
    from_move: int
    """The number of the notice that gave them, or 0 if they are in the setup."""


def aids_of(student: Student) -> Iterator[StoredAids]:
    """Those of the seats that the child held, except while another child held the seat."""
    held = Seat.objects.filter(enrollment__student=student).values_list("table_id", "index")
    moved = StoredMove.objects.filter(enrollment__student=student, seat_index__isnull=False)
    places = {*held, *moved.values_list("table_id", "seat_index").order_by().distinct()}
    tables = Table.objects.in_bulk({table_id for table_id, _index in places})
    for table_id, index in sorted(places):
        assert index is not None
        spells = list(_spells(tables[table_id], index))
        for spell, following in zip(spells, [*spells[1:], None], strict=True):
            if spell.aids != Aids() and not _was_anothers(spell, following, student):
                yield spell


def _spells(table: Table, index: int) -> Iterator[StoredAids]:
    yield StoredAids(table, index, decode_setup(table.setup).aids_for(index), 0)
    notices = table.moves.filter(seat_index=None, data__kind=ChangeAids.kind, data__seat=index)
    for number, data in notices.values_list("number", "data"):
        notice = decode_move([ChangeAids], data)
        assert isinstance(notice, ChangeAids)
        yield StoredAids(table, index, Aids(notice.hints, notice.fewer_choices), number)


def _was_anothers(spell: StoredAids, following: StoredAids | None, student: Student) -> bool:
    another = Q(enrollment__isnull=False) & ~Q(enrollment__student=student)
    moves = spell.table.moves.filter(another, seat_index=spell.seat_index)
    moves = moves.filter(number__gt=spell.from_move)
    if following:
        return moves.filter(number__lt=following.from_move).exists()
    return moves.exists() or spell.table.seats.filter(another, index=spell.seat_index).exists()
