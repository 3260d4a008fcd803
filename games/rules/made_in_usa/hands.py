"""Cards moving in and out of hands. Each step appends what it caused to `events`."""

from dataclasses import replace

from games.engine.events import Event
from games.engine.setup import Seat
from games.rules.made_in_usa.cards import Card, Cards, Kind
from games.rules.made_in_usa.events import Drew, EasedOut, Took
from games.rules.made_in_usa.options import EASY_OUT
from games.rules.made_in_usa.state import UsaState
from games.rules.options import is_on


def with_hand(state: UsaState, seat: Seat, hand: Cards) -> tuple[Cards, ...]:
    return (*state.hands[:seat], hand, *state.hands[seat + 1 :])


def without(hand: Cards, card: Card) -> Cards:
    return tuple(other for other in hand if other.id != card.id)


def draw(state: UsaState, seat: Seat, count: int, events: list[Event]) -> UsaState:
    """As many as the pile still holds."""
    cards = state.draw[:count]
    events.append(Drew(seat, len(cards)))
    if cards:
        events.append(Took(seat, cards))
    hands = with_hand(state, seat, state.hands[seat] + cards)
    return replace(state, hands=hands, draw=state.draw[count:])


def put_beneath(state: UsaState, seat: Seat, card: Card, events: list[Event]) -> UsaState:
    hands = with_hand(state, seat, without(state.hands[seat], card))
    return ease_out(replace(state, hands=hands, draw=(*state.draw, card)), seat, events)


def ease_out(state: UsaState, seat: Seat, events: list[Event]) -> UsaState:
    """Call whenever a hand has lost a card."""
    hand = state.hands[seat]
    stuck = hand and all(card.kind is Kind.DONT_TREAD for card in hand)
    if not (stuck and is_on(EASY_OUT, state.setup.options)):
        return state
    events.append(EasedOut(seat))
    return replace(state, hands=with_hand(state, seat, ()), draw=state.draw + hand)
