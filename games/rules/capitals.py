"""State Capitals: take the pile by pairing a state with its capital."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.errors import IllegalMoveError
from games.engine.events import Claimed, Event, Missed, PrivateEvent
from games.engine.moves import Move
from games.engine.setup import Seat
from games.rules.capital_choices import capital_choices
from games.rules.deck import Card, Cards, blue_numbers
from games.rules.deck_game import (
    award,
    charge,
    deck_view_fields,
    fade_hint,
    held_card,
    hints_left,
    sees_capitals,
    take_from_hand,
)
from games.rules.events import ClaimFailed
from games.rules.options import CAPITAL_CALL, is_on, states_in_play
from games.rules.pile import (
    CardPlayed,
    PileGame,
    PileState,
    PileView,
    add_to_pile,
    capture_pile,
    top_card,
    top_to_take,
)
from geography.atlas import load_atlas
from geography.facts import capital_fact

WRONG_CLAIM_COST = 20
CALL_REWARD = 10


class Pairing(StrEnum):
    TOP_GUEST = "top-guest"
    """The top card's guest is my state's capital."""
    MY_GUEST = "my-guest"
    """My guest is the top state's capital."""

    def pair(self, card: Card, top: Card) -> tuple[str, str]:
        """The state's code and the city that is claimed as its capital."""
        return (card.state, top.guest) if self is Pairing.TOP_GUEST else (top.state, card.guest)


_PAIRINGS = tuple(Pairing)


@dataclass(frozen=True, slots=True)
class Play(Move):
    kind = "play"
    card: str


@dataclass(frozen=True, slots=True)
class Claim(Move):
    kind = "claim"
    card: str
    pairing: str


@dataclass(frozen=True, slots=True)
class WildClaim(Move):
    kind = "wild"
    card: str
    capital: str


@dataclass(frozen=True, slots=True)
class Call(Move):
    kind = "call"
    capital: str


@dataclass(frozen=True, slots=True)
class Captured(Event):
    seat: Seat
    card: Card
    state: str
    capital: str
    cards: Cards
    """The pile, bottom first, and then the card that took it."""
    numbers: tuple[int, ...]
    points: int


@dataclass(frozen=True, slots=True)
class CallWon(Event):
    seat: Seat
    state: str
    capital: str
    points: int


@dataclass(frozen=True, slots=True)
class CallFailed(Event):
    seat: Seat


@dataclass(frozen=True, slots=True)
class CapitalCorrected(PrivateEvent):
    state: str
    capital: str
    answer: str


@dataclass(frozen=True, slots=True)
class CapitalsState(PileState):
    calling: Card | None = None


@dataclass(frozen=True, slots=True)
class CapitalsView(PileView):
    calling: Card | None
    """The covered card, while the seat to act owes a Capital Call on it."""
    choices: tuple[str, ...]
    """Cities for a Call or a wild. Only for the seat to act, and only if it can use them."""

    @property
    def pile_points(self) -> int:
        return sum(blue_numbers(self.pile))


class Capitals(PileGame[CapitalsState]):
    state_type = CapitalsState
    moves = (Play, Claim, WildClaim, Call)

    def view(self, state: CapitalsState, seat: Seat | None) -> CapitalsView:
        choices: tuple[str, ...] = ()
        if seat is not None and seat == self.to_act(state):
            holds_wild = any(card.wild for card in state.hands[seat])
            if asked := state.calling or (top_card(state.pile) if holds_wild else None):
                choices = capital_choices(state.setup, asked.state, seat)
        return CapitalsView(
            **deck_view_fields(state, seat),
            pile=state.pile,
            calling=None if state.ending else state.calling,
            choices=choices,
        )

    def legal_moves(self, view: CapitalsView) -> list[Move]:
        if not view.on_turn:
            return []
        if view.calling:
            return [Call(city) for city in view.choices]
        moves: list[Move] = []
        for card in view.hand:
            moves.append(Play(card.id))
            if card.wild:
                moves += [WildClaim(card.id, city) for city in view.choices]
            elif view.top:
                moves += [Claim(card.id, pairing.value) for pairing in Pairing]
        return moves

    def play(self, state: CapitalsState, move: Move, events: list[Event]) -> CapitalsState:
        match move:
            case Call():
                state = _call(state, move.capital, events)
            case _ if state.calling:
                raise IllegalMoveError("call-first")
            case Play():
                state = _play_plainly(state, held_card(state, move.card), events)
            case Claim() | WildClaim():
                state = _claim(state, held_card(state, move.card), move, events)
            case _:
                raise IllegalMoveError("unknown-move")
        return state if state.calling else self.end_turn(state, events)


