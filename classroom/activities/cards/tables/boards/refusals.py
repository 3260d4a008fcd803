"""The engine's refusals, as sentences for a child."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.activities.cards.games.registry import BOARDS
from games.engine.errors import GameError, MalformedMoveError
from geography.atlas import load_atlas

COMMON = {
    "stale": gettext_lazy("The table moved on before that arrived. Take another look."),
    "not-your-turn": gettext_lazy("It is not your turn yet."),
    "game-over": gettext_lazy("This game has finished."),
    "not-in-hand": gettext_lazy("That card is not in your hand."),
}


def explain(error: GameError, game: str) -> str:
    if isinstance(error, MalformedMoveError):
        return _("That move could not be read. Nothing changed: pick it again.")
    sentence = BOARDS[game].refusals.get(error.code) or COMMON.get(error.code)
    if sentence is None:
        return _("The rules do not allow that move now. Nothing changed: try another.")
    atlas = load_atlas()
    return sentence % {
        key: atlas[value].name if isinstance(value, str) and value in atlas else value
        for key, value in error.details.items()
    }
