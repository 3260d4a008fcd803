from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from classroom.ui.cards import NUMBERS, Card, Face, render_card
from geography.shapes import SILHOUETTE_SPRITE, load_card_maps

register = template.Library()


@register.simple_tag
def card_face(card: Card, face: Face) -> SafeString:
    """A card, face up. Set `--card-width` on it or above it to size it."""
    return render_card(card, face)


@register.simple_tag
def card_back() -> SafeString:
    return format_html(
        '<span class="card card--back" role="img" aria-label="{}">'
        '<svg viewBox="0 0 188 268"><use href="{}#back"/></svg></span>',
        gettext("A card, face down"),
        static("ui/art/back.svg"),
    )


@register.simple_tag
def silhouette(code: str) -> SafeString:
    """A state's bare shape in the text's color. It is decoration: name the state beside it."""
    if code not in load_card_maps():
        raise ValueError(f"No state has the code {code!r}.")
    return format_html(
        '<svg class="silhouette" viewBox="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        load_card_maps()[code].silhouette,
        static(SILHOUETTE_SPRITE),
        code,
    )


@register.simple_tag
def number_icon(number: str) -> SafeString:
    """The icon that a card shows beside one of its three numbers, in the text's color."""
    if number not in NUMBERS:
        raise ValueError(f"A card's numbers are {', '.join(NUMBERS)}, not {number!r}.")
    return format_html(
        '<svg class="number-icon" viewBox="0 0 16 16" aria-hidden="true">'
        '<use href="{}#icon"/></svg>',
        static(f"ui/art/{number}.svg"),
    )
