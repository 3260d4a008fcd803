"""Work out each child's own result from the stored moves. Until now a result was the seat's."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db import migrations

from games.engine.codec import NOTICES, decode_move, decode_setup
from games.engine.errors import GameError
from games.engine.play import Match
from games.registry import GAMES

LOWEST_WINS = "made-in-the-usa"


def add_results(apps: Any, schema_editor: Any) -> None:
    tables, stored_moves = (apps.get_model("tables", name) for name in ("Table", "StoredMove"))
    for table in tables.objects.iterator():
        seats, moves = list(table.seats.order_by("index")), list(table.moves.order_by("number"))
        for seat in seats:
            turns = [move for move in moves if move.seat_index == seat.index]
            _name_timeouts(stored_moves, table, seat, turns)
            seat.held_since = _held_since(seat, turns)
        results = {
            child: table.results.model(table=table, enrollment_id=child, score=score)
            for child, score in _scores(table, seats, moves).items()
        }
        if table.finished_at:
            if moves and moves[-1].data["kind"] == "halt":
                table.stopped_by = moves[-1].maker
                table.save(update_fields=["stopped_by"])
            _settle(table, seats, moves, results)
        table.results.model.objects.bulk_create(results.values())
        table.seats.model.objects.bulk_update(seats, ["held_since", "earned", "place"])


def _name_timeouts(stored_moves: Any, table: Any, seat: Any, turns: list[Any]) -> None:
    """A timer's move named no child. One that could be either of two children's stays so."""
    own = [move for move in turns if move.maker == "player"]
    for move in (move for move in turns if move.maker == "timer"):
        before = next((each for each in own[::-1] if each.number < move.number), None)
        after = next((each for each in own if each.number > move.number), None)
        later = after.enrollment_id if after else seat.enrollment_id
        elsewhere = stored_moves.objects.filter(
            enrollment=later, maker="player", table__step=table.step_id
        ).exclude(table=table)
        # Ids give the order of moves across tables.
        if until := after or (table.finished_at and table.moves.last()):
            elsewhere = elsewhere.filter(pk__lt=until.pk)
        if before and before.enrollment_id == later:
            move.enrollment_id = later
        elif later and (away := elsewhere.filter(pk__gt=move.pk).first()):
            # The later holder was still at another table. After a swap, its seat has the other.
            swapped = away.table.seats.get(index=away.seat_index)
            move.enrollment_id = (before or swapped).enrollment_id
        elif not before and not elsewhere.filter(made_at__gt=table.started_at).exists():
            move.enrollment_id = later
        move.save(update_fields=["enrollment"])


def _held_since(seat: Any, turns: list[Any]) -> int:
    since = 0
    for move in turns:
        if move.enrollment_id and move.enrollment_id == seat.enrollment_id:
            break
        if move.maker != "bot" or not seat.is_bot:
            since = move.number
    return since


def _scores(table: Any, seats: list[Any], moves: list[Any]) -> dict[int, int]:
    """By enrollment. Points belong to whoever made the seat's latest move."""
    holders = {seat.enrollment_id: seat.score for seat in seats if seat.enrollment_id}
    if all(_is_holders(move, seats) for move in moves if move.seat_index is not None):
        return holders
    scores = Counter(dict.fromkeys([*holders, *(move.enrollment_id for move in moves)], 0))
    earners = {seat.index: seat.enrollment_id for seat in seats}
    try:
        for move, gains in zip(moves, _gains(table, moves), strict=True):
            earns = move.maker != "timer" or table.game == LOWEST_WINS
            earners[move.seat_index] = move.enrollment_id if earns else None
            for index, points in enumerate(gains):
                scores[earners[index]] = max(0, scores[earners[index]] + points)
    except GameError:
        # One damaged game must not stop the upgrade.
        return holders
    return {child: score for child, score in scores.items() if child}


def _is_holders(move: Any, seats: list[Any]) -> bool:
    holder = seats[move.seat_index].enrollment_id
    return bool(move.enrollment_id == holder and (move.maker == "player" or holder is None))


def _gains(table: Any, moves: list[Any]) -> Iterator[list[int]]:
    """For each move, what it added to each seat."""
    setup = decode_setup(table.setup)
    match = Match.start(GAMES[setup.game].rules(setup.rules_version), setup)
    before = match.view(None).scores
    for move in moves:
        match = match.play(decode_move((*match.rules.moves, *NOTICES), move.data))
        after = match.view(None).scores
        yield [new - old for old, new in zip(before, after, strict=True)]
        before = after


def _settle(table: Any, seats: list[Any], moves: list[Any], results: dict[int, Any]) -> None:
    turns = {(move.seat_index, move.enrollment_id) for move in moves}
    movers = {move.enrollment_id for move in moves if move.maker == "player"}
    for seat in seats:
        if seat.is_bot and all(child != seat.enrollment_id for _index, child in turns):
            results.pop(seat.enrollment_id, None)
        elif seat.enrollment_id:
            seat.earned = results[seat.enrollment_id].score
    points = [seat.score if seat.earned is None else seat.earned for seat in seats]
    for result in results.values():
        result.is_partial = True
    for seat, own in zip(seats, points, strict=True):
        result = results.get(seat.enrollment_id)
        if table.stopped_by in ("player", "clock") or not any(points):
            seat.place = None
        elif table.game != LOWEST_WINS:
            seat.place = 1 + sum(other > own for other in points)
        elif result and (own != seat.score or seat.enrollment_id not in movers):
            seat.place = None
        if result:
            result.place = seat.place
            result.is_partial = any(
                (index == seat.index) != (child == seat.enrollment_id) for index, child in turns
            )


class Migration(migrations.Migration):
    # Apart from the new columns: PostgreSQL cannot index rows whose checks are still deferred.
    dependencies = [("tables", "0006_results")]

    operations = [migrations.RunPython(add_results, migrations.RunPython.noop)]
