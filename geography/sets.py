"""The built-in sets of states, and what can be worked out about any set."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from math import dist
from types import MappingProxyType

from geography.atlas import Atlas, load_atlas
from geography.shapes import load_shapes, load_true_shapes

ALL = "all"
_REGIONS = {
    "northeast": ("Northeast", "CT DE ME MD MA NH NJ NY PA RI VT"),
    "southeast": ("Southeast", "AL AR FL GA KY LA MS NC SC TN VA WV"),
    "midwest": ("Midwest", "IL IN IA KS MI MN MO NE ND OH SD WI"),
    "southwest": ("Southwest", "AZ NM OK TX"),
    "west": ("West", "AK CA CO HI ID MT NV OR UT WA WY"),
}
REGION_KEYS = tuple(_REGIONS)
"""The five regions of school textbooks, in the usual order of teaching."""

CENSUS_KEYS: Mapping[str, str] = {
    "Northeast": "census-northeast",
    "Midwest": "midwest",
    "South": "census-south",
    "West": "census-west",
}
"""The set for each `State.region`. Only the Midwest is the same for the Census and in textbooks."""


@dataclass(frozen=True, slots=True)
class StateSet:
    key: str
    name: str
    states: tuple[str, ...]
    """Postal codes, in order of the states' names."""


@cache
def built_in_sets() -> Mapping[str, StateSet]:
    """By key: the five regions, then the Census regions that differ from them, then all fifty."""
    atlas = load_atlas()
    sets = [
        StateSet(key, name, in_atlas_order(codes.split()))
        for key, (name, codes) in _REGIONS.items()
    ]
    sets += [
        StateSet(key, f"Census {region}", tuple(c for c in atlas if atlas[c].region == region))
        for region, key in CENSUS_KEYS.items()
        if key not in _REGIONS
    ]
    sets.append(StateSet(ALL, "All 50 states", tuple(atlas)))
    return MappingProxyType({each.key: each for each in sets})


def in_atlas_order(states: Iterable[str]) -> tuple[str, ...]:
    """Each once, in order of name. Raises ValueError for an unknown state."""
    atlas, wanted = load_atlas(), set(states)
    if unknown := wanted - atlas.keys():
        raise ValueError(f"{min(unknown)!r} is not the postal code of a state.")
    return tuple(code for code in atlas if code in wanted)


def filled_out(states: Iterable[str], minimum: int) -> tuple[str, ...]:
    """These states, with their neighbors or else the nearest added until there are enough.

    No states stay none.
    """
    atlas, chosen = load_atlas(), in_atlas_order(states)
    if not 0 < len(chosen) < minimum:
        return chosen
    shapes = {**load_shapes(), **load_true_shapes()}

    def remoteness(code: str) -> tuple[bool, float]:
        apart = set(chosen).isdisjoint(atlas[code].neighbors)
        return apart, min(dist(shapes[code].label, shapes[other].label) for other in chosen)

    nearest = min((code for code in atlas if code not in chosen), key=remoteness)
    return filled_out((*chosen, nearest), minimum)


def connected_groups(states: Iterable[str], atlas: Atlas) -> list[list[str]]:
    """The pieces that these states make on the map. Alaska and Hawaii are in none."""
    unvisited = [code for code in states if atlas[code].neighbors]
    groups = []
    while unvisited:
        group = [unvisited.pop(0)]
        for code in group:
            group += [other for other in atlas[code].neighbors if other in unvisited]
            unvisited = [other for other in unvisited if other not in group]
        groups.append(group)
    return groups
