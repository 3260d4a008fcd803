"""Tables of Made in the USA with chosen cards on them."""

from dataclasses import replace

from games.rules.made_in_usa.cards import CARDS, Suit, Wind
from games.rules.made_in_usa.grid import Grid, Space
from games.rules.made_in_usa.moves import laying
from games.rules.made_in_usa.state import Phase
from tests.games.tables import start

KEY = "made-in-the-usa"
SUITS = {"*": "stars", "e": "eagles", "s": "shields", "b": "bells"}
RANKS = {"A": 1, "J": 11, "Q": 12, "K": 13}


def card(spec):
    """`7*`, `Qe`, `10s` and `Ab` are stars, eagles, shields and bells. Others go by their id."""
    return CARDS.get(spec) or CARDS[f"{SUITS[spec[-1]]}-{RANKS.get(spec[:-1], spec[:-1])}"]


def cards(text):
    return tuple(map(card, text.split()))


def grid_of(text):
    """Each card goes to its last space, so new suits open to the right and aces by the king."""
    grid = Grid()
    for each in cards(text):
        grid = grid.with_card(each, grid.spaces_for(each)[-1])
    return grid


def table(*hands, grid="7*", draw="2s 3s 4s 5s", wind=Wind.FAIR_SKIES, options=None, **fields):
    """Seat 0 begins a turn, well into a round. A lone hand plays against two eagles."""
    hands += ("2e 3e",) * (len(hands) == 1)
    match = start(KEY, len(hands), **options or {})
    fields = {"seat": 0, "phase": Phase.BEGIN, "winds": (wind,) * 3, **fields}
    fields.setdefault("yet_to_play", frozenset())
    hands = tuple(map(cards, hands))
    state = replace(match.state, hands=hands, grid=grid_of(grid), draw=cards(draw), **fields)
    return replace(match, state=state)


def lay(match, text):
    for each in cards(text):
        match = match.play(laying(each, match.state.grid.spaces_for(each)[-1]))
    return match


def wild(match, column, row, suit, name="wild-1"):
    return match.play(laying(card(name), Space(column, row, Suit(suit))))


def hand(match, seat=0):
    return match.view(seat).hand


def legal(match):
    return set(match.rules.legal_moves(match.view(match.to_act)))
