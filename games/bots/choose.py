"""The one door between a match and a strategy, which sees only its seat's view."""

from games.bots.levels import Level
from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.errors import IllegalMoveError
from games.engine.moves import Move
from games.engine.play import Match
from games.registry import GAMES


def choose_move(match: Match, level: Level, *, share: float | None = None) -> Move:
    """A move for the seat to act, at any point of its turn. Always the same for one match.

    With `share`, the bot plays as its level does but knows that share of the facts.
    """
    seat = match.to_act
    if seat is None:
        raise IllegalMoveError("game-over")
    dice = Dice(match.setup.seed)
    recall = Recall(Level(level), dice.fork("recall", seat), share=share)
    strategy = GAMES[match.setup.game].strategy
    return strategy(match.view(seat), dice.fork("bot", match.number), recall)
