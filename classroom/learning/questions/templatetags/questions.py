"""Put `{% question_assets %}` in the head, then use `question_form` and `answer_feedback`."""

from typing import Any

from django import template

from classroom.learning.hooks.cards import StateCard
from classroom.learning.questions.figures import map_spots, silhouette_of, spot_of
from classroom.learning.questions.wording import explanation_of, prompt_of
from classroom.learning.rewards.selectors import Gain
from geography.answers import MAX_TYPED_LENGTH
from geography.questions import Kind, Mark, Mode, Question, label_of
from geography.shapes import MAP_VIEW_BOX

register = template.Library()


@register.inclusion_tag("learning/questions/assets.html")
def question_assets() -> dict[str, Any]:
    return {}


@register.inclusion_tag("learning/questions/question.html", takes_context=True)
def question_form(
    context: template.Context,
    question: Question,
    url: str,
    compact: bool = False,
    key: str | int = "",
    target: str = "",
    label: str = "",
) -> dict[str, Any]:
    """Any question as a form that posts to `url`; `responses.read_response` reads it.

    `key` comes back in the field `asked`, to tell which question was answered. It also keeps what
    was typed or ticked for one question from staying on the next, so give each its own.
    With `target`, a CSS selector, htmx posts the form and the reply replaces that element.
    `label` replaces "Check" on the button, for where no verdict follows.
    """
    shows_place = question.kind is Kind.LOCATION and question.mode is not Mode.MAP
    shows_shape = question.kind is Kind.SILHOUETTE
    return {
        "csrf_token": context.get("csrf_token"),
        "url": url,
        "compact": compact,
        "key": key,
        "target": target,
        "button_label": label,
        "prompt": prompt_of(question),
        "mode": "many" if question.pick_many else question.mode.value,
        "options": [(option, label_of(question, option)) for option in question.options],
        "spots": map_spots() if question.mode is Mode.MAP else (),
        "marked": spot_of(question.code) if shows_place else None,
        "silhouette": silhouette_of(question.code) if shows_shape else None,
        "view_box": MAP_VIEW_BOX,
        "max_length": MAX_TYPED_LENGTH,
    }


@register.inclusion_tag("learning/questions/feedback.html")
def answer_feedback(
    question: Question,
    mark: Mark,
    compact: bool = False,
    hook: StateCard | None = None,
    gain: Gain | None = None,
) -> dict[str, Any]:
    """Right, a near miss with the spelling, or wrong with the true fact on a map or as a shape."""
    return {
        "mark": mark,
        "hook": hook,
        "gain": gain,
        "compact": compact,
        "truths": explanation_of(question, mark),
        "states": _states_to_show(question, mark),
        "silhouette": silhouette_of(question.code) if question.kind is Kind.SILHOUETTE else None,
        "capital": question.kind in (Kind.CAPITAL, Kind.STATE_OF_CAPITAL),
    }


def _states_to_show(question: Question, mark: Mark) -> tuple[str, ...]:
    if question.kind.is_comparison:
        return question.options
    if question.kind is Kind.NEIGHBORS:
        mistakes = [c for c in mark.given if c not in question.answers]
        mistakes += [c for c in question.answers if c not in mark.given]
        return (question.code, *(mistakes or question.answers)[:1])
    return (question.code, *mark.given) if question.mode is Mode.MAP else (question.code,)
