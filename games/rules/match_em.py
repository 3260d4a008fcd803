"""Match-Em: take the pile by matching an initial on its top card."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.errors import IllegalMoveError
from games.engine.events import Event
from games.engine.moves import Move
from games.engine.setup import Seat
from games.rules.deck import Card, Cards
from games.rules.deck_game import award, deck_view_fields, held_card, take_from_hand
from games.rules.pile import (
    CardPlayed,
    PileGame,
    PileState,
    PileView,
    add_to_pile,
    capture_pile,
    top_to_take,
)


class Word(StrEnum):
    """One of a card's two names. Black sits beside the state and red beside the guest."""

    STATE = "state"
    GUEST = "guest"

    def on(self, card: Card) -> str:
        """Empty on a wild."""
        return card.name if self is Word.STATE else card.guest

    def number(self, card: Card) -> int:
        return card.black if self is Word.STATE else card.red

    def total(self, cards: Cards) -> int:
        return sum(map(self.number, cards))


_WORDS = tuple(Word)


@dataclass(frozen=True, slots=True)
class Play(Move):
    kind = "play"
    card: str


@dataclass(frozen=True, slots=True)
class Pair(Move):
    kind = "match"
    card: str
    word: str
    top_word: str


@dataclass(frozen=True, slots=True)
class WildPair(Move):
    kind = "wild"
    card: str
    top_word: str


@dataclass(frozen=True, slots=True)
class Term:
    """What one card adds to a score."""

    state: str
    """Empty for a wild."""
    beside: Word
    number: int


@dataclass(frozen=True, slots=True)
class Tally:
    """How a pile was taken, and what it came to."""

    seat: Seat
    name: str
    """The matched word on the seat's card. Empty for a wild."""
    top_name: str
    terms: tuple[Term, ...]
    """The card that took the pile, and then the pile from the top down."""

    @property
    def points(self) -> int:
        return sum(term.number for term in self.terms)


@dataclass(frozen=True, slots=True)
class Matched(Event):
    card: Card
    top: Card
    tally: Tally


@dataclass(frozen=True, slots=True)
class MatchEmState(PileState):
    tallies: tuple[Tally, ...] = ()


@dataclass(frozen=True, slots=True)
class MatchEmView(PileView):
    tallies: tuple[Tally, ...]
    """One for each seat whose latest turn took a pile, oldest first."""


class MatchEm(PileGame[MatchEmState]):
    state_type = MatchEmState
    moves = (Play, Pair, WildPair)

    def view(self, state: MatchEmState, seat: Seat | None) -> MatchEmView:
        return MatchEmView(**deck_view_fields(state, seat), pile=state.pile, tallies=state.tallies)

    def legal_moves(self, view: MatchEmView) -> list[Move]:
        if not view.on_turn:
            return []
        return [move for card in view.hand for move in (Play(card.id), *matches(card, view.top))]

    def play(self, state: MatchEmState, move: Move, events: list[Event]) -> MatchEmState:
        if not isinstance(move, Play | Pair | WildPair):
            raise IllegalMoveError("unknown-move")
        card = held_card(state, move.card)
        tallies = tuple(tally for tally in state.tallies if tally.seat != state.seat)
        state = take_from_hand(state, card)
        if isinstance(move, Play):
            events.append(CardPlayed(state.seat, card))
            state = add_to_pile(state, card)
        else:
            tally = _tally(state, card, move)
            tallies += (tally,)
            events.append(Matched(card, state.pile[-1], tally))
            state = capture_pile(award(state, tally.points), card, events)
        return self.end_turn(replace(state, tallies=tallies), events)


def matches(card: Card, top: Card | None) -> list[Pair | WildPair]:
    """Every way in which this card takes the pile."""
    if top is None:
        return []
    if card.wild:
        return [WildPair(card.id, top_word.value) for top_word in _WORDS]
    return [
        Pair(card.id, word.value, top_word.value)
        for word in _WORDS
        for top_word in _WORDS
        if word.on(card)[0] == top_word.on(top)[0]
    ]


def worth(move: Pair | WildPair, card: Card, pile: Cards) -> int:
    word, top_word = _words_of(move)
    return word.number(card) + top_word.total(pile)


def _words_of(move: Pair | WildPair) -> tuple[Word, Word]:
    """A wild has no word of its own, and is worth the same in either color."""
    word = move.word if isinstance(move, Pair) else move.top_word
    if word not in _WORDS or move.top_word not in _WORDS:
        raise IllegalMoveError("unknown-word")
    return Word(word), Word(move.top_word)


def _tally(state: MatchEmState, card: Card, move: Pair | WildPair) -> Tally:
    top = top_to_take(state.pile, card, as_wild=isinstance(move, WildPair))
    word, top_word = _words_of(move)
    name, top_name = word.on(card), top_word.on(top)
    if not card.wild and name[0] != top_name[0]:
        raise IllegalMoveError("initials-differ", name=name, top_name=top_name)
    beneath = (Term(held.state, top_word, top_word.number(held)) for held in reversed(state.pile))
    return Tally(state.seat, name, top_name, (Term(card.state, word, word.number(card)), *beneath))
