"""Wrong ideas that children still hold, in words."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from classroom.learning.selectors import confusions
from classroom.learning.wording import confusion_of, truth_of
from geography.atlas import State, load_atlas
from geography.facts import Skill, parse_fact


@dataclass(frozen=True)
class MixUp:
    fact: str
    belief: str
    """To follow "9 think"."""
    student_ids: set[int] = field(default_factory=set)

    @property
    def truth(self) -> str:
        return truth_of(self.fact)


def mix_ups(student_ids: Collection[int], skill: Skill, limit: int | None = None) -> list[MixUp]:
    """Commonest first. Two questions can reveal one belief, and it counts each child once."""
    found: dict[str, MixUp] = {}
    for fact, answer, children in confusions(student_ids, skill):
        if belief := confusion_of(fact, answer):
            found.setdefault(belief, MixUp(fact, belief)).student_ids.update(children)
    return sorted(found.values(), key=lambda each: -len(each.student_ids))[:limit]


def states_of(facts: Iterable[str]) -> list[State]:
    codes = (code for fact in facts for code in parse_fact(fact)[1])
    return [load_atlas()[code] for code in dict.fromkeys(codes)]
