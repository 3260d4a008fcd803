"""Finished tables, stored at once and not a move at a time."""

from django.utils import timezone

from classroom.activities.cards.tables.models import StoredMove
from classroom.activities.cards.tables.services.results import rank_results
from classroom.lessons.services import finish_step
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.codec import encode_move
from games.engine.dice import Dice
from games.engine.moves import Halt

Maker = StoredMove.Maker


def fumble(match):
    """A rookie's move or, one time in three, any move at all, so that some claims are wrong."""
    dice = Dice(match.setup.seed).fork("fumble", match.number)
    if dice.chance(1 / 3, "whether"):
        return dice.pick(match.rules.legal_moves(match.view(match.to_act)), "which")
    return choose_move(match, Level.ROOKIE)


def finish(lesson, most_moves=80, choose=fumble):
    """Play out the lesson's first table. Returns the match as dealt and after each move."""
    table, matches, rows = lesson.table, [lesson.match], []
    seats = list(table.seats.all())
    while (match := matches[-1]).outcome is None:
        move = choose(match) if match.number < most_moves else Halt()
        matches.append(match.play(move))
        played = matches[-1].recent[-1]
        row = StoredMove(
            table=table, number=played.number, data=encode_move(move), maker=Maker.TEACHER
        )
        if played.seat is not None:
            seat = seats[played.seat]
            row.seat_index, row.enrollment_id = seat.index, seat.enrollment_id
            row.maker = Maker.BOT if seat.is_bot else Maker.PLAYER
        rows.append(row)
    StoredMove.objects.bulk_create(rows)
    for seat in seats:
        seat.score = match.outcome.scores[seat.index]
        seat.save()
        table.results.filter(enrollment=seat.enrollment_id).update(score=seat.score)
    table.stopped_by = Maker.TEACHER if isinstance(move, Halt) else ""
    rank_results(table, seats)
    table.move_count, table.finished_at = match.number, timezone.now()
    table.to_act = table.move_due_at = table.bell_at = None
    table.save()
    finish_step(lesson.step)
    return matches
