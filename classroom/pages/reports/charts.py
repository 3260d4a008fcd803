"""The geometry of the reports' charts. It uses integers, as some locales write a decimal comma."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from classroom.pages.reports.trends import Week
from geography.shapes import Box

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
