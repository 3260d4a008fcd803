"""The few wrong answers kept for one child and one question. Pure."""

from collections.abc import Sequence

from classroom.learning.models import Observation

MOST_KEPT = 5
# Given twice, or typed with nothing on offer. Anything less may be a guess.
FIRM = 2

Mistakes = Sequence[tuple[str, int]]
"""Each wrong answer with its strength, latest first."""


def with_mistake(mistakes: Mistakes, answer: str, observation: Observation) -> Mistakes:
    strength = dict(mistakes).get(answer, 0) + (1 if observation.choices else FIRM)
    others = without(mistakes, answer)
    if len(others) >= MOST_KEPT:
        # A run of guesses must not push out a real belief.
        weakest, _ = min(reversed(others), key=lambda each: each[1])
        others = without(others, weakest)
    return [(answer, strength), *others]


def without(mistakes: Mistakes, answer: str) -> Mistakes:
    return [each for each in mistakes if each[0] != answer]
