"""What a page needs to show a seat its table, in play or finished."""

from typing import Any

from classroom.tables.boards.registry import BOARDS
from classroom.tables.boards.render import board_context, render_fragments
from classroom.tables.models import Seat
from classroom.tables.selectors import position_of
from games.rules.options import FOCUS


def table_page_context(seat: Seat) -> dict[str, Any]:
    """For `tables/result.html` once `table.finished_at` is set, else for `tables/board.html`."""
    position = position_of(seat.table)
    board = BOARDS[seat.table.game]
    context = {
        "table": seat.table,
        "board": board,
        "side_skills": [board.skill] if board.skill else None,
        "side_states": position.match.setup.options.get(FOCUS.key),
    }
    if seat.table.finished_at:
        shared_win = sum(other.place == 1 for other in position.seats) > 1
        return context | board_context(position, seat.index) | {"shared_win": shared_win}
    return context | {"fragments": render_fragments(position, seat.index)}
