"""Record a golden replay: python -m tests.games.golden.add NAME GAME PRESET SEATS [OPTIONS]

OPTIONS is a JSON object laid over the preset. A replay is never recorded twice: if one stops
passing, the change needs a new version of the rules, the facts or the words.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

from games.engine.events import Claimed, Missed
from games.engine.moves import AllowWord, Bell
from games.engine.play import Match
from games.engine.setup import Aids
from games.record import Record, encode_record
from games.registry import GAMES
from tests.games.tables import play_out, start

FOLDER = Path(__file__).parent
BELL_AFTER_MOVES = 240


def result_of(record):
    """The outcome, and a digest of the scores and the evidence after every move."""
    match = Match.start(GAMES[record.setup.game].rules(record.setup.rules_version), record.setup)
    trail = []
    for move in record.moves:
        match = match.play(move)
        trail.append([match.to_act, match.view(None).scores])
        for event in match.recent[-1].events:
            if isinstance(event, Claimed | Missed):
                trail.append([event.seat, event.fact, event.hinted])
            if isinstance(event, Claimed):
                trail.append([event.answer, event.correct, event.choices])
    return {
        "scores": list(match.outcome.scores),
        "places": list(match.outcome.places),
        "ending": match.outcome.ending,
        "turns": match.turn,
        "trail": sha256(json.dumps(trail).encode()).hexdigest(),
    }


def add(name, key, preset, seats, options="{}"):
    aids = (Aids(hints=True, fewer_choices=True), *[Aids()] * (int(seats) - 1))
    options = GAMES[key].preset(preset) | json.loads(options)
    match = start(key, int(seats), name, aids, ("Tumbleweed",), **options)
    moves = []
    while match.to_act is not None:
        if notice := {10: AllowWord("Moon Pie"), BELL_AFTER_MOVES: Bell()}.get(match.number):
            match = match.play(notice)
        else:
            match = next(play_out(match, blunders=0.2))
        moves.append(match.recent[-1].move)
    record = Record(match.setup, tuple(moves))
    with (FOLDER / f"{name}.json").open("x", encoding="utf-8") as file:
        print(json.dumps({"result": result_of(record), "record": encode_record(record)}), file=file)


if __name__ == "__main__":
    if len(sys.argv) not in (5, 6):
        sys.exit(__doc__)
    add(*sys.argv[1:])
