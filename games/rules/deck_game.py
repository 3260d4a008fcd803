"""What the state-deck games share: hands, turns, deals, scores and endings."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from games.engine.dice import Dice
from games.engine.errors import IllegalMoveError
from games.engine.events import BellRang, Event
from games.engine.moves import Bell, Halt, Move, Notice
from games.engine.protocol import Ending, Outcome, View
from games.engine.setup import Options, Seat, Setup
from games.rules.deck import Card, Cards, shuffled_deck
from games.rules.events import Dealt
from games.rules.options import HIDDEN_CAPITALS, HIDDEN_NEIGHBORS, is_on, states_in_play, target_of
from geography.atlas import load_atlas

MAX_DEALS = 20


@dataclass(frozen=True, slots=True)
class DeckState:
    setup: Setup
    scores: tuple[int, ...]
    hands: tuple[Cards, ...] = ()
    draw: Cards = ()
    """The next card to be drawn comes first."""
    spent: Cards = ()
    """Cards that are out of play until the next deal."""
    deal: int = 0
    seat: Seat = 0
    turn: int = 0
    last_turn: bool = False
    ending: Ending | None = None


@dataclass(frozen=True, slots=True)
class DeckView(View):
    hand: Cards
    """Empty for the projector."""
    draw_count: int
    deal: int
    """From 1."""
    target: int
    options: Options
    facts_version: int
    capitals_shown: bool
    """Whether cards name their own capital for this viewer."""
    neighbors_shown: bool
    """Whether cards show their neighbors for this viewer."""
    hinted: tuple[str, ...]
    """The states among the hand's cards that have a hint now."""

    @property
    def states(self) -> tuple[str, ...]:
        """The states in the deck."""
        return states_in_play(self.options, load_atlas(self.facts_version))


S = TypeVar("S", bound=DeckState)


class DeckGame(ABC, Generic[S]):
    """A game adds its own table and moves. Each step appends what it caused to `events`."""

    state_type: type[S]
    hand_size = 5

    @abstractmethod
    def open_deal(self, state: S, events: list[Event]) -> S:
        """Clear the table, call `deal_hands` and lay the opening cards from `state.draw`."""

    @abstractmethod
    def play(self, state: S, move: Move, events: list[Event]) -> S:
        """Make a move of the seat to act."""

    def start(self, setup: Setup) -> S:
        return self._next_deal(self.state_type(setup, scores=(0,) * setup.seats), [])

    def to_act(self, state: S) -> Seat | None:
        return None if state.ending else state.seat

    def turn(self, state: S) -> int:
        return state.turn

    def outcome(self, state: S) -> Outcome | None:
        if state.ending is None:
            return None
        places = tuple(1 + sum(other > own for other in state.scores) for own in state.scores)
        return Outcome(state.scores, places, state.ending)

    def apply(self, state: S, move: Move) -> tuple[S, tuple[Event, ...]]:
        if state.ending:
            raise IllegalMoveError("game-over")
        events: list[Event] = []
        if isinstance(move, Notice):
            state = self.take_notice(state, move, events)
        else:
            state = self.play(state, move, events)
        return state, tuple(events)

    def take_notice(self, state: S, notice: Notice, events: list[Event]) -> S:
        if isinstance(notice, Halt):
            return replace(state, ending=Ending.HALT)
        if isinstance(notice, Bell) and not state.last_turn:
            events.append(BellRang())
            return replace(state, last_turn=True)
        return state

    def deal_hands(self, state: S) -> S:
        size, dealt = self.hand_size, self.hand_size * state.setup.seats
        hands = tuple(state.draw[start : start + size] for start in range(0, dealt, size))
        return replace(state, hands=hands, draw=state.draw[dealt:])

    def refilled(self, state: S) -> tuple[tuple[Cards, ...], Cards]:
        """The hands and the draw pile, once the seat to act has drawn up to a full hand."""
        hand = state.hands[state.seat]
        wanted = self.hand_size - len(hand)
        return _with(state.hands, state.seat, hand + state.draw[:wanted]), state.draw[wanted:]

    def end_turn(self, state: S, events: list[Event], *, go_again: bool = False) -> S:
        """Refill the hand, then pass the turn, deal again or end the game.

        With `go_again` the next turn is the same seat's, if it holds a card.
        """
        turn = state.turn + 1
        if state.ending or state.last_turn:
            return replace(state, turn=turn, ending=state.ending or Ending.BELL)
        hands, draw = self.refilled(state)
        for step in range(0 if go_again else 1, len(hands) + 1):
            if hands[seat := (state.seat + step) % len(hands)]:
                return replace(state, turn=turn, hands=hands, draw=draw, seat=seat)
        if state.deal == MAX_DEALS:
            return replace(state, turn=turn, ending=Ending.LAST_DEAL)
        return self._next_deal(replace(state, turn=turn), events)

    def _next_deal(self, state: S, events: list[Event]) -> S:
        setup, deal = state.setup, state.deal + 1
        first = (Dice(setup.seed).roll("first") + deal) % setup.seats
        events.append(Dealt(deal, first))
        state = replace(state, deal=deal, seat=first, draw=shuffled_deck(setup, deal), spent=())
        return self.open_deal(state, events)


