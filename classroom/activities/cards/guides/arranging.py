"""Chosen cards, for a guide's table and for the pictures in the rules."""

from dataclasses import replace
from typing import Any

from games.engine.options import Preset
from games.engine.play import Match
from games.registry import GAMES
from games.rules.deck import WILDS, Card, Cards, shuffled_deck, state_card
from geography.atlas import load_atlas

_WILDS = {card.id: card for card in WILDS}


def card(spec: str) -> Card:
    """`OH/Austin` is Ohio with the guest Austin. A wild goes by its id."""
    if spec in _WILDS:
        return _WILDS[spec]
    code, guest = spec.split("/")
    return state_card(load_atlas()[code], guest)


def cards(specs: str) -> Cards:
    return tuple(map(card, specs.split()))


def arranged(game_key: str, **fields: Any) -> Match:
    """A Lesson game for two with the first seat to act, and these fields in its state."""
    game = GAMES[game_key]
    match = Match.start(game.rules(), game.new_setup(2, "guide", game.preset(Preset.LESSON)))
    return replace(match, state=replace(match.state, seat=0, **fields))


def dealt(
    game_key: str, *, mine: str, theirs: str, draw: str, laid: Cards = (), **fields: Any
) -> Match:
    """A state-deck game. The cards not named, here or as `laid`, lie beneath `draw`."""
    hands, next_drawn = (cards(mine), cards(theirs)), cards(draw)
    match = arranged(game_key, hands=hands, **fields)
    named = {each.id for each in (*hands[0], *hands[1], *next_drawn, *laid)}
    rest = (each for each in shuffled_deck(match.setup, 1) if each.id not in named)
    return replace(match, state=replace(match.state, draw=(*next_drawn, *rest)))
