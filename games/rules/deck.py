"""The state deck: fifty states and six wilds."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.dice import Dice
from games.engine.setup import Setup
from games.rules.options import TODAYS_POPULATION, is_on, states_in_play
from geography.atlas import State, load_atlas

STATE_CARDS = 50
WILD_VALUE = 25


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    """Unique in a deal: "OH", "OH-2" for a Focus copy, or a wild's name."""
    state: str = ""
    """Postal code. Empty on a wild, as are `guest` and `name`."""
    guest: str = ""
    """The name of another state's capital."""
    wild: str = ""
    name: str = ""
    blue: int = WILD_VALUE
    """Order of statehood."""
    black: int = WILD_VALUE
    """Rank by size."""
    red: int = WILD_VALUE
    """Rank by population, in 1975 or, with Today's Population, in 2020."""


Cards = tuple[Card, ...]

WILDS: Cards = tuple(
    Card(id=name, wild=name)
    for name in (
        "old-glory",
        "statue-of-liberty",
        "capitol",
        "constitution",
        "liberty-bell",
        "moon-landing",
    )
)


def state_card(state: State, guest: str, *, todays_population: bool = False, copy: int = 1) -> Card:
    return Card(
        id=state.code if copy == 1 else f"{state.code}-{copy}",
        state=state.code,
        guest=guest,
        name=state.name,
        blue=state.statehood_order,
        black=state.area_rank,
        red=state.population_rank_2020 if todays_population else state.population_rank_1975,
    )


def shuffled_deck(setup: Setup, deal: int) -> Cards:
    """The whole deck for one deal, with its guests assigned afresh."""
    atlas = load_atlas(setup.facts_version)
    dice = Dice(setup.seed)
    todays = is_on(TODAYS_POPULATION, setup.options)
    # In one ring no card shows its own capital and no two cards swap.
    ring = dice.shuffled(states_in_play(setup.options, atlas), "guests", deal)
    cards = [
        state_card(atlas[code], atlas[following].capital, todays_population=todays, copy=copy + 1)
        for code, following in zip(ring, (*ring[1:], ring[0]), strict=True)
        for copy in range(STATE_CARDS // len(ring))
    ]
    return tuple(dice.shuffled((*cards, *WILDS), "deck", deal))


def blue_numbers(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(card.blue for card in cards)
