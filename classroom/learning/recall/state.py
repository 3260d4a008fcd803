"""What the model reads and what it keeps. Times are in seconds."""

from typing import NamedTuple


class Evidence(NamedTuple):
    at: float
    correct: bool
    choices: int = 0
    """How many answers were on offer; 0 when it was typed."""
    weight: float = 1.0
    """1 for a plain answer, less for weak evidence, 0 when the answer was on the screen."""

    @property
    def worth(self) -> float:
        """The weight, less the share of a right answer that a guess would have earned."""
        return self.weight * (1 - guess_rate(self.choices)) if self.correct else self.weight


class Trace(NamedTuple):
    """One learner's history with one fact. Counts are weighted by `Evidence.worth`."""

    seen_at: float
    stability: float
    rights: float = 0.0
    wrongs: float = 0.0
    streak: float = 0.0
    last: float = 0.0
    """The last outcome: 1 if right, -1 if wrong."""
    trend: float = 0.0
    """A running mean of `last`."""
    lapses: float = 0.0
    """Wrong answers after a night or more."""
    longest: float = 0.0
    """The logarithm of the longest wait before a right answer, since the last wrong one."""


class Ability(NamedTuple):
    """How one learner does across facts. A surprise is an outcome less its prediction."""

    first_rights: float = 0.0
    first_tries: float = 0.0
    lesson_surprise: float = 0.0
    lesson_information: float = 0.0
    days_surprise: float = 0.0
    days_information: float = 0.0
    recent_surprise: float = 0.0
    latest_surprise: float = 0.0
    answered_at: float = 0.0


def guess_rate(choices: int) -> float:
    return 1 / choices if choices else 0.0
