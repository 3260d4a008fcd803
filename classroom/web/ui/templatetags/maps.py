from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from classroom.web.ui.maps import render_fact_map

register = template.Library()


@register.simple_tag
def fact_map(states: Iterable[str] | str, capital: bool = False) -> SafeString:
    """One or two states, by postal code, in their place. `capital` stars the first one's."""
    return render_fact_map((states,) if isinstance(states, str) else tuple(states), bool(capital))
