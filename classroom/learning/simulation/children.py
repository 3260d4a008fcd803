"""What a made-up child knows, and how that grows and fades.

The figures are model-written to look plausible. They are fitted to no real child, and they share
nothing with the learner model, which sees only the answers.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from random import Random

from classroom.learning.models import Observation
from classroom.people.rosters.models import Enrollment
from geography.atlas import load_atlas
from geography.facts import Skill, capital_fact, parse_fact

# The share of children who start out sure that the largest city is the capital.
FOOLED = {"IL": 0.7, "WA": 0.5, "NV": 0.45, "NY": 0.35, "CA": 0.2, "MI": 0.2, "OR": 0.15}
FAMOUS = {"TX", "CA", "FL", "NY", "AK", "HI"}
REGION_EASE = {"Northeast": 1.15, "South": 1.1, "Midwest": 0.8, "West": 0.5}
SKILL_EASE = {Skill.CAPITAL: 0.65, Skill.LOCATION: 1.7, Skill.SHAPE: 1.5, Skill.BORDER: 1.6}
DAY = 86_400


@dataclass(slots=True)
class _Memory:
    strength: float
    half_life_days: float
    seen_at: float | None = None
    was_missed: bool = False


class Child:
    """`talent` is from 0 to 1. `observations` are what they have done, not yet saved."""

    def __init__(self, enrollment: Enrollment, talent: float, seed: str) -> None:
        self.enrollment, self.talent, self.luck = enrollment, talent, Random(seed)
        self.observations: list[Observation] = []
        self._knack = {skill: self.luck.uniform(0.75, 1.25) for skill in Skill}
        self._memories: dict[str, _Memory] = {}
        self._wrong_ideas = {
            capital_fact(code): load_atlas()[code].largest_city
            for code, share in FOOLED.items()
            if self.luck.random() < share * (1.5 - 0.8 * talent)
        }

    def thinking_time(self) -> timedelta:
        return timedelta(seconds=self.luck.uniform(7, 20 - 5 * self.talent))

    def wrong_idea(self, fact: str) -> str | None:
        return self._wrong_ideas.get(fact)

    def recalls(self, fact: str, at: datetime) -> bool:
        return fact not in self._wrong_ideas and self.luck.random() < self._chance(fact, at)

    def learn(self, fact: str, at: datetime, *, missed: bool = False) -> None:
        """The child sees the right answer. Seeing it again on a later day makes it last."""
        memory, chance, now = self._memory(fact), self._chance(fact, at), at.timestamp()
        pace = min((0.05 + 0.85 * self.talent) * self._ease(fact), 0.95)
        if memory.seen_at and now - memory.seen_at > DAY / 2:
            memory.half_life_days *= 1.2 + 2 * pace
        memory.strength = chance + (1 - chance) * pace
        memory.seen_at, memory.was_missed = now, missed
        if fact in self._wrong_ideas and self.luck.random() < pace / 4:
            del self._wrong_ideas[fact]

    def asking_order(self, fact: str, at: datetime) -> float:
        """A sort key: the fact unseen for longest comes first, and a missed one sooner."""
        memory = self._memory(fact)
        waited = at.timestamp() - memory.seen_at if memory.seen_at else 7 * DAY
        return -waited * (4 if memory.was_missed else 1) * self.luck.uniform(0.5, 1)

    def _chance(self, fact: str, at: datetime) -> float:
        memory = self._memory(fact)
        days = max(at.timestamp() - memory.seen_at, 0) / DAY if memory.seen_at else 0
        return float(memory.strength * 0.5 ** (days / memory.half_life_days))

    def _memory(self, fact: str) -> _Memory:
        if fact not in self._memories:
            known = self.luck.random() < (0.08 + 0.3 * self.talent) * self._ease(fact)
            half_life = 200 if known else 8 + 30 * self.talent
            self._memories[fact] = _Memory(0.95 if known else 0.05, half_life)
        return self._memories[fact]

    def _ease(self, fact: str) -> float:
        skill, ease = _ease_for_anyone(fact)
        return ease * self._knack[skill]


@cache
def _ease_for_anyone(fact: str) -> tuple[Skill, float]:
    skill, codes = parse_fact(fact)
    state = load_atlas()[codes[0]]
    ease = REGION_EASE[state.region] * SKILL_EASE.get(skill, 1)
    if state.capital == state.largest_city if skill is Skill.CAPITAL else state.code in FAMOUS:
        ease *= 1.6
    return skill, ease
