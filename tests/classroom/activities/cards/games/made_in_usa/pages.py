"""Any position of Made in the USA as a child's board, with no database and no server."""

from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.models import Seat, Table
from classroom.activities.cards.tables.selectors import Position


def position_for(match):
    table = Table(pk=1, game=match.setup.game, move_count=match.number)
    seats = [Seat(table=table, index=i, is_bot=i > 0) for i in range(match.setup.seats)]
    for seat in seats:
        seat.score = match.view(None).scores[seat.index]
    return Position(table, seats, match)


def fragments(match, seat=0):
    return render_fragments(position_for(match), seat)
