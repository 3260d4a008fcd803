"""The two figures that every report uses: a share with its count, and a level of mastery."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.quizzes.selectors.scores import Score

ENOUGH_ANSWERS = 5
"""Below this, a share is shown as a count alone."""


@dataclass(frozen=True, slots=True)
class Tally:
    right: int = 0
    total: int = 0

    @classmethod
    def of(cls, score: Score) -> "Tally":
        return cls(score.right, score.answered)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.right + other.right, self.total + other.total)

    def __bool__(self) -> bool:
        return self.total > 0

    def __str__(self) -> str:
        if not self.total:
            return "\N{EN DASH}"
        if not self.is_enough:
            return self.count
        return gettext("%(percent)d%% (%(count)s)") % {"percent": self.percent, "count": self.count}

    @property
    def count(self) -> str:
        return gettext("%(part)d of %(whole)d") % {"part": self.right, "whole": self.total}

    @property
    def wrong(self) -> int:
        return self.total - self.right

    @property
    def is_enough(self) -> bool:
        return self.total >= ENOUGH_ANSWERS

    @property
    def percent(self) -> int:
        """Only none is 0, and only all is 100."""
        if self.right in (0, self.total):
            return 100 if self.right else 0
        return min(max((200 * self.right + self.total) // (2 * self.total), 1), 99)


def total(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


class Level(models.TextChoices):
    KNOWN = "known", _("Known")
    LEARNING = "learning", _("Still learning")
    WEAK = "weak", _("Needs work")
    THIN = "thin", _("Too little evidence")
    UNSEEN = "unseen", _("Not asked yet")

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]


_SYMBOLS = dict(zip(Level, ("✓", "~", "✗", "?", ""), strict=True))
