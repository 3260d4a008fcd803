"""What just happened at a table, as one seat may know it."""

from dataclasses import dataclass
from typing import Any

from classroom.tables.boards.base import Board, Correction, Line
from games.engine.play import Match
from games.engine.protocol import View

MAX_LINES = 7


@dataclass(frozen=True)
class Entry:
    key: str
    """The same in every update, so that only a new entry is animated."""
    line: Line


@dataclass(frozen=True)
class Story:
    entries: list[Entry]
    """Newest first."""
    splash: Entry | None
    """A score made by the latest move."""
    correction: Correction | None
    """Stays until the seat's next move."""


def story_for(match: Match, board: Board[Any], view: View) -> Story:
    entries: list[Entry] = []
    splash = correction = None
    for played in match.recent:
        splash = None
        if played.seat == view.seat:
            correction = None
        for index, event in enumerate(played.events):
            told = board.tell(event, view) if event.visible_to(view.seat) else None
            if isinstance(told, Correction):
                correction = told
            elif told:
                entries.append(Entry(f"{played.number}-{index}", told))
                splash = entries[-1] if told.headline else splash
    return Story(entries[::-1][:MAX_LINES], splash, correction)
