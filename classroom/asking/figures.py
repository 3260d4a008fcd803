"""Outlines to ask about. They are drawn inline, since a sprite's ids would name the answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from django.utils.translation import gettext as _

from classroom.learning.wording import region_title
from geography.atlas import DATA_DIR, load_atlas
from geography.shapes import MAP_SPRITE, SILHOUETTE_SPRITE, Box, Shape, load_card_maps, load_shapes

SMALL_STATE_SPAN = 60


@dataclass(frozen=True, slots=True)
class Spot:
    """A state on the map, known to the page only by its number from west to east."""

    number: int
    shape: Shape
    outline: str

    @property
    def description(self) -> str:
        return describe(self.shape.code)

    @property
    def is_small(self) -> bool:
        return self.shape.callout is not None or self.shape.box.width < SMALL_STATE_SPAN

    @property
    def is_islands(self) -> bool:
        return self.shape.code == "HI"


@dataclass(frozen=True, slots=True)
class Silhouette:
    box: Box
    outline: str
    description: str


@cache
def map_spots() -> tuple[Spot, ...]:
    shapes = sorted(load_shapes().values(), key=lambda shape: shape.label)
    outlines = _outlines(MAP_SPRITE)
    return tuple(Spot(n, shape, outlines[shape.code]) for n, shape in enumerate(shapes, 1))


def spot_of(code: str) -> Spot:
    return next(spot for spot in map_spots() if spot.shape.code == code)


def silhouette_of(code: str) -> Silhouette:
    box = load_card_maps()[code].silhouette
    return Silhouette(box, _outlines(SILHOUETTE_SPRITE)[code], describe(code))


def describe(code: str) -> str:
    """For a child who cannot see the picture: where the state is, without its name."""
    atlas = load_atlas()
    state = atlas[code]
    around = [*(atlas[other].name for other in state.neighbors), *state.surroundings]
    return _("A state in the %(region)s. Next to it: %(around)s.") % {
        "region": region_title(state.region),
        "around": ", ".join(around),
    }


@cache
def _outlines(sprite: str) -> Mapping[str, str]:
    markup = (DATA_DIR.parent / "static" / sprite).read_text(encoding="utf-8")
    return dict(re.findall(r'<path id="([A-Z]{2})" d="([^"]+)"', markup))
