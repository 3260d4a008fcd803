"""The figures of `benchmarks/beginner.py`, for one set of defaults."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from statistics import fmean
from unittest import mock

import time_machine

from benchmarks.beginner_lesson.child import DAY, HOUR, Child
from benchmarks.beginner_lesson.lessons import hold_lesson, practice_in_the_week
from benchmarks.beginner_lesson.room import MONDAY, Room
from benchmarks.beginner_lesson.table import GameResult, play_against_bots
from classroom.activities.cards.tables.models import GamePlan
from geography.atlas import load_atlas
from geography.facts import capital_fact
from geography.sets import REGION_KEYS, built_in_sets

NORTHEAST = built_in_sets()["northeast"].states


@dataclass(frozen=True, slots=True)
class OneLesson:
    """The lists have a figure for each game, or for each child."""

    turns_with_a_match: float
    wins: list[float]
    asked_three_times: list[float]
    times_asked: list[float]
    known_before: list[float]
    recalled_next_day: list[float]


def one_lesson(children: int, games: int, seed: str, *, is_old: bool) -> OneLesson:
    results: list[GameResult] = []
    with _room(children, seed, is_old) as room:

        def try_the_bots(plan: GamePlan, now: float) -> None:
            for number in range(games):
                pupil = room.pupils[number % children]
                results.append(play_against_bots(room, pupil, plan, now, f"{seed}/game {number}"))

        before = [_recalled(each.child, NORTHEAST, 0) for each in room.pupils]
        hold_lesson(room, "northeast", 0, try_the_bots)
    asked = [[each.child.asked[capital_fact(code)] for code in NORTHEAST] for each in room.pupils]
    return OneLesson(
        sum(each.turns_with_a_match for each in results) / sum(each.turns for each in results),
        [each.share_of_win for each in results],
        [fmean(count >= 3 for count in counts) for counts in asked],
        [fmean(counts) for counts in asked],
        before,
        [_recalled(each.child, NORTHEAST, DAY + HOUR / 2) for each in room.pupils],
    )


def after_weeks(children: int, weeks: int, seed: str, *, is_old: bool) -> list[float]:
    """How many of the fifty capitals each child recalls on the Monday after."""
    with _room(children, seed, is_old) as room:
        for week, region in enumerate(REGION_KEYS[:weeks]):
            hold_lesson(room, region, week * 7 * DAY)
            practice_in_the_week(room, week * 7 * DAY)
    return [_recalled(each.child, load_atlas(), weeks * 7 * DAY) for each in room.pupils]


@contextmanager
def _room(children: int, seed: str, is_old: bool) -> Iterator[Room]:
    """The product draws its seeds from `secrets`, so that is seeded too."""
    luck = Random(seed)
    with (
        mock.patch("secrets.token_hex", lambda size: luck.randbytes(size).hex()),
        time_machine.travel(MONDAY, tick=False) as clock,
    ):
        yield Room(children, seed, clock, is_old=is_old)


def _recalled(child: Child, states: Iterable[str], at: float) -> float:
    return sum(child.chance_of_recall(capital_fact(code), at) for code in states)
