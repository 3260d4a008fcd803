"""One moment of a guide, drawn by the real board from a table that is never saved."""

from typing import Any

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.guides.script import LEARNER, OPPONENT, Guide
from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.models import Seat, Table
from classroom.activities.cards.tables.selectors import Position
from classroom.people.rosters.models import Enrollment


def guide_context(guide: Guide, at: int, child: Enrollment | None) -> dict[str, Any]:
    moment = guide.moments[at]
    scores = moment.match.view(None).scores
    table = Table(game=guide.key, move_count=moment.match.number)
    seats = [
        Seat(table=table, index=LEARNER, is_bot=False, enrollment=child, score=scores[LEARNER]),
        Seat(table=table, index=OPPONENT, is_bot=True, score=scores[OPPONENT]),
    ]
    blanks = {"bot": seats[OPPONENT].name, "points": moment.points}
    return {
        "guide": guide,
        "moment": moment,
        "cues": [(cue, cue.say % blanks) for cue in moment.beat.cues] if moment.beat else [],
        "board": BOARDS[guide.key],
        "fragments": render_fragments(Position(table, seats, moment.match), LEARNER),
        "child": child,
    }
