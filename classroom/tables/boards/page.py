"""What a page needs to show a seat its table, in play or finished."""

from typing import Any

from classroom.tables.boards.registry import BOARDS
from classroom.tables.boards.render import board_context, render_fragments
from classroom.tables.models import Seat
from classroom.tables.selectors import position_of


def table_page_context(seat: Seat) -> dict[str, Any]:
    """For `tables/result.html` once `table.finished_at` is set, else for `tables/board.html`."""
    position = position_of(seat.table)
    context = {"table": seat.table, "board": BOARDS[seat.table.game]}
    if seat.table.finished_at:
        shared_win = sum(other.place == 1 for other in position.seats) > 1
        return context | board_context(position, seat.index) | {"shared_win": shared_win}
    return context | {"fragments": render_fragments(position, seat.index)}
