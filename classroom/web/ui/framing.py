"""Zooming the national map to some states, so that each of them is large enough to tap."""

from collections.abc import Collection
from dataclasses import dataclass

from geography.shapes import CALLOUT_HEIGHT, MAP_VIEW_BOX, Box, Point, Shape, load_shapes

MARGIN = 12
# Even for two small states, show enough land to tell where they are.
LEAST_SPAN = 200
# A frame under this share of the whole map is a close-up, where most small states need no button.
CLOSE_UP_SHARE = 0.55
# The buttons that a close-up still needs. They lie in the sea.
CLOSE_UP_BUTTONS = {"DE": Point(888, 270), "RI": Point(924, 208)}
LABEL_SIZE = 18
LINE_WIDTH = 1.3


@dataclass(frozen=True, slots=True)
class Frame:
    """Sizes are in map units, and come out the same on the screen however far it is zoomed."""

    box: Box

    @property
    def share(self) -> float:
        return max(self.box.width / MAP_VIEW_BOX.width, self.box.height / MAP_VIEW_BOX.height)

    @property
    def is_close_up(self) -> bool:
        return self.share < CLOSE_UP_SHARE

    @property
    def font_size(self) -> int:
        return round(LABEL_SIZE * self.share) + self.is_close_up

    @property
    def line_width(self) -> str:
        # Formatted here, since a template would write a decimal comma in some languages.
        return f"{LINE_WIDTH * self.share:.2f}"

    @property
    def button_radius(self) -> int:
        return round(CALLOUT_HEIGHT / 2 * self.share) + self.is_close_up

    def button_for(self, shape: Shape) -> Point | None:
        """The center of a round button that stands in for a state too small to tap."""
        return _button_for(shape, self.is_close_up)

    def holds(self, point: Point) -> bool:
        x, y, width, height = self.box
        return x <= point.x <= x + width and y <= point.y <= y + height


def frame_around(states: Collection[str]) -> Frame:
    """It holds the states and their buttons."""
    shapes = [load_shapes()[code] for code in states]
    frame = Frame(_box_around(shapes, is_close_up=True))
    return frame if frame.is_close_up else Frame(_box_around(shapes, is_close_up=False))


def _button_for(shape: Shape, is_close_up: bool) -> Point | None:
    # Hawaii's islands have no room for a label at any zoom.
    if is_close_up and shape.code != "HI":
        return CLOSE_UP_BUTTONS.get(shape.code)
    return shape.callout


def _box_around(shapes: list[Shape], is_close_up: bool) -> Box:
    reach = MARGIN if is_close_up else CALLOUT_HEIGHT // 2
    buttons = filter(None, (_button_for(shape, is_close_up) for shape in shapes))
    boxes = [shape.box for shape in shapes]
    boxes += [Box(x - reach, y - reach, 2 * reach, 2 * reach) for x, y in buttons]
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right = max(box.x + box.width for box in boxes)
    bottom = max(box.y + box.height for box in boxes)
    width = max(right - left + 2 * MARGIN, LEAST_SPAN)
    height = max(bottom - top + 2 * MARGIN, LEAST_SPAN)
    return Box((left + right - width) // 2, (top + bottom - height) // 2, width, height)