def _play_plainly(state: CapitalsState, card: Card, events: list[Event]) -> CapitalsState:
    events.append(CardPlayed(state.seat, card))
    if top := top_card(state.pile):
        atlas = load_atlas(state.setup.facts_version)
        held = (other for other in state.hands[state.seat] if not other.wild)
        pairs = (pairing.pair(other, top) for other in held for pairing in _PAIRINGS)
        for code in dict.fromkeys(code for code, city in pairs if atlas[code].capital == city):
            events.append(Missed(state.seat, capital_fact(code), _is_shown(state, code)))
        if not card.wild and is_on(CAPITAL_CALL, state.setup.options):
            state = replace(state, calling=top)
    return add_to_pile(take_from_hand(state, card), card)


def _claim(
    state: CapitalsState, card: Card, move: Claim | WildClaim, events: list[Event]
) -> CapitalsState:
    top = top_to_take(state.pile, card, as_wild=isinstance(move, WildClaim))
    if isinstance(move, WildClaim):
        code, city = top.state, move.capital
        choices = _count_choices(state, code, city)
    else:
        if move.pairing not in _PAIRINGS:
            raise IllegalMoveError("unknown-pairing")
        code, city = Pairing(move.pairing).pair(card, top)
        # The guest could have been the capital of any other state in the deck.
        atlas = load_atlas(state.setup.facts_version)
        choices = len(states_in_play(state.setup.options, atlas)) - 1

    correct, verdict = _judge(state, code, city, choices)
    state = take_from_hand(fade_hint(state, code, correct=correct), card)
    if not correct:
        state, paid = charge(state, WRONG_CLAIM_COST)
        events += [ClaimFailed(state.seat, paid, card), *verdict]
        return add_to_pile(state, card)
    cards = (*state.pile, card)
    numbers = blue_numbers(cards)
    events += [Captured(state.seat, card, code, city, cards, numbers, sum(numbers)), *verdict]
    return capture_pile(award(state, sum(numbers)), card, events)


def _call(state: CapitalsState, city: str, events: list[Event]) -> CapitalsState:
    if state.calling is None:
        raise IllegalMoveError("no-call")
    code = state.calling.state
    correct, verdict = _judge(state, code, city, _count_choices(state, code, city))
    state = replace(fade_hint(state, code, correct=correct), calling=None)
    if not correct:
        events += [CallFailed(state.seat), *verdict]
        return state
    events += [CallWon(state.seat, code, city, CALL_REWARD), *verdict]
    return award(state, CALL_REWARD)


def _count_choices(state: CapitalsState, code: str, city: str) -> int:
    """How many cities were on offer. Refuses one that was not."""
    choices = capital_choices(state.setup, code, state.seat)
    if city not in choices:
        raise IllegalMoveError("not-a-choice")
    return len(choices)


def _is_shown(state: CapitalsState, code: str) -> bool:
    """Whether the seat to act could read this state's capital off a card during this turn."""
    if sees_capitals(state.setup, state.seat):
        return True
    just_played = state.pile[-1:] if state.calling else ()
    held = (*state.hands[state.seat], *just_played)
    return code in hints_left(state, state.seat) and any(card.state == code for card in held)


def _judge(state: CapitalsState, code: str, city: str, choices: int) -> tuple[bool, list[Event]]:
    """Whether the city is the capital, and the private events that say so."""
    capital = load_atlas(state.setup.facts_version)[code].capital
    correct, hinted = city == capital, _is_shown(state, code)
    events: list[Event] = [Claimed(state.seat, capital_fact(code), city, correct, choices, hinted)]
    if not correct:
        events.append(CapitalCorrected(state.seat, code, capital, city))
    return correct, events
