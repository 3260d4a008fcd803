"""Stars for a child to collect. Forgetting a fact later never takes one away."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.learning.selectors import DayProgress

FACTS = (1, 5, 10, 25, 50, 100, 200, 300)
RIGHT_ANSWERS = (10, 50, 100, 250, 500, 1000, 2500, 5000)
DAYS = (1, 3, 5, 10, 20, 30, 50, 100)


@dataclass(frozen=True)
class Track:
    title: str
    reached: int
    goals: Sequence[int]

    @property
    def earned(self) -> list[int]:
        return [goal for goal in self.goals if goal <= self.reached]

    @property
    def next_goal(self) -> int | None:
        return next((goal for goal in self.goals if goal > self.reached), None)


def milestones(days: Sequence[DayProgress]) -> list[Track]:
    return [
        Track(_("Facts learned"), max((day.learned for day in days), default=0), FACTS),
        Track(_("Right answers"), sum(day.right for day in days), RIGHT_ANSWERS),
        Track(_("Days played"), sum(day.answers > 0 for day in days), DAYS),
    ]
