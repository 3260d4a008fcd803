"""The geometry of the reports' charts. It uses integers, as some locales write a decimal comma."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from classroom.pages.reports.trends import Week
from geography.shapes import MAP_VIEW_BOX, Box, Shape

# Any closer, and the labels on a map would be too large.
CLOSEST_SHARE = 0.6
TREND_FRAME = Box(0, 0, 460, 220)
PLOT = Box(36, 24, 424, 148)
WIDEST_BAR = 36


@dataclass(frozen=True)
class Bar:
    week: Week
    box: Box
    known: Box
    middle: int


def trend_bars(weeks: Sequence[Week]) -> list[Bar]:
    """A bar for each week, as tall as the number of facts learned by its end."""
    slot = PLOT.width // max(len(weeks), 1)
    width, top = min(WIDEST_BAR, slot * 2 // 3), _top(weeks)
    bars = []
    for index, week in enumerate(weeks):
        middle = PLOT.x + slot * index + slot // 2
        heights = (round(PLOT.height * facts / top) for facts in (week.learned, week.known))
        box, known = (Box(middle - width // 2, PLOT.y + PLOT.height - h, width, h) for h in heights)
        bars.append(Bar(week, box, known, middle))
    return bars


def trend_lines(weeks: Sequence[Week]) -> list[tuple[int, int]]:
    """Each grid line's value and height."""
    return [(_top(weeks) * half // 2, PLOT.y + PLOT.height * (2 - half) // 2) for half in range(3)]


def _top(weeks: Sequence[Week]) -> int:
    return max(ceil(max((week.learned for week in weeks), default=0) / 10), 1) * 10


def map_frame(shapes: Sequence[Shape]) -> Box:
    """A part of the national map, of the same proportions, that holds these states and labels."""
    whole = MAP_VIEW_BOX
    boxes = [shape.box for shape in shapes] + [s.callout_box for s in shapes if s.callout_box]
    left, right = min(b.x for b in boxes), max(b.x + b.width for b in boxes)
    top, bottom = min(b.y for b in boxes), max(b.y + b.height for b in boxes)
    needed = 1.1 * max((right - left) / whole.width, (bottom - top) / whole.height)
    share = min(max(needed, CLOSEST_SHARE), 1)
    width, height = round(whole.width * share), round(whole.height * share)
    x = min(max((left + right - width) // 2, 0), whole.width - width)
    y = min(max((top + bottom - height) // 2, 0), whole.height - height)
    return Box(x, y, width, height)
