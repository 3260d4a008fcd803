"""The model's estimates for one child, as `selectors.knowledge` returns them."""

import json
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from functools import cache, cached_property
from typing import Any, NamedTuple

from classroom.learning.recall.chance import chance_of_recall
from classroom.learning.recall.parameters import shipped
from classroom.learning.recall.proof import mastery
from classroom.learning.recall.state import Ability, Trace
from geography.atlas import load_atlas
from geography.facts import Skill, parse_fact

# Just under the weight of one right answer from four choices, so that such an answer is enough.
ENOUGH_EVIDENCE = 0.7
# One wrong answer weighs 1, and may be only a slip.
MISSES_FOR_HELP = 1.5


class Status(StrEnum):
    TOO_LITTLE_EVIDENCE = "too-little-evidence"
    NEEDS_HELP = "needs-help"
    LEARNING = "learning"
    KNOWN = "known"


class Moment(NamedTuple):
    """What all of a child's estimates share: their time, and the child's ability in each skill."""

    now: float
    today: int
    abilities: Mapping[str, Ability]


class Estimate(NamedTuple):
    """What one child knows of one fact. The fields after `evidence` are internal to the model."""

    fact: str
    skill: str
    answers: int
    """Leaves out hinted answers and missed matches. For a border, it counts each box."""
    right: int
    evidence: float
    """The answers' total weight. A typed one is 1; a guessable, hinted or just-seen one is less."""
    misses: float
    level: float
    proved_day: int
    stability: float
    fades_day: int
    due_at: float
    answered_at: float
    right_at: float
    seen_at: float
    trace: str
    moment: Moment

    @property
    def recall(self) -> float:
        """The chance of recall now. It jumps when an answer is shown, so teachers see `mastery`."""
        ability = self.moment.abilities.get(self.skill, Ability())
        return chance_of_recall(Trace(*json.loads(self.trace)), ability, self.moment.now, shipped())

    @property
    def mastery(self) -> float:
        """From 0 to 1. It changes only with an answer or at midnight."""
        days = self.moment.today - self.proved_day
        return mastery(self.level, self.stability, days, shipped().forgetting)

    @property
    def due(self) -> bool:
        """Whether it is time to review."""
        return self.due_at <= self.moment.now

    @property
    def known(self) -> bool:
        return self.moment.today < self.fades_day

    @property
    def status(self) -> Status:
        if self.known:
            return Status.KNOWN
        if self.evidence < ENOUGH_EVIDENCE:
            return Status.TOO_LITTLE_EVIDENCE
        return Status.NEEDS_HELP if self.misses >= MISSES_FOR_HELP else Status.LEARNING


class AskedAbout(NamedTuple):
    """One child's totals for the border questions about one state. `borders.py` updates them."""

    evidence: float = 0.0
    answers: int = 0
    """One for each question, however many boxes it had."""
    right: int = 0
    answered_at: float = 0.0
    stands_wrong: bool = False
    """The latest of those answers was wrong."""
    # The rest is about states that do not touch this one.
    misses: float = 0.0
    """Questions missed since the last right answer about this state."""
    missed_at: float = 0.0
    rejected: float = 0.0
    """The weight of right answers since the last miss."""
    mistakes: Sequence[tuple[str, int]] = ()


class Knowledge(dict[str, Estimate]):
    """One child's estimates, by fact. A false border, or a fact never seen, is absent."""

    def __init__(self, borders: Mapping[str, Sequence[Any]]) -> None:
        self._borders = borders

    @cached_property
    def asked_about(self) -> dict[str, AskedAbout]:
        return {code: AskedAbout(*fields) for code, fields in self._borders.items()}

    def of(self, skill: Skill) -> list[Estimate]:
        name = skill.value
        return [each for each in self.values() if each.skill == name]

    def marks(self, skill: Skill) -> tuple[int, int]:
        """The number of right answers in this skill, and the number of all answers."""
        rows: Collection[Estimate | AskedAbout]
        rows = self.asked_about.values() if skill is Skill.BORDER else self.of(skill)
        return sum(row.right for row in rows), sum(row.answers for row in rows)


@cache
def is_learnable(fact: str) -> bool:
    """False for a border between states that do not touch."""
    skill, codes = parse_fact(fact)
    return skill is not Skill.BORDER or codes[1] in load_atlas()[codes[0]].neighbors
