"""The cities offered when a player must name a capital."""

from functools import lru_cache

from games.engine.dice import Dice
from games.engine.setup import Seat, Setup
from games.rules.options import plays_a_set, states_in_play
from geography.atlas import load_atlas

CHOICES = 4
FEWER_CHOICES = 2


def capital_choices(setup: Setup, code: str, seat: Seat) -> tuple[str, ...]:
    """The same all game for one state, so that comparing two offers tells nothing."""
    count = FEWER_CHOICES if setup.aids_for(seat).fewer_choices else CHOICES
    in_play = states_in_play(setup.options, load_atlas(setup.facts_version))
    return _choices(setup.seed, setup.facts_version, in_play, code, count, plays_a_set(setup))


@lru_cache(maxsize=1024)
def _choices(
    seed: str,
    facts_version: int,
    in_play: tuple[str, ...],
    code: str,
    count: int,
    only_capitals: bool,
) -> tuple[str, ...]:
    atlas = load_atlas(facts_version)
    state = atlas[code]
    dice = Dice(seed).fork("choices", code)
    # A capital from outside the Focus would be too easy to rule out.
    others = [atlas[other] for other in in_play if other != code]
    near = [other for other in others if other.code in state.neighbors]
    if len(near) < CHOICES - 1:
        others = [other for other in others if other.code not in state.neighbors]
        region = [other for other in others if other.region == state.region]
        farther = dice.shuffled(region if len(region) >= CHOICES else others, "farther")
    else:
        farther = []
    capitals = (other.capital for other in (*dice.shuffled(near, "near"), *farther))
    largest = () if only_capitals else (state.largest_city,)
    cities = list(dict.fromkeys((state.capital, *largest, *capitals)))
    return tuple(dice.shuffled(cities[:count], "order"))
