"""Fitting a game to its players: which states get hints, and how much the bots know.

`recalled` is always the keys of the facts that one child can be expected to recall.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache

from games.bots.recall import matched_share
from games.engine.play import Match
from games.engine.setup import Seat
from games.rules.deck_game import hints_left
from games.rules.options import states_in_play
from geography.atlas import load_atlas
from geography.facts import Skill, border_fact, state_fact

# A child who recalls this share of the deck's facts plays without hints.
ENOUGH_TO_PLAY_UNAIDED = 2 / 3
# How much of a known fact a hint is worth in play, by the skills whose hints fade.
HINT_WORTH = {Skill.CAPITAL: 0.45, Skill.BORDER: 1.0}


def states_to_hint(
    recalled: Collection[str], skill: Skill, states: tuple[str, ...]
) -> tuple[str, ...]:
    """The states that the child does not know yet, or none for a child who knows enough."""
    if _share(recalled, skill, states) >= ENOUGH_TO_PLAY_UNAIDED:
        return ()
    by_state = _facts_by_state(skill, states).items()
    return tuple(
        code for code, facts in by_state if sum(f in recalled for f in facts) < len(facts) / 2
    )


def bot_share(
    match: Match, skill: Skill, children: Mapping[Seat, Collection[str]], count_hints: bool = True
) -> float:
    """The share of facts that a bot should know now, from what each seat's child recalls."""
    states = states_in_play(match.setup.options, load_atlas())
    shares = []
    for seat, recalled in children.items():
        known = _share(recalled, skill, states)
        hinted = len(hints_left(match.state, seat)) / len(states) if count_hints else 0
        shares.append(known + HINT_WORTH.get(skill, 0) * min(hinted, 1 - known))
    return matched_share(shares)


def facts_in_play(skill: Skill, states: tuple[str, ...]) -> set[str]:
    return {fact for facts in _facts_by_state(skill, states).values() for fact in facts}


def _share(recalled: Collection[str], skill: Skill, states: tuple[str, ...]) -> float:
    facts = facts_in_play(skill, states)
    return sum(fact in recalled for fact in facts) / len(facts)


@lru_cache(maxsize=256)
def _facts_by_state(skill: Skill, states: tuple[str, ...]) -> dict[str, list[str]]:
    """A state's borders are those inside the set, or all of them if it is cut off from the set."""
    if skill is not Skill.BORDER:
        return {code: [state_fact(skill, code)] for code in states}
    found = {}
    for code in states:
        neighbors = load_atlas()[code].neighbors
        inside = [other for other in neighbors if other in states]
        found[code] = [border_fact(code, other) for other in inside or neighbors]
    return found
