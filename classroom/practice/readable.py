"""Whether a side question's answer could be read off the board.

Cards and map pieces say in `data-shows` what they show of their state, such as "shape:OH". The page
sends these with each answer. A false report can only keep a child's own answer from counting.
"""

from geography.atlas import load_atlas
from geography.facts import Skill, parse_fact, state_fact


def states_on_map(shown: str) -> set[str]:
    on_board = set(shown.split())
    return {code for code in load_atlas() if state_fact(Skill.LOCATION, code) in on_board}


def is_readable(fact: str, shown: str) -> bool:
    skill, codes = parse_fact(fact)
    if any(state_fact(skill, code) in shown.split() for code in codes):
        return True
    return skill is Skill.BORDER and states_on_map(shown).issuperset(codes)
