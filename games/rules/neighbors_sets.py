"""What Build the Country adds on a set of states, whose map is small and may be in pieces."""

from dataclasses import replace

from games.engine.dice import Dice
from games.engine.events import Event
from games.engine.setup import Setup
from games.rules.deck_game import award
from games.rules.neighbors_events import MapCleared, MapFinished
from games.rules.neighbors_table import NeighborsState, on_map
from games.rules.options import plays_a_set, states_in_play
from geography.atlas import load_atlas
from geography.sets import connected_groups

STAND_ALONE_POINTS = 25
BONUS_PER_STATE = 5


def landmarks(setup: Setup, deal: int) -> tuple[str, ...]:
    """An outside neighbor for each piece of a broken set, so that every piece can be built on."""
    if not plays_a_set(setup):
        return ()
    atlas = load_atlas(setup.facts_version)
    groups = connected_groups(states_in_play(setup.options, atlas), atlas)
    if len(groups) == 1:
        return ()
    dice = Dice(setup.seed).fork("landmarks", deal)
    outside = ({n for code in group for n in atlas[code].neighbors} - {*group} for group in groups)
    return tuple(sorted({dice.pick(sorted(codes), index) for index, codes in enumerate(outside)}))


def is_finished(state: NeighborsState) -> bool:
    return plays_a_set(state.setup) and set(_mainland(state.setup)) <= set(on_map(state))


def award_finished_map(state: NeighborsState, events: list[Event]) -> NeighborsState:
    states = _mainland(state.setup)
    points = BONUS_PER_STATE * len(states)
    events.append(MapFinished(state.seat, states, points))
    return award(replace(state, turn_points=state.turn_points + points), points)


def clear_map(state: NeighborsState, events: list[Event]) -> NeighborsState:
    """Begin the next map from the newest state that can be built on."""
    mainland = _mainland(state.setup)
    kept = next(placed for placed in reversed(state.table) if placed.state in mainland)
    events.append(MapCleared(kept.state))
    cleared = (placed.card for placed in state.table if placed is not kept)
    return replace(state, table=(kept,), spent=(*state.spent, *cleared))


def _mainland(setup: Setup) -> tuple[str, ...]:
    atlas = load_atlas(setup.facts_version)
    return tuple(code for code in states_in_play(setup.options, atlas) if atlas[code].neighbors)
