"""A seat's board, as fragments that can each be sent alone."""

from typing import Any

from django.conf import settings
from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from classroom.tables.allowances import allowance
from classroom.tables.boards.registry import BOARDS
from classroom.tables.boards.story import story_for
from classroom.tables.selectors import Position
from classroom.ui.clocks import ms_until

FRAME_PARTS = ("turn", "seats", "story")


def render_fragments(position: Position, seat_index: int) -> dict[str, SafeString]:
    """In the language of the seat's child, whoever made the move."""
    child = position.seats[seat_index].enrollment
    with translation.override(child.student.language if child else settings.LANGUAGE_CODE):
        return _render(position, seat_index)


def _render(position: Position, seat_index: int) -> dict[str, SafeString]:
    board = BOARDS[position.table.game]
    context = board_context(position, seat_index)
    context |= board.context(context["view"])
    templates = {part: f"tables/{part}.html" for part in FRAME_PARTS}
    templates |= {part: f"tables/{board.key}/{part}.html" for part in board.parts}
    # A board's numbers are small and some are read by scripts, so none is localized.
    engine, plain = Engine.get_default(), Context(context, use_l10n=False)
    return {
        part: mark_safe(" ".join(engine.get_template(name).render(plain).split()))
        for part, name in templates.items()
    }


def board_context(position: Position, seat_index: int) -> dict[str, Any]:
    """All that a template learns of the game: this seat's view and the events it may see."""
    table, seats = position.table, position.seats
    board, view = BOARDS[table.game], position.match.view(seat_index)
    mover = None if view.to_act is None else seats[view.to_act]
    my_turn = view.to_act == seat_index
    return {
        "view": view,
        "seen": table.move_count,
        "seats": seats,
        "noted_seats": [(seat, board.seat_notes(view, seat.index)) for seat in seats],
        "me": seats[seat_index],
        "mover": mover,
        "my_turn": my_turn,
        "prompt": board.prompt(view) if my_turn else "",
        "tip": board.tip(view) if my_turn else "",
        "goal": board.goal(view),
        "story": story_for(position, board, view),
        # A child sees only their own timer: another's would show who has extra time.
        "turn_seconds": allowance(table.turn_seconds, seats[seat_index].enrollment),
        "turn_ms_left": ms_until(table.move_due_at, table.now) if my_turn else None,
        "clock_ms_left": ms_until(table.bell_at, table.now),
    }
