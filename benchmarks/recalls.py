"""Recalls per child per minute in a simulated lesson, with and without side questions.

    python benchmarks/recalls.py [--game capitals] [--move 8] [--question 6] [--switch 2]

28 children play for 15 minutes at tables of four under the Lesson preset, in virtual time. Moves
come from the real engine, with bots of mixed levels standing in for the children. Side questions
come from the real picker and are marked and recorded as in a lesson, in a throwaway database.

A recall is a side question answered, or a claim whose answer was not on the screen, right or
wrong. The pace is an assumption and not a measurement of children:

- A move takes `--move` seconds, and reading and answering a side question `--question` seconds.
  Each varies evenly by half either way. Feedback then stays as long as it does in the product.
- Every switch between the game and the questions loses `--switch` seconds.
- A question that the turn interrupts is started again from nothing.
- Children work on side questions for the share `--attention` of their waits, and watch the rest.
- A table that finishes waits 30 seconds for a new game.

Exits with 1 if a game gives fewer than 4 recalls.
"""

import argparse
import os
import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

import django
import time_machine

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.events import Claimed
from games.engine.options import Preset
from games.engine.play import Match
from games.registry import GAMES, Game

CHILDREN, TABLE_SIZE, MINUTES = 28, 4, 15
LESSON_SECONDS = MINUTES * 60
REMATCH_SECONDS = 30
TARGET = 4
CHANCE_RIGHT = 0.7
LEVELS = (Level.ROOKIE, Level.REGULAR, Level.REGULAR, Level.EXPERT)
START = datetime(2030, 1, 7, 9, tzinfo=UTC)


@dataclass(frozen=True)
class Move:
    seat: int
    start: float
    end: float
    recalls: int


def vary(seconds: float, dice: random.Random) -> float:
    return seconds * dice.uniform(0.5, 1.5)


def play_table(game: Game, pace: argparse.Namespace, switch: float, seed: str) -> list[Move]:
    """A lesson's moves at one table. Each turn starts `switch` seconds late."""
    dice, now, moves = random.Random(seed), 0.0, []
    while now < LESSON_SECONDS:
        setup = game.new_setup(TABLE_SIZE, f"{seed}/{len(moves)}", game.preset(Preset.LESSON))
        match, last_seat = Match.start(game.rules(), setup), None
        while (seat := match.to_act) is not None and now < LESSON_SECONDS:
            match = match.play(choose_move(match, LEVELS[seat]))
            end = now + vary(pace.move, dice) + (switch if seat != last_seat else 0)
            recalls = sum(isinstance(e, Claimed) and not e.hinted for e in match.recent[-1].events)
            moves.append(Move(seat, now, end, recalls if end <= LESSON_SECONDS else 0))
            now, last_seat = end, seat
        now += REMATCH_SECONDS
    return moves


def waits(moves: list[Move], seat: int) -> Iterator[tuple[float, float]]:
    free_at = 0.0
    for move in moves:
        if move.seat == seat:
            yield free_at, move.start
            free_at = move.end
    yield free_at, LESSON_SECONDS


def side_answers(moves: list[Move], seat: int, pace: argparse.Namespace, seed: str) -> int:
    """Answer as a new child through the product's own service, and count what it stored."""
    from django.http import QueryDict

    from classroom.activities.practice.models import Drill
    from classroom.activities.practice.pacing import RIGHT_MS, WRONG_MS
    from classroom.activities.practice.services import answer, open_drill
    from classroom.activities.practice.topics import Topic
    from classroom.people.rosters.models import Enrollment, SchoolClass, Student

    child = Enrollment.objects.create(
        student=Student.objects.create(first_name="Child"),
        school_class=SchoolClass.objects.create(name="Simulated"),
    )
    Drill.objects.create(student=child.student, source="side", seed=seed)
    dice, topic, count = random.Random(seed), Topic.of(), 0
    with time_machine.travel(START, tick=False) as clock:
        drill = open_drill(child, "side", topic)
        for start, end in waits(moves, seat):
            if dice.random() >= pace.attention:
                continue
            now = start + pace.switch
            while (now := now + vary(pace.question, dice)) <= end:
                clock.move_to(START + timedelta(seconds=now))
                question, right = drill.question, dice.random() < CHANCE_RIGHT
                option = dice.choice(
                    [o for o in question.options if (o in question.answers) == right]
                )
                posted = QueryDict(urlencode({"asked": drill.key, "answer": option}))
                drill, answered = answer(child, "side", topic, posted)
                count += answered is not None
                now += (RIGHT_MS if right else WRONG_MS) / 1000
    return count


def measure(game: Game, pace: argparse.Namespace) -> float:
    alone, claims, totals = 0, 0, []
    for table in range(CHILDREN // TABLE_SIZE):
        seed = f"{pace.seed}/{table}"
        alone += sum(move.recalls for move in play_table(game, pace, 0, seed))
        moves = play_table(game, pace, pace.switch, seed)
        for seat in range(TABLE_SIZE):
            own = sum(move.recalls for move in moves if move.seat == seat)
            claims += own
            totals.append(own + side_answers(moves, seat, pace, f"{seed}/{seat}"))
    rate = sum(totals) / CHILDREN / MINUTES
    print(
        f"{game.key:<14}{alone / CHILDREN / MINUTES:>11.2f}{rate:>11.2f}"
        f"{claims / CHILDREN / MINUTES:>11.2f}{min(totals) / MINUTES:>14.2f}",
        flush=True,
    )
    return rate


def set_up_django(data_dir: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "classroom.config.settings"
    os.environ["STATESIDE_DATA_DIR"] = data_dir
    from django.conf import settings
    from django.core.management import call_command

    settings.DATABASES["default"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
    django.setup()
    call_command("migrate", verbosity=0)


def main() -> None:
    parser = argparse.ArgumentParser(description="Count recalls in a simulated lesson.")
    parser.add_argument("--game", choices=GAMES, action="append", help="default: every game")
    parser.add_argument("--move", type=float, default=8, help="seconds for a move")
    parser.add_argument("--question", type=float, default=6, help="seconds for a side question")
    parser.add_argument("--switch", type=float, default=2, help="seconds lost on each switch")
    parser.add_argument("--attention", type=float, default=1, help="share of waits used")
    parser.add_argument("--seed", default="1")
    pace = parser.parse_args()
    if not (pace.move >= 1 and pace.question >= 1 and pace.switch >= 0):
        parser.error("--move and --question must be at least 1, and --switch at least 0")
    if not 0 <= pace.attention <= 1:
        parser.error("--attention must be from 0 to 1")
    print(
        f"{CHILDREN} children, {MINUTES} minutes; {pace.move:g} s a move, "
        f"{pace.question:g} s a side question plus feedback ({CHANCE_RIGHT:.0%} right), "
        f"{pace.switch:g} s a switch, "
        f"{pace.attention:.0%} of waits used.\nRecalls per child per minute:\n"
        f"{'Game':<14}{'Game alone':>11}{'With side':>11}{'Of it game':>11}{'Lowest child':>14}"
    )
    with tempfile.TemporaryDirectory() as data_dir:
        set_up_django(data_dir)
        missed = [key for key in pace.game or GAMES if measure(GAMES[key], pace) < TARGET]
    if missed:
        sys.exit(f"Under {TARGET} recalls a minute: " + ", ".join(missed))


if __name__ == "__main__":
    main()
