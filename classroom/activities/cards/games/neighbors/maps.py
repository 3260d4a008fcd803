"""The map of Build the Country: the part of the nation that it shows, and the states laid on it."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

from django.conf import settings

from classroom.activities.cards.tables.boards.templates import render_part
from geography.atlas import load_atlas
from geography.shapes import MAP_VIEW_BOX, Box, Point, Shape, load_shapes

COLORS = 6
# Sizes are in map units.
MARGIN = 8
NATIONAL_TYPE, LARGEST_TYPE_ON_A_SET = 17, 22
# A letter's width, as a share of the type's size.
LETTER_WIDTH = 0.68
# The room for the map on a laptop is about this many times as wide as it is high.
PROPORTIONS = 1.35
# With type this small the map is a close-up, and the small states' chips move in and hold a name.
CLOSE_UP_TYPE = 11
CLOSE_CHIP_WIDTH, CLOSE_CHIP_HEIGHT = 84, 27
CLOSE_CHIPS = {
    "VT": Point(805, 96),
    "NH": Point(845, 64),
    "MA": Point(980, 160),
    "RI": Point(975, 192),
    "CT": Point(952, 222),
    "NJ": Point(925, 252),
    "DE": Point(917, 282),
    "MD": Point(915, 312),
}


@dataclass(frozen=True, slots=True)
class Frame:
    box: Box
    type_size: int
    is_zoomed: bool


@lru_cache(maxsize=256)
def frame_around(codes: tuple[str, ...]) -> Frame:
    """The whole map for all fifty, or else just these states and their chips."""
    if len(codes) >= len(load_atlas()):
        return Frame(MAP_VIEW_BOX, NATIONAL_TYPE, is_zoomed=False)
    shapes = [load_shapes()[code] for code in codes]
    land = _around([shape.box for shape in shapes])
    zoom = max(land.width, land.height * PROPORTIONS) / MAP_VIEW_BOX.width
    type_size = min(LARGEST_TYPE_ON_A_SET, max(7, round(25 * zoom)))
    chips = [chip for shape in shapes if (chip := _chip(shape, type_size))]
    if chips:
        type_size = max(type_size, 9)
    return Frame(_around([land, *chips]), type_size, is_zoomed=True)


@lru_cache(maxsize=2048)
def piece(code: str, kind: str, type_size: int, is_zoomed: bool, pickable: bool) -> tuple[str, str]:
    """A laid state's outline and its label. Labels are drawn last, over every outline.

    `kind` is "wild", "landmark" or empty. This is shared by all languages, so it holds no words
    but the state's name.
    """
    shape, state = load_shapes()[code], load_atlas()[code]
    chip, words = _chip(shape, type_size), state.name.split()
    if chip:
        is_named = is_zoomed and (code not in CLOSE_CHIPS or type_size <= CLOSE_UP_TYPE)
    else:
        is_named = is_zoomed or max(map(len, words)) * LETTER_WIDTH * type_size <= shape.box.width
    context = {
        "shape": shape,
        "state": state,
        "style": kind or _colors()[code],
        "pickable": pickable,
        "chip": chip,
        "chip_center": chip and Point(chip.x + chip.width // 2, chip.y + chip.height // 2),
        "is_named": is_named,
        "words": words if is_named else [code],
    }
    return (
        render_part("games/neighbors/piece", settings.LANGUAGE_CODE, context),
        render_part("games/neighbors/label", settings.LANGUAGE_CODE, context),
    )


@cache
def _colors() -> dict[str, int]:
    """A color's number for each state, never the same as a neighbor's."""
    colors: dict[str, int] = {}
    states = sorted(load_atlas().values(), key=lambda state: -len(state.neighbors))
    for state in states:
        taken = {colors.get(code) for code in state.neighbors}
        # Take the least used color, so that chips side by side tend to differ too.
        used = Counter(colors.values())
        colors[state.code] = min(set(range(COLORS)) - taken, key=lambda color: (used[color], color))
    return colors


def _chip(shape: Shape, type_size: int) -> Box | None:
    """Where to press a state that is too small to hit."""
    if type_size > CLOSE_UP_TYPE or shape.code not in CLOSE_CHIPS:
        return shape.callout_box
    x, y = CLOSE_CHIPS[shape.code]
    width, height = CLOSE_CHIP_WIDTH, CLOSE_CHIP_HEIGHT
    return Box(x - width // 2, y - height // 2, width, height)


def _around(boxes: list[Box]) -> Box:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right = max(box.x + box.width for box in boxes)
    bottom = max(box.y + box.height for box in boxes)
    return Box(left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN)
