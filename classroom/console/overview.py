"""The class at a glance: who is where, who is offline and which table is stuck."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from classroom.rosters.models import Enrollment
from classroom.seating.models import Pair
from classroom.sessions.models import Step
from classroom.tables.models import Seat, Table
from classroom.tables.selectors import tables_with_seats

# With no timer, nothing else would tell the teacher.
STUCK_AFTER = timedelta(seconds=90)
# A moment's drop in Wi-Fi is not worth a teacher's walk.
OFFLINE_STUCK_AFTER = timedelta(seconds=15)


@dataclass(frozen=True)
class Holdup:
    seat: Seat
    waited: timedelta
    is_offline: bool

    @property
    def waited_text(self) -> str:
        minutes, seconds = divmod(int(self.waited.total_seconds()), 60)
        return f"{minutes}:{seconds:02}"


def latest_tables(step: Step) -> list[Table]:
    """Each table's latest round."""
    return list({table.number: table for table in tables_with_seats(step)}.values())


def holdups(tables: Iterable[Table], online: set[int]) -> dict[int, Holdup]:
    """By table id, the child for whom a table has waited too long."""
    found = {}
    for table in tables:
        seat = next((seat for seat in table.seats.all() if seat.index == table.to_act), None)
        if seat is None or seat.is_bot or not seat.enrollment_id or table.paused_at:
            continue
        waited, is_offline = table.now - table.waiting_since, seat.enrollment_id not in online
        if waited >= (OFFLINE_STUCK_AFTER if is_offline else STUCK_AFTER):
            found[table.pk] = Holdup(seat, waited, is_offline)
    return found


def clashes(tables: Iterable[Table], pairs: Iterable[Pair]) -> list[tuple[Table, Pair]]:
    """Pairs who share a table: the teacher seated them so, or parted them after the deal."""
    playing = [table for table in tables if not table.finished_at]
    at = {seat.enrollment_id: table for table in playing for seat in table.seats.all()}
    return [
        (table, pair)
        for pair in pairs
        if (table := at.get(pair.first_id)) and table == at.get(pair.second_id)
    ]


def seated_ids(tables: Iterable[Table]) -> set[int | None]:
    return {seat.enrollment_id for table in tables for seat in table.seats.all()}


def unseated(children: Sequence[Enrollment], tables: Iterable[Table]) -> list[Enrollment]:
    seated = seated_ids(tables)
    return [child for child in children if child.pk not in seated]
