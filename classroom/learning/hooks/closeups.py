"""The part of the national map that a state is taught on.

It is the state's whole region, so that a child sees the same picture on the card and in the
question, and a small state is large enough to tap.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import cos, pi, sin

from geography.sets import REGION_KEYS, built_in_sets
from geography.shapes import Box, load_shapes, load_true_shapes

MARGIN = 14
PROPORTIONS = 1.4
"""The least width of a close-up, as a multiple of its height."""


@dataclass(frozen=True, slots=True)
class CloseUp:
    frame: Box
    insets: tuple[Box, ...]
    """Around Alaska and Hawaii, in the close-up of their own region."""

    @property
    def line_width(self) -> str:
        # Formatted here, since a template would write a decimal comma in some languages.
        return f"{self.frame.height / 300:.2f}"

    def is_in_east(self, code: str) -> bool:
        return load_shapes()[code].label.x > self.frame.x + self.frame.width / 2

    def star_at_capital(self, code: str) -> str:
        """An SVG path, the same size on the screen in every close-up."""
        (x, y), radius = load_shapes()[code].capital, self.frame.height / 44
        reaches = ((radius if n % 2 == 0 else radius * 0.45, n * pi / 5) for n in range(10))
        points = (f"{x + r * sin(angle):.1f} {y - r * cos(angle):.1f}" for r, angle in reaches)
        return f"M{' '.join(points)}z"


@cache
def close_up_of(code: str) -> CloseUp:
    regions = (built_in_sets()[key].states for key in REGION_KEYS)
    region = next(states for states in regions if code in states)
    far = [load_shapes()[each].box for each in region if each in load_true_shapes()]
    insets = tuple(Box(box.x - 4, box.y - 4, box.width + 8, box.height + 8) for box in far)
    return CloseUp(box_around(region), insets)


def box_around(codes: Iterable[str]) -> Box:
    boxes = [load_shapes()[code].box for code in codes]
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right = max(box.x + box.width for box in boxes)
    bottom = max(box.y + box.height for box in boxes)
    height = bottom - top + 2 * MARGIN
    width = max(right - left + 2 * MARGIN, round(height * PROPORTIONS))
    return Box((left + right - width) // 2, top - MARGIN, width, height)
