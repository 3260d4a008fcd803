"""Tables with chosen cards on them, and players to drive whole games."""

from dataclasses import replace

import pytest

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.dice import Dice
from games.engine.errors import IllegalMoveError
from games.engine.play import Match
from games.registry import GAMES
from games.rules.americana import OpenWord
from games.rules.deck import WILDS, state_card
from games.rules.neighbors_table import Placed
from geography.atlas import load_atlas

ATLAS = load_atlas()
WILD = "old-glory"


def cards(text):
    """`OH/Austin old-glory OH-2` is Ohio with guest Austin, a wild and a second Ohio."""
    return tuple(_card(spec) for spec in text.split())


def _card(spec):
    if wild := next((card for card in WILDS if card.id == spec), None):
        return wild
    card_id, _, guest = spec.partition("/")
    code, _, copy = card_id.partition("-")
    return state_card(ATLAS[code], guest or "Pierre", copy=int(copy or 1))


def start(key, seats=2, seed="test", aids=(), added_words=(), **options):
    game = GAMES[key]
    return Match.start(game.rules(), game.new_setup(seats, seed, options, aids, added_words))


def rig(match, *hands, draw="VT NH RI CT MA NJ", **fields):
    """The match with these hands and seat 0 to act. Seats left out hold Florida and Alabama."""
    hands += ("FL AL",) * (match.setup.seats - len(hands))
    fields = {"seat": 0, "hands": tuple(map(cards, hands)), "draw": cards(draw), **fields}
    return replace(match, state=replace(match.state, **fields))


def placed(text):
    return tuple(Placed(card.state, card) for card in cards(text))


def open_word(number, letters, text):
    return OpenWord(100 + number, cards(text), letters, changed=number - 100)


def play(match, *moves):
    for move in moves:
        match = match.play(move)
    return match


def events(match, kind):
    """The last move's events of one kind."""
    return [event for event in match.recent[-1].events if isinstance(event, kind)]


def public_events(match):
    return [event for event in match.recent[-1].events if event.visible_to(None)]


def ids(some_cards):
    return " ".join(card.id for card in some_cards)


def score(match, seat=0):
    return match.view(None).scores[seat]


def refusal(match, move):
    with pytest.raises(IllegalMoveError) as caught:
        match.play(move)
    return caught.value.code


def play_out(match, blunders=0.0):
    """Yields the match after each move. Bots of every level play, at random as often as asked."""
    dice = Dice(match.setup.seed).fork("test")
    while (seat := match.to_act) is not None:
        if dice.chance(blunders, "blunder", match.number):
            moves = match.rules.legal_moves(match.view(seat))
            kind = dice.pick(sorted({move.kind for move in moves}), "kind", match.number)
            move = dice.pick([move for move in moves if move.kind == kind], match.number)
        else:
            move = choose_move(match, list(Level)[seat % len(Level)])
        match = match.play(move)
        yield match
