"""How a child picks a move in State Capitals, whichever server offers it."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from geography.atlas import load_atlas

CAPITALS = {code: state.capital for code, state in load_atlas().items()}
KNOWS = 0.7
USES_A_WILD = 0.5
CLAIMS_WRONGLY = 0.05

Move = dict[str, str]


class Offer(NamedTuple):
    move: Move
    is_right: bool = False


def choose(offers: Iterable[Offer], dice: Random) -> Move:
    kinds: defaultdict[str, list[Offer]] = defaultdict(list)
    for offer in offers:
        kinds[offer.move["kind"]].append(offer)
    knows = dice.random() < KNOWS

    def best_guess(kind: str) -> Move:
        right = [offer for offer in kinds[kind] if offer.is_right and knows]
        return dice.choice(right or kinds[kind]).move

    if kinds["call"]:
        return best_guess("call")
    sees_a_match = knows and any(offer.is_right for offer in kinds["claim"])
    if sees_a_match or (kinds["claim"] and dice.random() < CLAIMS_WRONGLY):
        return best_guess("claim")
    if kinds["wild"] and dice.random() < USES_A_WILD:
        return best_guess("wild")
    return best_guess("play")
