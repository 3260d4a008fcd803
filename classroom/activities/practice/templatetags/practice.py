from collections.abc import Iterable
from functools import cache
from typing import Any

import jinja2
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString

from classroom.activities.practice.lighting import LitMap, class_map_of
from classroom.activities.practice.topics import Topic
from classroom.lessons.models import Session
from classroom.people.rosters.models import Enrollment
from classroom.web.ui.jinja import Templates
from geography.shapes import MAP_SPRITE, MAP_VIEW_BOX

register = template.Library()


@register.inclusion_tag("activities/practice/assets.html")
def practice_assets() -> dict[str, Any]:
    """For the head of a page with side questions. Includes `asking_assets`."""
    return {}


@register.inclusion_tag("activities/practice/side.html")
def side_questions(
    child: Enrollment | None,
    skills: Iterable[str] | None = None,
    states: Iterable[str] | None = None,
) -> dict[str, Any]:
    """A panel that fills itself, and gives way to `.turn--mine`. With no child, it is a try-out."""
    route = "practice:side" if child else "practice:try-side"
    return {"url": f"{reverse(route)}?{Topic.of(skills or (), states or ()).query}"}


@register.inclusion_tag("activities/practice/class_map.html")
def class_map(session: Session | None) -> dict[str, Any]:
    """For a dark page that fetches itself on a timer. It brings its own stylesheet."""
    return {"map": class_map_of(session) if session else None}


@register.simple_tag
def lit_map(lit: LitMap) -> SafeString:
    context = {"brightness": lit.brightness, "sprite": static(MAP_SPRITE)}
    return SafeString(_lit_map_template().render(context, view_box=MAP_VIEW_BOX))


@cache
def _lit_map_template() -> jinja2.Template:
    return Templates(settings.LANGUAGE_CODE).get_template("activities/practice/lit_map.jinja")
