"""Whether a side question's answer could be read off the board.

Cards and map pieces say in `data-shows` what they show of their state, such as "shape:OH". The page
sends these with each answer. A false report can only keep a child's own answer from counting.
"""

from collections.abc import Set

from geography.atlas import load_atlas
from geography.facts import Skill, parse_fact, state_fact


def states_on_map(shown: Set[str]) -> set[str]:
    parts = (fact.partition(":") for fact in shown)
    return {code for skill, _, code in parts if skill == Skill.LOCATION and code in load_atlas()}


def is_readable(fact: str, shown: Set[str]) -> bool:
    skill, codes = parse_fact(fact)
    if any(state_fact(skill, code) in shown for code in codes):
        return True
    return skill is Skill.BORDER and states_on_map(shown).issuperset(codes)