def deck_view_fields(state: DeckState, seat: Seat | None) -> dict[str, Any]:
    """The fields of a `DeckView`, for a game's own view to begin with."""
    setup = state.setup
    return {
        "seat": seat,
        "to_act": None if state.ending else state.seat,
        "scores": state.scores,
        "hand_sizes": tuple(map(len, state.hands)),
        "last_turn": state.last_turn,
        "hand": () if seat is None else state.hands[seat],
        "draw_count": len(state.draw),
        "deal": state.deal,
        "target": target_of(setup.options),
        "options": setup.options,
        "facts_version": setup.facts_version,
        "capitals_shown": sees_capitals(setup, seat),
        "neighbors_shown": sees_neighbors(setup, seat),
        "hinted": hinted_in_hand(state, seat),
    }


def sees_capitals(setup: Setup, seat: Seat | None) -> bool:
    return not is_on(HIDDEN_CAPITALS, setup.options) or setup.aids_for(seat).hints


def sees_neighbors(setup: Setup, seat: Seat | None) -> bool:
    return not is_on(HIDDEN_NEIGHBORS, setup.options) or setup.aids_for(seat).hints


def hints_left(state: DeckState, seat: Seat | None) -> frozenset[str]:
    """The states that have a hint for this seat whenever it holds their card."""
    aids = state.setup.aids_for(seat)
    return frozenset(aids.hinted) - aids.used


def hinted_in_hand(state: DeckState, seat: Seat | None) -> tuple[str, ...]:
    if seat is None or not (left := hints_left(state, seat)):
        return ()
    return tuple(dict.fromkeys(card.state for card in state.hands[seat] if card.state in left))


def fade_hint(state: S, code: str, *, correct: bool) -> S:
    """A right answer takes the state's hint away, so the next is recall. A miss brings it back."""
    aids = state.setup.aids_for(state.seat)
    if code not in aids.hinted:
        return state
    aids = replace(aids, used=aids.used | {code} if correct else aids.used - {code})
    return replace(state, setup=state.setup.with_aids(state.seat, aids))


def held_card(state: DeckState, card_id: str) -> Card:
    for card in state.hands[state.seat]:
        if card.id == card_id:
            return card
    raise IllegalMoveError("not-in-hand")


def take_from_hand(state: S, *cards: Card) -> S:
    ids = {card.id for card in cards}
    hand = tuple(card for card in state.hands[state.seat] if card.id not in ids)
    return replace(state, hands=_with(state.hands, state.seat, hand))


def award(state: S, points: int) -> S:
    """Score for the seat to act. Reaching the target ends the game at once."""
    score = state.scores[state.seat] + points
    ending = Ending.TARGET if score >= target_of(state.setup.options) else None
    return replace(state, scores=_with(state.scores, state.seat, score), ending=ending)


def charge(state: S, cost: int) -> tuple[S, int]:
    """Take a penalty from the seat to act, and say how much of it could be paid."""
    paid = min(cost, state.scores[state.seat])
    return award(state, -paid), paid


T = TypeVar("T")


def _with(values: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
