from collections.abc import Mapping
from typing import Any

from classroom.tables.boards.americana import AmericanaBoard
from classroom.tables.boards.base import Board
from classroom.tables.boards.capitals import CapitalsBoard
from classroom.tables.boards.hi_number import HiNumberBoard
from classroom.tables.boards.made_in_usa.board import MadeInUsaBoard
from classroom.tables.boards.match_em import MatchEmBoard
from classroom.tables.boards.neighbors import NeighborsBoard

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
