"""Template tags for a game's title and for the boards' styles and scripts."""

from typing import Any

from django import template

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.tables.boards.templates import signed

register = template.Library()
register.filter(signed)


@register.filter
def game_title(key: str) -> str:
    return str(BOARDS[key].title)


@register.filter
def lowest_wins(key: str) -> bool:
    return BOARDS[key].lowest_wins


@register.inclusion_tag("activities/cards/tables/assets.html")
def board_assets() -> dict[str, Any]:
    """Every board's styles and scripts, since a child's page moves between games unreloaded."""
    return {
        "styles": [board.style_sheet for board in BOARDS.values()],
        "scripts": [board.script for board in BOARDS.values() if board.script],
    }
