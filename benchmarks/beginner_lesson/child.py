"""The simulated child. These rules were fixed before the first run, and are not to be tuned.

They are model-written assumptions, fitted to no data, and share nothing with the learner model.
The child is the same in every lesson: a hook, a picture or a reward does nothing for it.

Knowing. It knows five capitals, drawn at random, and a tenth of the other facts. It never forgets
    those. Any other fact it either holds or does not.
Learning. When it is told a fact (on a card, in a correction or after a lucky guess), it comes to
    hold it with chance 0.35. When it only glimpses one (in a classmate's move, in a hint, or as one
    of a card's other facts), the chance is 0.1. Seeing a fact that it holds adds nothing.
Forgetting. A held fact is lost at random, with a half-life of one hour at first. A recall at least
    a minute after the fact was last seen adds eight hours, and the first recall on a later day
    then triples the half-life. A fact that is learned again starts with half of its old half-life.
Answering. It gives any answer that it holds. For 15 seconds it can also repeat one that it was
    told, which teaches it nothing. Otherwise it picks a choice at random, or with no choices says
    "I don't know". In a game it claims only what it holds or can read on its cards.
Pace. Each act takes the time in `SECONDS`, give or take half. It never idles.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random

from geography.atlas import load_atlas
from geography.facts import capital_fact

HOUR, DAY = 3600, 86_400
CAPITALS_KNOWN, OTHER_FACTS_KNOWN = 5, 0.1
TOLD, GLIMPSED = 0.35, 0.1
FIRST_HALF_LIFE, ADDED_BY_A_RECALL, LATER_DAY_FACTOR = HOUR, 8 * HOUR, 3
SPACED_SECONDS, ECHO_SECONDS = 60, 15
SECONDS = {
    "card": 12,
    "choice": 6,
    "map": 7,
    "typed": 12,
    "praise": 1.5,
    "correction": 5,
    "move": 8,
    "switch": 2,  # between the table and a side question
    "break": 15,  # between rounds, or between games
}


@dataclass(slots=True)
class _Memory:
    is_held: bool = False
    half_life: float = 0
    held_at: float = 0
    """When it was last found to be held."""
    seen_at: float = -DAY
    told_at: float = -DAY
    strengthened_at: float = 0


class Child:
    """Times are in seconds from the first lesson's start."""

    def __init__(self, seed: str) -> None:
        self.seed, self.luck = seed, Random(seed)
        self.asked: Counter[str] = Counter()
        codes = self.luck.sample(sorted(load_atlas()), CAPITALS_KNOWN)
        self._for_good = {capital_fact(code): code in codes for code in load_atlas()}
        self._memories: dict[str, _Memory] = {}

    def seconds_for(self, act: str) -> float:
        return SECONDS[act] * self.luck.uniform(0.5, 1.5)

    def holds(self, fact: str, now: float) -> bool:
        memory = self._memory(fact)
        if memory.is_held and now > memory.held_at:
            memory.is_held = self.luck.random() < self.chance_of_recall(fact, now)
            memory.held_at = now
        return memory.is_held or self._knows_for_good(fact)

    def chance_of_recall(self, fact: str, at: float) -> float:
        """With no choices and nothing on the screen. Asking this changes nothing."""
        if self._knows_for_good(fact):
            return 1
        memory = self._memory(fact)
        return 0.5 ** ((at - memory.held_at) / memory.half_life) if memory.is_held else 0

    def can_answer(self, fact: str, now: float) -> bool:
        return self.holds(fact, now) or now - self._memory(fact).told_at < ECHO_SECONDS

    def after_question(self, fact: str, now: float, *, is_told: bool = True) -> None:
        """It was asked for the fact, with no hint. `is_told` if the answer is then given."""
        self.asked[fact] += 1
        memory = self._memory(fact)
        if not self.can_answer(fact, now):
            if is_told:
                self.is_told(fact, now)
            return
        if memory.is_held and now - memory.seen_at >= SPACED_SECONDS:
            memory.half_life += ADDED_BY_A_RECALL
            if now - memory.strengthened_at > DAY / 2:
                memory.half_life *= LATER_DAY_FACTOR
            memory.strengthened_at = now
        memory.seen_at = now

    def is_told(self, fact: str, now: float) -> None:
        self._see(fact, now, TOLD)
        self._memory(fact).told_at = now

    def glimpses(self, fact: str, now: float) -> None:
        self._see(fact, now, GLIMPSED)

    def _see(self, fact: str, now: float, chance: float) -> None:
        memory = self._memory(fact)
        if not self.holds(fact, now) and self.luck.random() < chance:
            memory.is_held, memory.held_at, memory.strengthened_at = True, now, now
            memory.half_life = max(FIRST_HALF_LIFE, memory.half_life / 2)
        memory.seen_at = now

    def _knows_for_good(self, fact: str) -> bool:
        if fact not in self._for_good:
            self._for_good[fact] = Random(f"{self.seed}/{fact}").random() < OTHER_FACTS_KNOWN
        return self._for_good[fact]

    def _memory(self, fact: str) -> _Memory:
        return self._memories.setdefault(fact, _Memory())
