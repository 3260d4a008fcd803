"""Turns one child's estimates into the statuses that a teacher sees. It makes no queries."""

from collections.abc import Sequence
from functools import cache
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from classroom.learning.estimates import (
    ENOUGH_EVIDENCE,
    MISSES_FOR_HELP,
    AskedAbout,
    Estimate,
    Knowledge,
    Status,
)
from geography.atlas import load_atlas
from geography.facts import Skill, parse_fact

SHARE_OF_BORDERS_TO_KNOW = 0.5
RECENT_FACTS, FEWEST_MISSED_FACTS = 10, 3
# `SOUND_LEVEL` is just under the mastery that one right answer from two choices earns.
SOUND_LEVEL, SHARE_SOUND_TO_SUCCEED = 0.4, 0.8


class Standing(NamedTuple):
    """How one child is doing on one state, in one skill."""

    status: Status
    mastery: float
    right: int
    answers: int


NO_STANDING = Standing(Status.TOO_LITTLE_EVIDENCE, 0.0, 0, 0)
_NEVER_ASKED = AskedAbout()


def standings(child: Knowledge, skill: Skill) -> dict[str, Standing]:
    """A standing for each of the fifty states, by code."""
    found = dict.fromkeys(load_atlas(), NO_STANDING)
    estimates = child.of(skill)
    if skill is not Skill.BORDER:
        for each in estimates:
            (code,) = _codes(each.fact)
            found[code] = Standing(each.status, each.mastery, each.right, each.answers)
        return found
    by_state: dict[str, list[tuple[Estimate, float]]] = {code: [] for code in child.asked_about}
    for each in estimates:
        border = each, each.mastery
        for code in _codes(each.fact):
            by_state.setdefault(code, []).append(border)
    for code, borders in by_state.items():
        found[code] = _border_standing(code, borders, child.asked_about.get(code, _NEVER_ASKED))
    return found


def _border_standing(
    code: str, borders: Sequence[tuple[Estimate, float]], asked: AskedAbout
) -> Standing:
    """Judge a state by its borders. Those that the child was never asked do not count against it.

    Answers about a neighbor also cover a shared border, but one such border is too little to go by.
    """
    neighbors = len(load_atlas()[code].neighbors)
    last_right = max((each.right_at for each, _ in borders), default=0.0)
    tried, known, mastery, border_misses = 0, 0, 0.0, 0.0
    evidence = asked.evidence
    for each, its_mastery in borders:
        if each.answers:
            tried, known, mastery = tried + 1, known + each.known, mastery + its_mastery
        if each.answered_at >= last_right:
            border_misses += each.misses
        evidence += each.evidence
    # A wrong pick misses a real border and claims a false one, but is one mistake.
    misses = max(border_misses, asked.misses)
    if neighbors:
        is_known, mastery = known >= SHARE_OF_BORDERS_TO_KNOW * neighbors, mastery / max(tried, 1)
    else:
        # Alaska and Hawaii have only false borders to go by.
        is_known, mastery = asked.rejected >= ENOUGH_EVIDENCE, min(asked.rejected, 1.0)

    is_covered = tried == neighbors and evidence >= ENOUGH_EVIDENCE
    if asked.evidence < ENOUGH_EVIDENCE and not is_covered:
        status = Status.TOO_LITTLE_EVIDENCE
    elif misses >= MISSES_FOR_HELP:
        status = Status.NEEDS_HELP
    elif misses < 1 and is_known:
        status = Status.KNOWN
    else:
        status = Status.LEARNING
    return Standing(status, mastery, asked.right, asked.answers)


def needs_help(child: Knowledge, skill: Skill) -> bool:
    """Whether at least three, and at least half, of the last ten facts tried are still wrong.

    For borders it counts the states asked about, not single borders. Otherwise the boxes that a
    wrong answer got right would hide the mistake.
    """
    if skill is Skill.BORDER:
        asked = (each for each in child.asked_about.values() if each.answers)
        latest = nlargest(RECENT_FACTS, asked, key=attrgetter("answered_at"))
        missed = [each.stands_wrong for each in latest]
    else:
        missed = [each.misses >= ENOUGH_EVIDENCE for each in _recent(child, skill)]
    return sum(missed) >= max(FEWEST_MISSED_FACTS, len(missed) / 2)


def is_succeeding(child: Knowledge, skill: Skill) -> bool:
    """Whether eight of the last ten facts tried were recalled, not repeated from the screen."""
    recent = _recent(child, skill)
    sound = sum(each.misses < ENOUGH_EVIDENCE and each.level >= SOUND_LEVEL for each in recent)
    return sound >= SHARE_SOUND_TO_SUCCEED * len(recent)


def _recent(child: Knowledge, skill: Skill) -> list[Estimate]:
    tried = (each for each in child.of(skill) if each.right_at or each.misses >= ENOUGH_EVIDENCE)
    return nlargest(RECENT_FACTS, tried, key=attrgetter("answered_at"))


def facts_known(child: Knowledge, skill: Skill | None = None) -> int:
    """How many facts the child knows today. It matches the last day of `selectors.progress`."""
    return sum(each.known for each in (child.of(skill) if skill else child.values()))


@cache
def _codes(fact: str) -> tuple[str, ...]:
    return parse_fact(fact)[1]
