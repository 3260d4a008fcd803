"""What just happened at a table, as one seat may know it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from classroom.tables.boards.base import Board, Correction, Line
from classroom.tables.boards.players import Player
from classroom.tables.selectors import Position
from classroom.ui.wording import own_name_as_subject
from games.engine.events import Event
from games.engine.play import Played
from games.engine.protocol import View

MAX_LINES = 7


class Entry(NamedTuple):
    id: str
    name: str
    """Who did it. Empty if no seat did."""
    line: Line


class Story(NamedTuple):
    entries: list[Entry]
    """Newest first."""
    splash: Entry | None
    """A score made by the latest move."""
    correction: Correction | None
    """Stays until the seat's next move."""


class Narrator:
    """Tells one position to any of its seats, in one language."""

    def __init__(
        self, position: Position, board: Board[Any], players: Sequence[Player], public: View
    ) -> None:
        self._board, self._players, self._public = board, players, public
        self._newest_first = position.match.recent[::-1]
        self._by_bots = position.table.recent_bot_moves
        self._told_to_all: dict[int, Line | Correction | None] = {}

    def story_for(self, view: View) -> Story:
        assert view.seat is not None
        own_name = own_name_as_subject(self._players[view.seat].name)
        entries: list[Entry] = []
        splash = None
        for played in self._newest_first:
            told = self._told(played, view)
            for index in reversed(range(len(told))):
                if isinstance(line := told[index], Line):
                    name = self._name(line.seat, played, view.seat, own_name)
                    entries.append(Entry(f"{played.number}-{index}", name, line))
            if played is self._newest_first[0]:
                splash = next((each for each in entries[:MAX_LINES] if each.line.headline), None)
            if len(entries) >= MAX_LINES:
                break
        return Story(entries[:MAX_LINES], splash, self._correction(view))

    def _told(self, played: Played, view: View) -> list[Line | Correction | None]:
        return [self._tell(event, view) for event in played.events if event.visible_to(view.seat)]

    def _tell(self, event: Event, view: View) -> Line | Correction | None:
        if isinstance(event, self._board.told_to_each) or not event.visible_to(None):
            return self._board.tell(event, view)
        if id(event) not in self._told_to_all:
            self._told_to_all[id(event)] = self._board.tell(event, self._public)
        return self._told_to_all[id(event)]

    def _name(self, seat: int | None, played: Played, reader: int, own_name: str) -> str:
        if seat is None:
            return ""
        player = self._players[seat]
        if played.seat == seat and not player.is_bot and played.number in self._by_bots:
            if seat == reader:
                return _("A bot, playing for you,")
            return _("A bot, playing for %(name)s,") % {"name": player.name}
        return own_name if seat == reader else player.name

    def _correction(self, view: View) -> Correction | None:
        own = next((played for played in self._newest_first if played.seat == view.seat), None)
        # A bot's mistake is not the child's to be corrected for.
        if own is None or own.number in self._by_bots:
            return None
        return next((told for told in self._told(own, view) if isinstance(told, Correction)), None)
