"""What just happened at a table, as one seat may know it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from classroom.tables.boards.base import Board, Correction, Line
from classroom.tables.selectors import Position
from classroom.ui.wording import own_name_as_subject
from games.engine.play import Played
from games.engine.protocol import View

MAX_LINES = 7


@dataclass(frozen=True)
class Entry:
    number: int
    index: int
    name: str
    """Who did it. Empty if no seat did."""
    line: Line


@dataclass(frozen=True)
class Story:
    entries: list[Entry]
    """Newest first."""
    splash: Entry | None
    """A score made by the latest move."""
    correction: Correction | None
    """Stays until the seat's next move."""


def story_for(position: Position, board: Board[Any], view: View) -> Story:
    newest_first = position.match.recent[::-1]
    by_bots = position.table.recent_bot_moves

    def told(played: Played) -> list[Line | Correction | None]:
        return [board.tell(event, view) for event in played.events if event.visible_to(view.seat)]

    def name(seat_index: int | None, played: Played) -> str:
        if seat_index is None:
            return ""
        seat = position.seats[seat_index]
        if played.number in by_bots and played.seat == seat_index and not seat.is_bot:
            if seat_index == view.seat:
                return _("A bot, playing for you,")
            return _("A bot, playing for %(name)s,") % {"name": seat.name}
        return own_name_as_subject(seat.name) if seat_index == view.seat else seat.name

    def all_entries() -> Iterator[Entry]:
        for played in newest_first:
            for index, line in reversed(list(enumerate(told(played)))):
                if isinstance(line, Line):
                    yield Entry(played.number, index, name(line.seat, played), line)

    entries = list(islice(all_entries(), MAX_LINES))
    latest = (entry for entry in entries if entry.number == position.match.number)
    own = next((played for played in newest_first if played.seat == view.seat), None)
    # A bot's mistake is not the child's to be corrected for.
    corrections = told(own) if own and own.number not in by_bots else []
    return Story(
        entries,
        splash=next((entry for entry in latest if entry.line.headline), None),
        correction=next((told for told in corrections if isinstance(told, Correction)), None),
    )
