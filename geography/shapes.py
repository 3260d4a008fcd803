"""Where each state lies on the national map, and how its card's map is lettered.

The outlines are in two static sprites, which a browser fetches once. `MAP_SPRITE` holds a path for
each postal code, `#states` (all fifty) and `#nation` (the outline), all in map coordinates. They
have no paint of their own, so CSS `fill` and `stroke` on the `<use>` color them:

    {% static "geography/map.svg" as sprite %}
    <svg viewBox="{{ view_box }}">                        {# MAP_VIEW_BOX #}
      <use class="state" href="{{ sprite }}#{{ shape.code }}"/>
      <text x="{{ shape.label.x }}" y="{{ shape.label.y }}">{{ shape.code }}</text>
    </svg>

For a map without insets there are `#mainland` (the lower 48), `#AK-true`, `#HI-true` and `#abroad`.
Coordinates are whole numbers, so that no locale writes them with a decimal comma.

`SILHOUETTE_SPRITE` holds, for Ohio, `#OH` (north up, in `CardMap.silhouette`) and the card's two
maps, `#OH-alone` and `#OH-surrounded` (in `CARD_WINDOW`). `geography.mapmaker` makes all of it.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import ceil, floor
from types import MappingProxyType
from typing import Any, NamedTuple

from geography.atlas import DATA_DIR

SHAPES_DIR = DATA_DIR / "shapes"
MAP_SPRITE = "geography/map.svg"
SILHOUETTE_SPRITE = "geography/silhouettes.svg"


class Point(NamedTuple):
    x: int
    y: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        """As an SVG viewBox."""
        return f"{self.x} {self.y} {self.width} {self.height}"


MAP_VIEW_BOX = Box(0, 0, 1020, 612)
"""Holds every state and every callout."""
CALLOUT_WIDTH, CALLOUT_HEIGHT = 74, 44
CARD_WINDOW = Box(0, 0, 188, 150)


@dataclass(frozen=True, slots=True)
class Shape:
    """A state on the national map."""

    code: str
    label: Point
    """A roomy spot inside the state."""
    box: Box
    capital: Point
    callout: Point | None
    """For a state too small to hit, the center of a chip that is clear of land and other chips."""

    @property
    def callout_box(self) -> Box | None:
        if self.callout is None:
            return None
        x, y = self.callout
        return Box(x - CALLOUT_WIDTH // 2, y - CALLOUT_HEIGHT // 2, CALLOUT_WIDTH, CALLOUT_HEIGHT)


@dataclass(frozen=True, slots=True)
class Label:
    name: str
    lines: tuple[str, ...]
    """The name as printed: in one or two lines, and shortened only where it would not fit."""
    center: Point
    angle: int
    """Degrees clockwise."""


@dataclass(frozen=True, slots=True)
class Lettering:
    star: Point
    capital: Label
    around: tuple[Label, ...]
    """The neighboring states, countries and waters."""


@dataclass(frozen=True, slots=True)
class CardMap:
    silhouette: Box
    alone: Lettering
    surrounded: Lettering


@cache
def load_shapes() -> Mapping[str, Shape]:
    """The states of the national map by postal code, in order of name."""
    return MappingProxyType({code: _shape(code, row) for code, row in _read("national").items()})


@cache
def load_true_shapes() -> Mapping[str, Shape]:
    """Alaska and Hawaii where they really lie, far outside `MAP_VIEW_BOX`."""
    rows = _read("national").items()
    return MappingProxyType(
        {code: _shape(code, row["true"]) for code, row in rows if "true" in row}
    )


@cache
def load_card_maps() -> Mapping[str, CardMap]:
    return MappingProxyType(
        {
            code: CardMap(
                Box(0, 0, *row["size"]), _lettering(row["alone"]), _lettering(row["surrounded"])
            )
            for code, row in _read("cards").items()
        }
    )


def _read(name: str) -> Any:
    return json.loads((SHAPES_DIR / f"{name}.json").read_text(encoding="utf-8"))


def _shape(code: str, row: Any) -> Shape:
    x, y, width, height = row["box"]
    return Shape(
        code=code,
        label=Point(*map(round, row["label"])),
        box=Box(floor(x), floor(y), ceil(x + width) - floor(x), ceil(y + height) - floor(y)),
        capital=Point(*map(round, row["capital"])),
        callout=Point(*row["callout"]) if "callout" in row else None,
    )


def _lettering(row: Any) -> Lettering:
    capital, *around = (
        Label(name, tuple(lines), Point(x, y), angle)
        for name, lines, x, y, angle in [row["capital"], *row["around"]]
    )
    return Lettering(Point(*row["star"]), capital, tuple(around))
