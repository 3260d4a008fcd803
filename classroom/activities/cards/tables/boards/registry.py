from collections.abc import Mapping
from typing import Any

from classroom.activities.cards.tables.boards.americana import AmericanaBoard
from classroom.activities.cards.tables.boards.base import Board
from classroom.activities.cards.tables.boards.capitals import CapitalsBoard
from classroom.activities.cards.tables.boards.hi_number import HiNumberBoard
from classroom.activities.cards.tables.boards.made_in_usa.board import MadeInUsaBoard
from classroom.activities.cards.tables.boards.match_em import MatchEmBoard
from classroom.activities.cards.tables.boards.neighbors import NeighborsBoard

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
