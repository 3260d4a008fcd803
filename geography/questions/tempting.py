"""Wrong answers, the most tempting first. Each list may repeat itself or hold the right answer."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from math import dist, log

from geography.atlas import load_atlas
from geography.shapes import load_card_maps, load_shapes, load_true_shapes

# Model-written groups of outlines that are easy to mix up.
LOOK_ALIKES = (
    "CO WY NM ND", "KS ND SD NE", "VT NH DE IN", "AL MS IN GA", "AZ NM UT NV", "IA AR MO OH",
    "WA OR PA CT", "KY VA TN NC", "IL IN NJ NH", "GA SC MO AR", "MT NE OK WA", "MN WI ME MI",
    "MD WV MA NY", "CA NV ID FL", "LA FL MS TX", "RI CT DE", "AK HI MI TX",
)  # fmt: skip


def shuffled(items: Iterable[str], seed: str) -> list[str]:
    """The same order for the same seed in every version of Python."""
    return sorted(items, key=lambda item: sha256(f"{seed}\x1f{item}".encode()).digest())


def nearby_states(code: str, seed: str) -> list[str]:
    """Its neighbors, then all the others by distance."""
    return [*shuffled(load_atlas()[code].neighbors, seed), *_by_distance(code)]


def cities(code: str, seed: str) -> list[str]:
    atlas = load_atlas()
    return [atlas[code].largest_city, *(atlas[near].capital for near in nearby_states(code, seed))]


def homes_for_capital(code: str, seed: str) -> list[str]:
    """Charleston is also South Carolina's largest city, and Columbia sounds like Columbus."""
    atlas = load_atlas()
    start = atlas[code].capital[:5]
    alike = [c for c, s in atlas.items() if start in (s.capital[:5], s.largest_city[:5])]
    return [*alike, *nearby_states(code, seed)]


def similar_shapes(code: str, seed: str) -> list[str]:
    def slimness(state: str) -> float:
        box = load_card_maps()[state].silhouette
        return log(box.width / box.height)

    alike = {other for group in LOOK_ALIKES if code in group.split() for other in group.split()}
    by_proportion = sorted(load_atlas(), key=lambda other: abs(slimness(other) - slimness(code)))
    return [*shuffled(alike, seed), *by_proportion]


def similar_codes(code: str, seed: str) -> list[str]:
    """Real codes that could be made from the state's name, as MI, MS and MO from Missouri."""
    name = load_atlas()[code].name.upper()

    def likeness(other: str) -> tuple[bool, int]:
        return other[0] == name[0], sum(letter in name for letter in other)

    return sorted(shuffled(load_atlas(), seed), key=likeness, reverse=True)


def near_non_neighbors(code: str, seed: str) -> list[str]:
    """Never a state that it meets in a lake, which is neither fairly right nor fairly wrong."""
    state = load_atlas()[code]
    touching = {code, *state.neighbors, *state.water_neighbors}
    apart = [other for other in _by_distance(code) if other not in touching]
    return [*shuffled(apart[:6], seed), *apart[6:]]


@cache
def _by_distance(code: str) -> tuple[str, ...]:
    shapes = {**load_shapes(), **load_true_shapes()}
    return tuple(sorted(shapes, key=lambda other: dist(shapes[code].label, shapes[other].label)))
