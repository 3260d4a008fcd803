"""Characters and progress maps as markup, for Django's templates and Jinja's alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from classroom.learning.rewards.levels import Level
from geography.pictures import CHARACTER_SPRITE, Character
from geography.shapes import Box, load_shapes

MAP_MARGIN = 12


@cache
def render_character(character: Character) -> SafeString:
    """Hidden from screen readers, since a name stands beside it. It scales with the text."""
    return format_html(
        '<svg class="character" width="1.6em" height="1.6em" aria-hidden="true">'
        '<use href="{}#{}"/></svg>',
        static(CHARACTER_SPRITE),
        character.picture,
    )


def progress_context(states: Sequence[str], levels: Mapping[str, Level]) -> dict[str, Any]:
    counts = Counter(levels[code] for code in states)
    return {
        "view_box": _around([load_shapes()[code].box for code in states]),
        "places": [(code, levels[code]) for code in states],
        # Empty levels are left out, so that a beginner is not greeted with zeros.
        "counts": [(level, counts[level]) for level in reversed(Level) if level and counts[level]],
        "to_meet": counts[Level.NOT_MET],
    }


def _around(boxes: Sequence[Box]) -> Box:
    left = min(box.x for box in boxes) - MAP_MARGIN
    top = min(box.y for box in boxes) - MAP_MARGIN
    right = max(box.x + box.width for box in boxes) + MAP_MARGIN
    bottom = max(box.y + box.height for box in boxes) + MAP_MARGIN
    return Box(left, top, right - left, bottom - top)
