# mypy: disable-error-code="import-not-found, import-untyped, no-any-return"
"""Finds a place for every name on a card's map, clear of the state and of each other."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from scipy.ndimage import distance_transform_edt

from geography.mapmaker.sources import Geometry
from geography.shapes import CARD_WINDOW

Array = Any
Measure = Callable[[str], float]

WIDTH, HEIGHT = int(CARD_WINDOW.width), int(CARD_WINDOW.height)
NEIGHBOR_SIZE, CAPITAL_SIZE, STAR_RADIUS = 11.5, 13, 7  # The sizes match cards.css.
GRID_X, GRID_Y = np.meshgrid(np.arange(WIDTH + 1), np.arange(HEIGHT + 1), indexing="ij")
SPOTS = np.column_stack([GRID_X[::2, ::2].ravel(), GRID_Y[::2, ::2].ravel()])
SHORT_FORMS = {
    "Arkansas": "Ark.",
    "Connecticut": "Conn.",
    "Massachusetts": "Mass.",
    "Mississippi": "Miss.",
    "New Jersey": "N. Jersey",
    "North Carolina": "N. Carolina",
    "North Dakota": "N. Dakota",
    "Oklahoma": "Okla.",
    "Pennsylvania": "Penn.",
    "South Carolina": "S. Carolina",
    "South Dakota": "S. Dakota",
    "Tennessee": "Tenn.",
    "West Virginia": "W. Virginia",
}


@dataclass(frozen=True)
class Choice:
    cost: float
    name: str
    lines: tuple[str, ...]
    x: int
    y: int
    angle: int
    half_width: float
    half_height: float


def distance_to(shape: Geometry) -> Array:
    """How far each point of the window is from the shape."""
    inside = shapely.intersects_xy(shape.buffer(0.7), GRID_X, GRID_Y)
    return distance_transform_edt(~inside) if inside.any() else np.full(inside.shape, 99.0)


def neighbor_choices(
    name: str, region: Geometry, border: Geometry, to_state: Array, measure: Measure
) -> list[Choice]:
    """Cheap places lie in the neighbor, near the middle of its border, level and in full."""
    to_region, to_border = distance_to(region), distance_to(border)
    middle = shapely.get_coordinates(border.centroid)[0]
    wordings = [((name,), 0), *((lines, 1) for lines in _two_lines(name))]
    if name in SHORT_FORMS:
        wordings.append(((SHORT_FORMS[name],), 9 if " " in name else 20))
    angles = {_slope(border): 6, -90 if middle[0] < WIDTH / 2 else 90: 8, 0: 0}
    choices = []
    for lines, wording_cost in wordings:
        half = _half_size(lines, NEIGHBOR_SIZE, measure)
        for angle, angle_cost in angles.items():
            spots, xs, ys = _footprints(half, angle, to_border, to_state, 1.5)
            astray = to_region[xs, ys]
            share_astray = (astray > 0).mean(axis=1)
            costs = (
                wording_cost
                + angle_cost
                + 0.7 * np.abs(to_border[xs, ys].min(axis=1) - 3)
                + 0.2 * np.hypot(*(spots - middle).T)
                + 22 * share_astray
                + 90 * np.maximum(share_astray - 0.6, 0)
                + 1.5 * astray.mean(axis=1)
            )
            choices += _cheapest(name, lines, angle, half, spots, costs)
    return choices


def capital_choices(name: str, star: Geometry, to_home: Array, measure: Measure) -> list[Choice]:
    """Cheap places touch the star and stay on their home ground."""
    to_star = np.hypot(GRID_X - star.x, GRID_Y - star.y)
    choices = []
    for lines in [(name,), *_two_lines(name)]:
        half = _half_size(lines, CAPITAL_SIZE, measure)
        spots, xs, ys = _footprints(half, 0, to_star, to_star, STAR_RADIUS)
        costs = (
            2 * len(lines)
            + 3 * (to_star[xs, ys].min(axis=1) - STAR_RADIUS)
            + 0.15 * np.abs(spots - (star.x, star.y)).min(axis=1)
            + 14 * (to_home[xs, ys] > 0).mean(axis=1)
        )
        choices += _cheapest(name, lines, 0, half, spots, costs)
    return choices


def arrange(choices_by_name: list[list[Choice]]) -> tuple[float, list[Choice]]:
    """One choice for each name, none overlapping, by beam search. No fit costs infinity."""
    beam: list[tuple[float, list[Choice]]] = [(0, [])]
    for choices in choices_by_name:
        choices = sorted(choices, key=lambda choice: choice.cost)
        tree = shapely.STRtree([_outline(choice) for choice in choices])
        blocked: dict[Choice, set[int]] = {}
        grown = []
        for cost, placed in beam:
            for other in placed:
                if other not in blocked:
                    blocked[other] = set(tree.query(_outline(other), "intersects").tolist())
            free = set(range(len(choices))).difference(*(blocked[other] for other in placed))
            grown += [(cost + choices[i].cost, [*placed, choices[i]]) for i in _varied(free)]
        beam = sorted(grown, key=lambda entry: entry[0])[:400]
    return beam[0] if beam else (np.inf, [])


def _varied(free: set[int]) -> list[int]:
    """The best few, and a sample of the rest in case the best block a later name."""
    ranked = sorted(free)
    return ranked[:2] + ranked[2:120:9]


def _two_lines(name: str) -> Iterator[tuple[str, ...]]:
    if " " in name:
        yield tuple(name.rsplit(" ", 1))


def _half_size(lines: tuple[str, ...], size: float, measure: Measure) -> tuple[float, float]:
    return max(map(measure, lines)) * size / 2 + 1, len(lines) * size / 2


def _slope(border: Geometry) -> int:
    """The way that a border runs, if it runs aslant."""
    points = shapely.get_coordinates(shapely.segmentize(border, 1))
    dx, dy = np.linalg.eigh(np.cov(points.T))[1][:, -1]
    angle = (round(np.degrees(np.arctan2(dy, dx))) + 90) % 180 - 90
    return angle if 15 < abs(angle) < 75 else 0


def _turned(offsets: Array, angle: int) -> Array:
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    return offsets @ np.array([[cos, sin], [-sin, cos]])


def _footprints(
    half: tuple[float, float], angle: int, to_goal: Array, to_obstacle: Array, gap: float
) -> tuple[Array, Array, Array]:
    """The spots near its goal where a label fits, and the points that it covers at each."""
    across, down = (np.linspace(-h, h, int(h / 2.2) + 2) for h in half)
    offsets = np.rint(_turned(np.array([(x, y) for x in across for y in down]), angle)).astype(int)
    reach = np.abs(offsets).max(axis=0) + 1
    spots = SPOTS[((reach <= SPOTS) & (SPOTS + reach <= (WIDTH, HEIGHT))).all(axis=1)]
    at = tuple(spots.T)
    spots = spots[(to_goal[at] < half[0] + 22) & (to_obstacle[at] > half[1])]
    xs, ys = spots[:, :1] + offsets[:, 0], spots[:, 1:] + offsets[:, 1]
    clear = to_obstacle[xs, ys].min(axis=1) >= gap
    return spots[clear], xs[clear], ys[clear]


def _cheapest(
    name: str,
    lines: tuple[str, ...],
    angle: int,
    half: tuple[float, float],
    spots: Array,
    costs: Array,
) -> list[Choice]:
    return [
        Choice(float(costs[i]), name, lines, int(spots[i, 0]), int(spots[i, 1]), angle, *half)
        for i in np.argsort(costs, kind="stable")[:70]
    ]


def _outline(choice: Choice) -> Geometry:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    half = (choice.half_width + 2.5, choice.half_height + 0.7)
    return shapely.Polygon(_turned(corners * half, choice.angle) + np.array([choice.x, choice.y]))
