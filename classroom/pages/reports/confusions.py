"""Wrong ideas that children still hold, in words."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from classroom.learning.mistakes import FIRM
from classroom.learning.selectors import confusions
from classroom.learning.wording import confusion_of, truth_of
from geography.atlas import State, load_atlas
from geography.facts import Skill, parse_fact

# A one-time guess is reported only if this many children made it.
FEWEST_GUESSES = 3


@dataclass(frozen=True)
class MixUp:
    fact: str
    belief: str
    """A clause that completes the sentence "9 think ..."."""
    strengths: Counter[int] = field(default_factory=Counter)

    @property
    def believers(self) -> int:
        return sum(strength >= FIRM for strength in self.strengths.values())

    @property
    def guessers(self) -> int:
        """The children who picked it only once."""
        return len(self.strengths) - self.believers

    @property
    def truth(self) -> str:
        return truth_of(self.fact)


def mix_ups(student_ids: Collection[int], skill: Skill, limit: int | None = None) -> list[MixUp]:
    """Firm beliefs come first. A child counts once, even if two questions show one belief."""
    wrong = confusions(student_ids, skill)
    if skill is Skill.BORDER:
        # Each pair is its own belief, so only the few that are shown need words.
        wrong = sorted(wrong, key=lambda each: _rank(each.strengths))[:limit]
    found: dict[str, MixUp] = {}
    for fact, answer, strengths in wrong:
        if belief := confusion_of(fact, answer):
            found.setdefault(belief, MixUp(fact, belief)).strengths.update(strengths)
    telling = (m for m in found.values() if m.believers or m.guessers >= FEWEST_GUESSES)
    return sorted(telling, key=lambda each: _rank(each.strengths))[:limit]


def _rank(strengths: Mapping[int, int]) -> tuple[int, int]:
    return -sum(each >= FIRM for each in strengths.values()), -sum(strengths.values())


def states_of(facts: Iterable[str]) -> list[State]:
    codes = (code for fact in facts for code in parse_fact(fact)[1])
    return [load_atlas()[code] for code in dict.fromkeys(codes)]
