"""The parts of the console and the projector that repeat for each child."""

from collections.abc import Sequence
from functools import cache, lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from classroom.lessons.models import Session
from classroom.pages.teacher.overview import GameOverview
from classroom.pages.teacher.selectors import SeatedTable
from classroom.pages.teacher.wall import TableOnTheWall
from classroom.people.rosters.models import Enrollment
from classroom.web.ui.jinja import Templates

register = template.Library()


@register.simple_tag
def child_link(session: Session, child: Enrollment) -> SafeString:
    """A child's name, which opens what the teacher can do for them."""
    return format_html("{}{}</a>", _opening_tag(session.pk, child.pk), child.display_name)


@lru_cache(maxsize=2048)
def _opening_tag(session_id: int, enrollment_id: int) -> SafeString:
    return format_html(
        '<a id="child-{0}" class="child-link" href="{1}" hx-get="{1}" hx-target="#child-dialog"'
        ' aria-haspopup="dialog">',
        enrollment_id,
        reverse("console:child", args=[session_id, enrollment_id]),
    )


@register.simple_tag
def table_cards(session: Session, game: GameOverview, online: set[int]) -> SafeString:
    return _render("tables", session=session, game=game, online=online, child_link=child_link)


@register.simple_tag
def wall_tables(tables: Sequence[SeatedTable], lowest_wins: bool) -> SafeString:
    shown = [TableOnTheWall(*each) for each in tables]
    return _render("wall_tables", tables=shown, lowest_wins=lowest_wins)


def _render(name: str, **context: object) -> SafeString:
    return SafeString(
        _templates(get_language()).get_template(f"pages/teacher/{name}.jinja").render(context)
    )


_templates = cache(Templates)
