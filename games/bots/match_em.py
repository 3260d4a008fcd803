"""A bot for Match-Em. It takes the richest match that it spots."""

from games.bots.levels import Level
from games.bots.recall import FACTS_KNOWN, Recall
from games.engine.dice import Dice
from games.engine.moves import Move
from games.rules.deck import Card
from games.rules.match_em import MatchEmView, Play, matches, worth


def choose(view: MatchEmView, dice: Dice, recall: Recall) -> Move:
    # Spotting a letter is luck of the moment, not something known for a whole game.
    spotted = [
        (worth(move, card, view.pile), move)
        for card in view.hand
        for index, move in enumerate(matches(card, view.top))
        if dice.chance(FACTS_KNOWN[recall.level], "spot", card.id, index)
    ]
    if spotted:
        return max(spotted, key=lambda found: found[0])[1]
    states = [card for card in view.hand if not card.wild] or list(view.hand)
    if recall.level is Level.EXPERT:
        return Play(min(states, key=_gift).id)
    return Play(dice.pick(states, "card").id)


def _gift(card: Card) -> int:
    """What the card adds for whoever takes the pile."""
    return card.black + card.red
