"""One moment of a finished game, as the projector may see it."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from classroom.review.selectors import timeline_of
from classroom.tables.boards.base import Line
from classroom.tables.boards.players import players_at
from classroom.tables.boards.registry import BOARDS
from classroom.tables.boards.templates import active_language, render_part
from classroom.tables.models import Seat, StoredMove, Table
from games.engine.moves import AllowWord, Halt
from games.engine.play import Match


@dataclass(frozen=True)
class Caption:
    name: str
    """Who did it. Empty if no seat did."""
    line: Line


def frame_context(table: Table, number: int) -> dict[str, Any]:
    """The table after `number` moves. A board's part `table` is all that belongs to no seat."""
    board, matches = BOARDS[table.game], timeline_of(table).matches
    match, view = matches[number], matches[number].view(None)
    seats = list(table.seats.select_related("enrollment"))
    for seat in seats:
        # These copies are never saved.
        seat.score, seat.missed_turns = view.scores[seat.index], 0
    mover = match.recent[-1].seat if number else None
    players = players_at(seats, board, view)
    context = {
        **board.context(view),
        "view": view,
        "seats": players,
        "mover": None if mover is None else players[mover],
        "me": None,
        "my_turn": False,
    }
    return context | {
        "seats_part": render_part("seats", active_language(), context),
        "table_part": render_part(f"{board.key}/table", active_language(), context),
        "number": number,
        "captions": _captions(table, seats, matches[number - 1], match) if number else [],
        "winners": [seats[index] for index in match.outcome.winners] if match.outcome else [],
    }


def _captions(table: Table, seats: list[Seat], before: Match, after: Match) -> list[Caption]:
    board, played, view = BOARDS[table.game], after.recent[-1], after.view(None)
    told = (board.tell(event, view) for event in played.events if event.visible_to(None))
    lines = [line for line in told if isinstance(line, Line)] or [_quiet_move(before, after)]
    by_hand = table.moves.filter(number=played.number, maker=StoredMove.Maker.PLAYER).exists()

    def name(index: int | None) -> str:
        if index is None:
            return ""
        if index == played.seat and not by_hand and not seats[index].is_bot:
            return _("A bot, playing for %(name)s,") % {"name": seats[index].name}
        return seats[index].name

    return [Caption(name(line.seat), line) for line in lines]


def _quiet_move(before: Match, after: Match) -> Line:
    """For a move of which the board says nothing."""
    played = after.recent[-1]
    if isinstance(played.move, Halt):
        return Line(None, _("The game was stopped here."))
    if isinstance(played.move, AllowWord):
        return Line(None, _("Your teacher added a word to the class list."))
    if played.seat is None:
        return Line(None, _("Time is up!"))
    return Line(played.seat, _("moved.") if after.turn == before.turn else _("ended the turn."))
