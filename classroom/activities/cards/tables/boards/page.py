"""What a page needs to show a seat its table, in play or finished."""

from typing import Any

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.tables.boards.extras import Extras, extras_at
from classroom.activities.cards.tables.boards.players import players_at
from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.boards.story import Narrator
from classroom.activities.cards.tables.boards.templates import active_language
from classroom.activities.cards.tables.models import Seat
from classroom.activities.cards.tables.selectors import Position, position_of
from classroom.learning.rewards.drawing import render_character
from games.rules.options import FOCUS


def table_page_context(seat: Seat) -> dict[str, Any]:
    """The context of `result.html` for a finished table, or else of `board.html`."""
    position = position_of(seat.table)
    board = BOARDS[seat.table.game]
    extras = extras_at(position.table, position.seats, fresh=True)
    context = {
        "table": seat.table,
        "board": board,
        "side_skills": [board.skill] if board.skill else None,
        "side_states": position.match.setup.options.get(FOCUS.key),
    }
    if seat.table.finished_at:
        return context | _result_context(position, seat.index, extras)
    return context | {"fragments": render_fragments(position, seat.index)}


def _result_context(position: Position, seat_index: int, extras: Extras) -> dict[str, Any]:
    board, public = BOARDS[position.table.game], position.match.view(None)
    players = players_at(position.seats, board, public, extras)
    narrator = Narrator(position, board, players, public, active_language())
    winners = sum(seat.place == 1 for seat in position.seats)
    best_first = sorted(position.seats, key=lambda seat: seat.points, reverse=not board.lowest_wins)
    ranked = sorted(best_first, key=lambda seat: seat.place is None)
    return {
        "standings": [(seat, render_character(players[seat.index].character)) for seat in ranked],
        "my_character": render_character(players[seat_index].character),
        "me": position.seats[seat_index],
        "shared_win": winners > 1,
        "has_winner": winners > 0,
        "has_shared_points": any(seat.points != seat.score for seat in position.seats),
        "story": narrator.story_for(position.match.view(seat_index)),
    }
