"""The card games, by key, in the order that they are offered."""

from collections.abc import Mapping
from typing import Any

from classroom.activities.cards.games.americana.board import AmericanaBoard
from classroom.activities.cards.games.capitals.board import CapitalsBoard
from classroom.activities.cards.games.hi_number.board import HiNumberBoard
from classroom.activities.cards.games.made_in_usa.board import MadeInUsaBoard
from classroom.activities.cards.games.match_em.board import MatchEmBoard
from classroom.activities.cards.games.neighbors.board import NeighborsBoard
from classroom.activities.cards.tables.boards.base import Board

BOARDS: Mapping[str, Board[Any]] = {
    board.key: board
    for board in (
        CapitalsBoard(),
        NeighborsBoard(),
        MatchEmBoard(),
        HiNumberBoard(),
        AmericanaBoard(),
        MadeInUsaBoard(),
    )
}
