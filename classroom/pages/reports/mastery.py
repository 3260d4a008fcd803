"""Turns the learner model's standings into the levels on a child's or a class's map."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.learning.estimates import Knowledge, Status
from classroom.learning.marks import Tally
from classroom.learning.standings import (
    Standing,
    facts_known,
    is_succeeding,
    needs_help,
    standings,
)
from classroom.pages.reports.levels import Level
from geography.atlas import State, load_atlas
from geography.facts import Skill

SHAKY_MASTERY = 0.35
# A class gets a level for a state once this many children, and this share, have enough evidence.
FEWEST_JUDGED, SHARE_JUDGED = 3, 0.25
SHARE_SHAKY_FOR_WEAK, SHARE_KNOWING_FOR_KNOWN = 1 / 3, 0.7
# A child is behind if they know under this share of the class's median, once that is high enough.
SHARE_OF_TYPICAL, LEAST_TYPICAL = 0.5, 6
# A child with a record this good is not listed as needing help just for missing new states.
GOOD_SHARE, MOST_WEAK_STATES = 0.7, 2

_LEVELS = {
    Status.KNOWN: Level.KNOWN,
    Status.LEARNING: Level.LEARNING,
    Status.NEEDS_HELP: Level.WEAK,
    Status.TOO_LITTLE_EVIDENCE: Level.THIN,
}


class ChildSpot(NamedTuple):
    """One child and one state."""

    state: State
    level: Level
    standing: Standing

    @property
    def answers(self) -> Tally:
        return Tally(self.standing.right, self.standing.answers)

    @property
    def is_shaky(self) -> bool:
        """Missed and not yet mastered. A state is weak for a class if many children are shaky."""
        standing = self.standing
        missed = standing.right < standing.answers and standing.mastery < SHAKY_MASTERY
        return self.level is Level.WEAK or (self.level is Level.LEARNING and missed)

    @property
    def detail(self) -> str:
        return _("%(count)s right") % {"count": self.answers.count} if self.answers else ""


@dataclass(frozen=True)
class ChildSkill:
    """One child and one skill."""

    skill: Skill
    spots: list[ChildSpot]
    answers: Tally
    facts: Tally
    """The facts known, out of the facts answered."""
    needs_help: bool

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many states stand at each level."""
        counted = Counter(spot.level for spot in self.spots)
        return {level: counted[level] for level in Level}

    @property
    def is_started(self) -> bool:
        return self.counts[Level.UNSEEN] < len(self.spots)

    @cached_property
    def shaky(self) -> list[State]:
        """Weakest first."""
        spots = [spot for spot in self.spots if spot.is_shaky]
        spots.sort(key=lambda spot: (spot.level is not Level.WEAK, spot.standing.mastery))
        return [spot.state for spot in spots]


@dataclass(frozen=True)
class ClassSpot:
    """A class and one state."""

    state: State
    level: Level
    knowing: Tally
    """The children who know it, of those with enough evidence."""
    shaky: int

    @cached_property
    def detail(self) -> str:
        return _("known by %(count)s") % {"count": self.knowing.count} if self.knowing else ""


def child_skill(child: Knowledge, skill: Skill, typical: float = 0) -> ChildSkill:
    """`typical` is how many facts the median child of the class knows."""
    atlas = load_atlas()
    spots = [
        ChildSpot(atlas[code], _level(standing), standing)
        for code, standing in standings(child, skill).items()
    ]
    answers = Tally(*child.marks(skill))
    facts = Tally(facts_known(child, skill), sum(each.answers > 0 for each in child.of(skill)))
    weak = sum(spot.level is Level.WEAK for spot in spots)
    has_good_record = answers.fraction >= GOOD_SHARE and weak <= MOST_WEAK_STATES
    is_stuck = not has_good_record and needs_help(child, skill)
    is_behind = (
        typical >= LEAST_TYPICAL
        and facts.right < SHARE_OF_TYPICAL * typical
        and answers.is_enough
        and not is_succeeding(child, skill)
    )
    return ChildSkill(skill, spots, answers, facts, is_stuck or is_behind)


def class_spots(children: Sequence[ChildSkill]) -> list[ClassSpot]:
    return [
        _class_spot(state, [child.spots[index] for child in children])
        for index, state in enumerate(load_atlas().values())
    ]


def _level(standing: Standing) -> Level:
    level = _LEVELS[standing.status]
    return Level.UNSEEN if level is Level.THIN and not standing.answers else level


def _class_spot(state: State, spots: Sequence[ChildSpot]) -> ClassSpot:
    counts = Counter(spot.level for spot in spots)
    judged = len(spots) - counts[Level.THIN] - counts[Level.UNSEEN]
    shaky = sum(spot.is_shaky for spot in spots)
    if counts[Level.UNSEEN] == len(spots):
        level = Level.UNSEEN
    elif judged < max(min(FEWEST_JUDGED, len(spots)), SHARE_JUDGED * len(spots)):
        level = Level.THIN
    elif shaky >= SHARE_SHAKY_FOR_WEAK * judged:
        level = Level.WEAK
    elif counts[Level.KNOWN] >= SHARE_KNOWING_FOR_KNOWN * judged:
        level = Level.KNOWN
    else:
        level = Level.LEARNING
    return ClassSpot(state, level, Tally(counts[Level.KNOWN], judged), shaky)
