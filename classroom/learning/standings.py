"""From one child's estimates to what a teacher sees. Pure."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from classroom.learning.estimates import (
    ENOUGH_EVIDENCE,
    MISSES_FOR_HELP,
    Estimate,
    Knowledge,
    Status,
    is_learnable,
)
from geography.atlas import load_atlas
from geography.facts import Skill, parse_fact

SHARE_OF_BORDERS_TO_KNOW = 0.75
RECENT_FACTS, FEWEST_MISSED_FACTS = 10, 3


class Standing(NamedTuple):
    """One child, one skill and one state."""

    status: Status
    mastery: float
    right: int
    answers: int


NO_STANDING = Standing(Status.TOO_LITTLE_EVIDENCE, 0.0, 0, 0)


def standings(child: Knowledge, skill: Skill) -> dict[str, Standing]:
    """A standing for each of the fifty states, by code."""
    found = dict.fromkeys(load_atlas(), NO_STANDING)
    estimates = [each for each in child.values() if each.skill == skill]
    if skill is not Skill.BORDER:
        for each in estimates:
            (code,) = _codes(each.fact)
            found[code] = Standing(each.status, each.mastery, each.right, each.answers)
        return found
    by_state = defaultdict(list)
    for each in estimates:
        for code in _codes(each.fact):
            by_state[code].append(each)
    return found | {code: _border_standing(code, pairs) for code, pairs in by_state.items()}


def _border_standing(code: str, pairs: Sequence[Estimate]) -> Standing:
    """A false pair counts against a state until the next right answer about that state.

    The child may never be asked about that pair again, so it cannot wait for its own.
    """
    last_right = max(each.right_at for each in pairs)
    misses = sum(each.misses for each in pairs if each.answered_at >= last_right)
    neighbors = len(load_atlas()[code].neighbors)
    # Alaska and Hawaii have only false pairs to go by.
    to_know = [each for each in pairs if is_learnable(each.fact) or not neighbors]
    count = neighbors or len(to_know)
    if sum(each.evidence for each in pairs) < ENOUGH_EVIDENCE:
        status = Status.TOO_LITTLE_EVIDENCE
    elif misses >= MISSES_FOR_HELP:
        status = Status.NEEDS_HELP
    elif misses < 1 and sum(each.known for each in to_know) >= SHARE_OF_BORDERS_TO_KNOW * count:
        status = Status.KNOWN
    else:
        status = Status.LEARNING
    return Standing(
        status,
        sum(each.mastery for each in to_know) / (count + misses),
        sum(each.right for each in pairs),
        sum(each.answers for each in pairs),
    )


def needs_help(child: Knowledge, skill: Skill) -> bool:
    """Whether at least three, and at least half, of the last ten facts tried stand missed."""
    tried = (
        each
        for each in child.values()
        if each.skill == skill and (each.right_at or each.misses >= ENOUGH_EVIDENCE)
    )
    recent = nlargest(RECENT_FACTS, tried, key=attrgetter("answered_at"))
    missed = sum(each.misses >= ENOUGH_EVIDENCE for each in recent)
    return missed >= max(FEWEST_MISSED_FACTS, len(recent) / 2)


def facts_known(child: Knowledge, skill: Skill | None = None) -> int:
    """Today's point on the chart that `selectors.progress` gives."""
    return sum(
        each.known and is_learnable(each.fact)
        for each in child.values()
        if skill is None or each.skill == skill
    )


@cache
def _codes(fact: str) -> tuple[str, ...]:
    return parse_fact(fact)[1]
