"""The seats, as everyone at the table sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.text import Truncator

from classroom.activities.cards.tables.boards.base import Board, SeatNote
from classroom.activities.cards.tables.boards.extras import Extras
from classroom.activities.cards.tables.models import Seat
from games.engine.protocol import View
from geography.pictures import Character

LONGEST_NAME_SHOWN = 16


@dataclass(slots=True)
class Player:
    index: int
    name: str
    is_bot: bool
    is_away: bool
    score: int
    notes: Sequence[SeatNote]
    character: Character

    @property
    def short_name(self) -> str:
        return short_name(self.name)


def players_at(
    seats: Iterable[Seat], board: Board[Any], public: View, extras: Extras
) -> list[Player]:
    return [
        Player(
            seat.index,
            seat.name,
            seat.shows_bot,
            seat.is_away,
            seat.score,
            board.seat_notes(public, seat.index),
            extras.character_at(seat),
        )
        for seat in seats
    ]


def short_name(name: str) -> str:
    """Shorten a name to fit a sentence or a button. The list of seats shows it in full."""
    return name if len(name) <= LONGEST_NAME_SHOWN else Truncator(name).chars(LONGEST_NAME_SHOWN)
