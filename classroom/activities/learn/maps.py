"""The map that a child taps in a round: the same close-up as on the state's card."""

from dataclasses import dataclass
from functools import cache
from math import dist

from classroom.learning.hooks.closeups import CloseUp, close_up_of
from classroom.learning.questions.figures import Spot, map_spots
from geography.shapes import Box, Point, load_true_shapes

# Where the button of a state that is too small to tap lies, from its middle: out at sea.
TO_THE_BUTTON = {"RI": Point(20, 26), "DE": Point(34, 4)}


@dataclass(frozen=True, slots=True)
class Target:
    spot: Spot
    button: Point | None
    is_first: bool
    """Tab enters the map here."""


@dataclass(frozen=True, slots=True)
class TapMap:
    close_up: CloseUp
    targets: tuple[Target, ...]


@cache
def tap_map_for(code: str) -> TapMap:
    """It is the same for every state of a region, so it gives no answer away."""
    close_up = close_up_of(code)
    frame = close_up.frame
    spots = [spot for spot in map_spots() if _holds(frame, spot.shape.label)]
    spots = [each for each in spots if close_up.insets or each.shape.code not in load_true_shapes()]
    middle = (frame.x + frame.width / 2, frame.y + frame.height / 2)
    first = min(spots, key=lambda spot: dist(spot.shape.label, middle))
    return TapMap(close_up, tuple(Target(each, _button(each), each is first) for each in spots))


def _holds(box: Box, point: Point) -> bool:
    return 0 <= point.x - box.x <= box.width and 0 <= point.y - box.y <= box.height


def _button(spot: Spot) -> Point | None:
    offset, middle = TO_THE_BUTTON.get(spot.shape.code), spot.shape.label
    return Point(middle.x + offset.x, middle.y + offset.y) if offset else None
