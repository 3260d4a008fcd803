import json
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from classroom.tables.boards.registry import BOARDS
from games.rules.deck import Card

register = template.Library()

LONGEST_NAME_SHOWN = 16


@register.simple_tag
def move(kind: str, **fields: str | int) -> SafeString:
    """The attribute that makes a button post this move."""
    return format_html('data-move="{}"', json.dumps({"kind": kind, **fields}))


@register.filter
def game_title(key: str) -> str:
    return str(BOARDS[key].title)


@register.filter
def lowest_wins(key: str) -> bool:
    return BOARDS[key].lowest_wins


@register.filter
def short_name(name: str) -> str:
    """For a sentence or a button that has only so much room. The list of seats has it in full."""
    return Truncator(name).chars(LONGEST_NAME_SHOWN)


@register.filter
def card_title(card: Card) -> str:
    return card.name or _("Wild")


@register.filter
def signed(points: int) -> str:
    return f"{points:+d}".replace("-", "\N{MINUS SIGN}")


@register.inclusion_tag("tables/assets.html")
def board_assets() -> dict[str, Any]:
    """Every board's styles and scripts, since a child's page moves between games unreloaded."""
    return {
        "styles": [f"tables/css/{key}.css" for key in BOARDS],
        "scripts": [board.script for board in BOARDS.values() if board.script],
    }
