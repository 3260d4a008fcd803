"""Template tags for a game's title and for the boards' styles and scripts."""

from typing import Any

from django import template

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.tables.boards.templates import signed
from classroom.web.ui.cards import Layout
from games.engine.options import Preset
from games.registry import GAMES

register = template.Library()
register.filter(signed)


@register.filter
def game_title(key: str) -> str:
    return str(BOARDS[key].title)


@register.filter
def lowest_wins(key: str) -> bool:
    return BOARDS[key].lowest_wins


@register.simple_tag(takes_context=True)
def card_layout(context: template.Context) -> Layout:
    """For the page's `board`: under its `table_options`, or else under the Lesson preset."""
    if "board" not in context:
        return Layout.PUBLISHED
    board = BOARDS[context["board"].key]
    return board.card_layout(context.get("table_options") or GAMES[board.key].preset(Preset.LESSON))


@register.inclusion_tag("activities/cards/tables/assets.html")
def board_assets() -> dict[str, Any]:
    """Every board's styles and scripts, since a child's page moves between games unreloaded."""
    return {
        "styles": [board.style_sheet for board in BOARDS.values()],
        "scripts": [board.script for board in BOARDS.values() if board.script],
    }
