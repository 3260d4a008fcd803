"""Mastery: how well a child has proved that they know a fact. This is what teachers see.

The chance of recall jumps when an answer has just been on the screen, and mastery does not. It
fades by whole days (numbered as `date.toordinal` does), so it stays steady through a lesson.
"""

from typing import NamedTuple

from classroom.learning.recall.forgetting import DAY, days_until, retention, spacing_weight
from classroom.learning.recall.parameters import Forgetting
from classroom.learning.recall.state import Evidence, Trace

KNOWN_MASTERY = 0.7
# A right typed answer closes `GAIN` of the gap to full mastery. A miss removes `LOSS` of mastery.
GAIN, LOSS = 0.85, 0.8
LONGEST_KNOWN_DAYS = 365
REVIEW_AT_RETENTION = 0.9
SECONDS_TO_RETRY, SECONDS_TO_CONFIRM = 45.0, 240.0


class Proof(NamedTuple):
    evidence: float = 0.0
    misses: float = 0.0
    """The weight of wrong answers since the last right one."""
    level: float = 0.0
    """Mastery, from 0 to 1, on `proved_day`."""
    proved_day: int = 0
    stability: float = 1.0
    fades_day: int = 0
    """The first day on which the fact no longer counts as known."""
    due_at: float = 0.0
    answered_at: float = 0.0
    right_at: float = 0.0


def mastery(level: float, stability: float, days: int, fit: Forgetting) -> float:
    return level * retention(stability, max(days, 0), fit)


def next_proof(
    proof: Proof, before: Trace | None, after: Trace, evidence: Evidence, day: int, fit: Forgetting
) -> Proof:
    if not evidence.weight:
        return proof if before else proof._replace(due_at=evidence.at + SECONDS_TO_RETRY)
    level = mastery(proof.level, proof.stability, day - proof.proved_day, fit)
    worth = evidence.worth
    if evidence.correct:
        if before:
            worth *= spacing_weight(evidence.at - before.seen_at)
        level += (1 - level) * GAIN * worth
    else:
        level *= 1 - LOSS * worth

    fades_day = 0
    wait = SECONDS_TO_CONFIRM if evidence.correct else SECONDS_TO_RETRY
    if level >= KNOWN_MASTERY:
        lasts = min(days_until(KNOWN_MASTERY / level, after.stability, fit), LONGEST_KNOWN_DAYS)
        fades_day = day + int(lasts) + 1
        review = min(days_until(REVIEW_AT_RETENTION, after.stability, fit), lasts)
        wait = max(review, 0.5) * DAY
    return Proof(
        evidence=proof.evidence + worth,
        misses=0.0 if evidence.correct else proof.misses + worth,
        level=level,
        proved_day=day,
        stability=after.stability,
        fades_day=fades_day,
        due_at=evidence.at + wait,
        answered_at=evidence.at,
        right_at=evidence.at if evidence.correct else proof.right_at,
    )
