"""Whether a side question's answer could be read off the board.

Each card, map piece, story line and correction lists the facts that it displays in `data-shows`,
such as "shape:OH". The page posts these with each answer. We can trust them, because a false list
only affects whether that child's own answer counts.
"""

from collections.abc import Set

from geography.atlas import load_atlas
from geography.facts import Skill, parse_fact, state_fact


def states_on_map(shown: Set[str]) -> set[str]:
    parts = (fact.partition(":") for fact in shown)
    return {code for skill, _, code in parts if skill == Skill.LOCATION and code in load_atlas()}


def is_readable(fact: str, shown: Set[str]) -> bool:
    skill, codes = parse_fact(fact)
    if fact in shown or any(state_fact(skill, code) in shown for code in codes):
        return True
    return skill is Skill.BORDER and states_on_map(shown).issuperset(codes)
