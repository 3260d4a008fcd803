"""The short list of wrong answers that is kept for each child and fact."""

from collections.abc import Sequence

from classroom.learning.models import Observation

MOST_KEPT = 5
# The strength of a wrong answer that was typed, or picked twice. A weaker one may be a guess.
FIRM = 2

Mistakes = Sequence[tuple[str, int]]
"""Each wrong answer with its strength, latest first."""


def with_mistake(mistakes: Mistakes, answer: str, observation: Observation) -> Mistakes:
    strength = dict(mistakes).get(answer, 0) + (1 if observation.choices else FIRM)
    others = without(mistakes, answer)
    if len(others) >= MOST_KEPT:
        # Drop the weakest, not the oldest, so that guesses cannot push out what a child believes.
        weakest, _ = min(reversed(others), key=lambda each: each[1])
        others = without(others, weakest)
    return [(answer, strength), *others]


def without(mistakes: Mistakes, answer: str) -> Mistakes:
    return [each for each in mistakes if each[0] != answer]
