from collections.abc import Iterable

from django import template

from classroom.web.ui import descriptions

register = template.Library()
register.simple_tag(descriptions.describe_spot)


@register.simple_tag
def describe_figure(code: str, options: Iterable[tuple[str, str]]) -> str:
    """`options` are the question's choices, as values with their labels."""
    return descriptions.describe_figure(code, ", ".join(label for _, label in options))
