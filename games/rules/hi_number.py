"""Hi-Number: beat the last blue number or pass, and the last card takes the trick."""

from dataclasses import dataclass, replace

from games.engine.errors import IllegalMoveError
from games.engine.events import Claimed, Event, PrivateEvent
from games.engine.moves import Move
from games.engine.setup import Options, Seat, Setup
from games.rules.deck import Card
from games.rules.deck_game import (
    DeckGame,
    DeckState,
    DeckView,
    award,
    charge,
    deck_view_fields,
    held_card,
    take_from_hand,
)
from games.rules.events import ClaimFailed
from games.rules.options import HIDDEN_NUMBERS, is_on
from games.rules.trick import Laid, Trick, beats, high_card, trick_points
from geography.facts import Skill, state_fact

WRONG_CLAIM_COST = 10
EARLIER_OR_LATER = 2


@dataclass(frozen=True, slots=True)
class Play(Move):
    kind = "play"
    card: str


@dataclass(frozen=True, slots=True)
class Pass(Move):
    kind = "pass"


@dataclass(frozen=True, slots=True)
class CardLaid(Event):
    seat: Seat
    card: Card
    led: bool


@dataclass(frozen=True, slots=True)
class Passed(Event):
    seat: Seat
    automatic: bool
    """The seat held no card that it could play. Never so under Hidden Numbers."""


@dataclass(frozen=True, slots=True)
class TrickTaken(Event):
    seat: Seat
    trick: Trick
    points: int


@dataclass(frozen=True, slots=True)
class OrderCorrected(PrivateEvent):
    earlier: str
    """The state that the seat claimed had joined later."""
    later: str


@dataclass(frozen=True, slots=True)
class HiNumberState(DeckState):
    trick: Trick = ()
    passed: tuple[Seat, ...] = ()
    last_trick: Trick = ()


@dataclass(frozen=True, slots=True)
class HiNumberView(DeckView):
    trick: Trick
    passed: tuple[Seat, ...]
    """Since the trick's last card."""
    last_trick: Trick
    """The latest that was taken in this deal."""
    numbers_shown: bool
    """Whether the cards in this viewer's hand show their blue numbers."""

    @property
    def high(self) -> Card | None:
        return high_card(self.trick)

    @property
    def claims(self) -> bool:
        """Whether following with a state card is a claim, which may be wrong."""
        return _hidden(self.options) and self.high is not None

    def may_play(self, card: Card) -> bool:
        return self.claims or beats(card, self.high)


class HiNumber(DeckGame[HiNumberState]):
    state_type = HiNumberState
    moves = (Play, Pass)

    def open_deal(self, state: HiNumberState, events: list[Event]) -> HiNumberState:
        return self.deal_hands(replace(state, last_trick=()))

    def view(self, state: HiNumberState, seat: Seat | None) -> HiNumberView:
        return HiNumberView(
            **deck_view_fields(state, seat),
            trick=state.trick,
            passed=state.passed,
            last_trick=state.last_trick,
            numbers_shown=_sees_numbers(state.setup, seat),
        )

    def legal_moves(self, view: HiNumberView) -> list[Move]:
        return open_moves(view) if view.on_turn else []

    def play(self, state: HiNumberState, move: Move, events: list[Event]) -> HiNumberState:
        match move:
            case Play():
                state = self._follow(state, held_card(state, move.card), events)
            case Pass() if state.trick:
                events.append(Passed(state.seat, automatic=False))
                state = replace(state, passed=(*state.passed, state.seat))
            case Pass():
                raise IllegalMoveError("must-lead")
            case _:
                raise IllegalMoveError("unknown-move")
        return self._go_round(state, events)

    def _follow(self, state: HiNumberState, card: Card, events: list[Event]) -> HiNumberState:
        seat, high = state.seat, high_card(state.trick)
        if high and not card.wild:
            correct = beats(card, high)
            if _hidden(state.setup.options):
                fact = state_fact(Skill.STATEHOOD, card.state)
                hinted = _sees_numbers(state.setup, seat)
                events.append(Claimed(seat, fact, high.state, correct, EARLIER_OR_LATER, hinted))
            elif not correct:
                raise IllegalMoveError("too-low", number=high.blue)
            if not correct:
                state, paid = charge(state, WRONG_CLAIM_COST)
                events.append(ClaimFailed(seat, paid, None))
                events.append(OrderCorrected(seat, card.state, high.state))
                return replace(state, passed=(*state.passed, seat))
        events.append(CardLaid(seat, card, led=not state.trick))
        hands, draw = self.refilled(take_from_hand(state, card))
        trick = (*state.trick, Laid(seat, card))
        return replace(state, hands=hands, draw=draw, trick=trick, passed=())

    def _go_round(self, state: HiNumberState, events: list[Event]) -> HiNumberState:
        """Find the next seat with a choice. The trick is over if play gets back to its holder."""
        holder, high = state.trick[-1].seat, high_card(state.trick)
        always_asked = _hidden(state.setup.options)
        seat, turn, passed = state.seat, state.turn, state.passed
        while (seat := (seat + 1) % state.setup.seats) != holder:
            if hand := state.hands[seat]:
                # After the bell, the rest of the trick is the one last turn that it allows.
                turn += 0 if state.last_turn else 1
                if always_asked or any(beats(card, high) for card in hand):
                    return replace(state, seat=seat, turn=turn, passed=passed)
                events.append(Passed(seat, automatic=True))
                passed += (seat,)
        trick, points = state.trick, trick_points(state.trick)
        events.append(TrickTaken(holder, trick, points))
        spent = (*state.spent, *(laid.card for laid in state.last_trick))
        state = replace(
            state, seat=holder, turn=turn, trick=(), passed=(), last_trick=trick, spent=spent
        )
        return self.end_turn(award(state, points), events, go_again=True)


def open_moves(view: HiNumberView) -> list[Move]:
    plays: list[Move] = [Play(card.id) for card in view.hand if view.may_play(card)]
    return [*plays, Pass()] if view.trick else plays


def _hidden(options: Options) -> bool:
    return is_on(HIDDEN_NUMBERS, options)


def _sees_numbers(setup: Setup, seat: Seat | None) -> bool:
    return not _hidden(setup.options) or setup.aids_for(seat).hints
