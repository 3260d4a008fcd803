"""One moment of a finished game, as the projector may see it."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.replay.selectors import timeline_of
from classroom.activities.cards.tables.boards.base import Line
from classroom.activities.cards.tables.boards.extras import extras_at
from classroom.activities.cards.tables.boards.players import players_at
from classroom.activities.cards.tables.boards.templates import active_language, render_part
from classroom.activities.cards.tables.models import Seat, StoredMove, Table
from games.engine.moves import AllowWord, Halt
from games.engine.play import Match


@dataclass(frozen=True)
class Caption:
    name: str
    """Who did it. Empty if no seat did."""
    line: Line


def frame_context(table: Table, number: int) -> dict[str, Any]:
    """The table after `number` moves. Hands are left out: only the `table` part is drawn."""
    board, matches = BOARDS[table.game], timeline_of(table).matches
    match, view = matches[number], matches[number].view(None)
    at_the_end = list(table.seats.select_related("enrollment"))
    seats = [_as_held_then(seat, match) for seat in at_the_end]
    mover = match.recent[-1].seat if number else None
    players = players_at(seats, board, view, extras_at(table, seats))
    context = {
        **board.context(view),
        "view": view,
        "seats": players,
        "mover": None if mover is None else players[mover],
        "me": None,
        "my_turn": False,
    }
    return context | {
        "seats_part": render_part("tables/seats", active_language(), context),
        "table_part": render_part(f"games/{board.folder}/table", active_language(), context),
        "number": number,
        "captions": _captions(table, seats, matches[number - 1], match) if number else [],
        "is_over": match.outcome is not None,
        "winners": [seat for seat in at_the_end if seat.place == 1],
        "has_shared_points": any(seat.points != seat.score for seat in at_the_end),
    }


def _as_held_then(seat: Seat, match: Match) -> Seat:
    """An unsaved copy, with the score of that moment and whoever had last played the seat."""
    then = copy(seat)
    then.score, then.missed_turns = match.view(None).scores[seat.index], 0
    turns = seat.table.moves.filter(seat_index=seat.index).select_related("enrollment")
    move = turns.filter(number__lte=match.number).last() or turns.first()
    if move is None:
        return then
    is_bot = move.maker == StoredMove.Maker.BOT
    if not is_bot or move.number <= seat.held_since:
        then.is_bot, then.enrollment, then.earned = is_bot, move.enrollment, None
    return then


def _captions(table: Table, seats: list[Seat], before: Match, after: Match) -> list[Caption]:
    board, played, view = BOARDS[table.game], after.recent[-1], after.view(None)
    told = (board.tell(event, view) for event in played.events if event.visible_to(None))
    lines = [line for line in told if isinstance(line, Line)] or [_quiet_move(before, after)]
    by_hand = table.moves.filter(number=played.number, maker=StoredMove.Maker.PLAYER).exists()

    def name(index: int | None) -> str:
        if index is None:
            return ""
        if index == played.seat and not by_hand and not seats[index].shows_bot:
            return _("A bot, playing for %(name)s,") % {"name": seats[index].name}
        return seats[index].name

    return [Caption(name(line.seat), line) for line in lines]


def _quiet_move(before: Match, after: Match) -> Line:
    """A caption for a move that adds no line to the story."""
    played = after.recent[-1]
    if isinstance(played.move, Halt):
        return Line(None, _("The game was stopped here."))
    if isinstance(played.move, AllowWord):
        return Line(None, _("Your teacher added a word to the class list."))
    if played.seat is None:
        return Line(None, _("Time is up!"))
    return Line(played.seat, _("moved.") if after.turn == before.turn else _("ended the turn."))
