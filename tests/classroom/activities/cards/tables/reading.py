"""What one seat is shown of a match."""

from dataclasses import replace
from html import unescape

from django.utils.html import strip_tags

from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.selectors import position_of
from tests.factories.lessons import start_lesson


def markup(match, seat):
    lesson = start_lesson(match.setup.seats, game=match.setup.game, table_size=match.setup.seats)
    return render_fragments(replace(position_of(lesson.table), match=match), seat)


def read(match, seat, part="story"):
    """The words in one part of the seat's board."""
    return " ".join(unescape(strip_tags(markup(match, seat)[part])).split())
