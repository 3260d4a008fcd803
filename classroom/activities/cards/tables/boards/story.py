"""What just happened at a table, as one seat may know it.

A move stays in the story for several more moves, so its words and markup are cached.
"""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from classroom.activities.cards.tables.boards.base import Board, Correction, Line
from classroom.activities.cards.tables.boards.players import Player
from classroom.activities.cards.tables.boards.templates import render_part
from classroom.activities.cards.tables.selectors import Position
from classroom.web.ui.wording import own_name_as_subject
from games.engine.play import Played
from games.engine.protocol import View

MAX_LINES = 7
# Enough for the stories of 250 tables, of which some have two languages.
MAX_MOVES_CACHED = 3000


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    """Who did it. Empty if no seat did."""
    line: Line
    markup: SafeString


@dataclass(slots=True)
class Story:
    entries: list[Entry]
    """Newest first."""
    splash: Entry | None
    """A score made by the latest move."""
    correction: Correction | None
    """Shown until the seat's next move."""
    inherits_points: bool = False
    """The reader took over a seat with a score, and has yet to move."""


@dataclass(frozen=True, slots=True)
class _MoveStory:
    """The story lines and the correction that one reader sees for one move."""

    entries: tuple[Entry, ...]
    correction: Correction | None


_lock = threading.Lock()
# A key contains `id(move)`. The value holds on to the move, so Python cannot reuse that id.
_cache: OrderedDict[tuple[object, ...], tuple[Played, list[_MoveStory | None]]] = OrderedDict()


class Narrator:
    """Writes the story of one position for any seat. Its language must be the active one."""

    def __init__(
        self,
        position: Position,
        board: Board[Any],
        players: Sequence[Player],
        public: View,
        language: str,
    ) -> None:
        self._board, self._players, self._public, self._language = board, players, public, language
        self._names = tuple(player.name for player in players)
        self._held_since = tuple(seat.held_since for seat in position.seats)
        # A seat lent to a bot shows the bot's name, but the child's own moves show the child's.
        self._children = tuple(
            seat.enrollment.display_name if seat.enrollment else "" for seat in position.seats
        )
        self._who_sits_where = (language, self._names, self._children, self._held_since)
        self._newest_first = position.match.recent[::-1]
        self._by_bots = position.table.recent_bot_moves

    def story_for(self, view: View) -> Story:
        entries: list[Entry] = []
        splash = None
        for played in self._newest_first:
            entries += self._telling(played, view).entries
            if played is self._newest_first[0]:
                splash = next((each for each in entries[:MAX_LINES] if each.line.headline), None)
            if len(entries) >= MAX_LINES:
                break
        assert view.seat is not None
        own = next((played for played in self._newest_first if played.seat == view.seat), None)
        if own and self._came_after(view.seat, own):
            return Story(entries[:MAX_LINES], splash, None, view.scores[view.seat] > 0)
        return Story(entries[:MAX_LINES], splash, self._correction(own, view))

    def _came_after(self, seat: int, played: Played) -> bool:
        """Whether the seat has changed hands since this move."""
        return played.number <= self._held_since[seat]

    def _correction(self, own: Played | None, view: View) -> Correction | None:
        # Do not correct the child for a mistake that a bot made in their seat.
        if own is None or own.number in self._by_bots:
            return None
        return self._telling(own, view).correction

    def _telling(self, played: Played, view: View) -> _MoveStory:
        assert view.seat is not None
        key = (id(played), self._who_sits_where, played.number in self._by_bots)
        if (kept := _cache.get(key)) is None:
            kept = played, self._told_to_onlookers(played)
            with _lock:
                _cache[key] = kept
                if len(_cache) > MAX_MOVES_CACHED:
                    _cache.popitem(last=False)
        by_seat = kept[1]
        telling = by_seat[view.seat] = by_seat[view.seat] or self._tell(played, view)
        return telling

    def _told_to_onlookers(self, played: Played) -> list[_MoveStory | None]:
        """The shared wording for each seat, or None where a seat needs its own wording."""
        if any(isinstance(event, self._board.told_to_each) for event in played.events):
            return [None] * len(self._players)
        public = self._tell(played, self._public)
        named = {entry.line.seat for entry in public.entries}
        private = [event for event in played.events if not event.visible_to(None)]
        return [
            None if seat in named or any(event.visible_to(seat) for event in private) else public
            for seat in range(len(self._players))
        ]

    def _tell(self, played: Played, view: View) -> _MoveStory:
        if view.seat is not None and self._came_after(view.seat, played):
            view = self._public
        seen = (event for event in played.events if event.visible_to(view.seat))
        told = [self._board.tell(event, view) for event in seen]
        entries = [
            self._entry(played, index, line, view.seat)
            for index, line in enumerate(told)
            if isinstance(line, Line)
        ]
        correction = next((each for each in told if isinstance(each, Correction)), None)
        return _MoveStory(tuple(reversed(entries)), correction)

    def _entry(self, played: Played, index: int, line: Line, reader: int | None) -> Entry:
        name = self._name(line.seat, played, reader)
        context = {"number": played.number, "index": index, "name": name, "line": line}
        return Entry(name, line, render_part("tables/line", self._language, context))

    def _name(self, seat: int | None, played: Played, reader: int | None) -> str:
        if seat is None:
            return ""
        name = self._names[seat]
        by_bot = seat == played.seat and played.number in self._by_bots
        if self._came_after(seat, played):
            return _("A bot") if by_bot else _("An earlier player")
        if self._players[seat].is_bot:
            return (self._children[seat] or name) if seat == played.seat and not by_bot else name
        if by_bot and seat == reader:
            return _("A bot, playing for you,")
        if by_bot:
            return _("A bot, playing for %(name)s,") % {"name": name}
        return own_name_as_subject(name) if seat == reader else name
