from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from classroom.ui.usa_cards import render_usa_card
from games.rules.made_in_usa.cards import Card, Suit, Wind

ICONS = (*Suit, "flag", "wind", "barrier")

register = template.Library()


@register.simple_tag
def usa_card(card: Card | Wind) -> SafeString:
    """A playing card or a Changes in the Wind card, face up. `--card-width` sizes it."""
    return render_usa_card(card)


@register.simple_tag
def usa_icon(name: str) -> SafeString:
    """A suit or a sign, 1em square. It is decoration: name the thing beside it."""
    if name not in ICONS:
        raise ValueError(f"The icons are {', '.join(ICONS)}, not {name!r}.")
    return format_html(
        '<svg class="usa-icon usa-card--{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        name,
        static("ui/usa/art.svg"),
        name,
    )
