from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from classroom.learning.models import Observation
from classroom.learning.wording import skill_title, truth_of
from classroom.quizzes.selectors.scores import Score
from classroom.reports import charts, wording
from classroom.reports.figures import Level, Tally
from classroom.reports.mastery import ChildSpot, ClassSpot
from classroom.reports.trends import Week
from geography.atlas import State
from geography.facts import Skill
from geography.shapes import MAP_VIEW_BOX, load_shapes

WEEKS_CHARTED = 8

register = template.Library()
register.filter(skill_title)
register.filter(truth_of)
register.filter(wording.source_title)
register.filter(wording.answer_given)


@register.filter
def verdict(answer: Observation) -> str:
    return wording.verdict(answer.source, answer.correct, answer.hinted)


@register.filter
def tally(score: Score) -> Tally:
    return Tally(score.right, score.answered)


@register.filter
def codes(states: Iterable[State]) -> str:
    return ",".join(state.code for state in states)


@register.filter
def names(states: Iterable[State]) -> str:
    return ", ".join(state.name for state in states)


@register.simple_tag
def levels() -> list[Level]:
    return list(Level)


@register.simple_tag
def skills() -> list[Skill]:
    return list(Skill)


@register.inclusion_tag("reports/parts/map.html")
def mastery_map(spots: Sequence[ChildSpot | ClassSpot], gentle: bool = False) -> dict[str, Any]:
    """The gentle map is the child's own: it marks nothing as weak."""
    labels = {level: str(level.label) for level in Level}
    if gentle:
        labels = {
            Level.KNOWN: _("You know it"),
            Level.LEARNING: _("On the way"),
            Level.UNSEEN: _("Still to explore"),
        }
    shown = [spot.level if spot.level in labels else Level.LEARNING for spot in spots]
    counts, shapes = Counter(shown), load_shapes()
    legend = [(level, label, counts[level]) for level, label in labels.items()]
    return {
        "frame": MAP_VIEW_BOX,
        "states": [
            (shapes[spot.state.code], level, spot, labels[level])
            for spot, level in zip(spots, shown, strict=True)
        ],
        "legend": legend,
        "is_gentle": gentle,
    }


@register.inclusion_tag("reports/parts/trend.html")
def trend(weeks: Sequence[Week]) -> dict[str, Any]:
    recent = weeks[-WEEKS_CHARTED:]
    return {
        "frame": charts.TREND_FRAME,
        "plot": charts.PLOT,
        "bars": charts.trend_bars(recent),
        "lines": charts.trend_lines(recent),
        "weeks": weeks,
    }


@register.simple_tag(takes_context=True)
def grid_cells(
    context: template.Context, spots: Sequence[ChildSpot], order: Sequence[int]
) -> SafeString:
    """One child's row. A template loop over 1,800 cells would take most of the page's time."""
    words: Mapping[str, str] = context.render_context.setdefault(
        "grid_words",
        {**{level: str(level.label) for level in Level}, "count": _("%(part)d of %(whole)d")},
    )

    def cell(spot: ChildSpot) -> tuple[str, ...]:
        label = words[spot.level]
        if spot.standing.answers:
            counts = {"part": spot.standing.right, "whole": spot.standing.answers}
            label = f"{label} ({words['count'] % counts})"
        return spot.level.value, spot.state.name, label, spot.level.symbol

    return format_html_join(
        "",
        '<td><span class="mark mark--{}" role="img" title="{}: {}">{}</span></td>',
        (cell(spots[index]) for index in order),
    )
