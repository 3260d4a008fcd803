"""The pile that players add to and capture, one card a turn."""

from dataclasses import dataclass, replace
from typing import TypeVar

from games.engine.errors import IllegalMoveError
from games.engine.events import Event
from games.engine.setup import Seat
from games.rules.deck import Card, Cards
from games.rules.deck_game import DeckGame, DeckState, DeckView


@dataclass(frozen=True, slots=True)
class PileState(DeckState):
    pile: Cards = ()
    """Bottom first."""


@dataclass(frozen=True, slots=True)
class PileView(DeckView):
    pile: Cards
    """Bottom first."""

    @property
    def top(self) -> Card | None:
        return top_card(self.pile)


@dataclass(frozen=True, slots=True)
class CardPlayed(Event):
    """A plain play. A wild slides underneath the pile."""

    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class CardsTurned(Event):
    """Cards came off the draw pile to start a new pile."""

    cards: Cards


S = TypeVar("S", bound=PileState)


class PileGame(DeckGame[S]):
    def open_deal(self, state: S, events: list[Event]) -> S:
        return start_pile(self.deal_hands(state), events)


def top_card(pile: Cards) -> Card | None:
    """The newest state card. Wilds lie beneath, so a pile that ends in one has none."""
    return pile[-1] if pile and not pile[-1].wild else None


def top_to_take(pile: Cards, card: Card, *, as_wild: bool) -> Card:
    """The top card. Refuses if there is none, or if the move is for the other kind of card."""
    top = top_card(pile)
    if top is None:
        raise IllegalMoveError("no-top-card")
    if as_wild != bool(card.wild):
        raise IllegalMoveError("not-a-wild" if as_wild else "not-a-state-card")
    return top


def add_to_pile(state: S, card: Card) -> S:
    return replace(state, pile=(card, *state.pile) if card.wild else (*state.pile, card))


def start_pile(state: S, events: list[Event]) -> S:
    """Turn cards until there is a top card, or the draw pile runs out."""
    count = next((n for n, card in enumerate(state.draw, 1) if not card.wild), len(state.draw))
    if count:
        events.append(CardsTurned(state.draw[:count]))
    return replace(state, pile=state.draw[:count], draw=state.draw[count:])


def capture_pile(state: S, card: Card, events: list[Event]) -> S:
    """Put the pile and the card that took it out of play, and start another."""
    state = replace(state, spent=(*state.spent, *state.pile, card), pile=())
    return state if state.ending or state.last_turn else start_pile(state, events)
