"""Americana: spell words about America with the initials on the cards."""

from dataclasses import dataclass, replace

from games.engine.errors import IllegalMoveError
from games.engine.events import Event
from games.engine.moves import AllowWord, Move, Notice
from games.engine.setup import Seat
from games.rules.deck import Cards, blue_numbers
from games.rules.deck_game import (
    DeckGame,
    DeckState,
    DeckView,
    award,
    deck_view_fields,
    held_card,
    take_from_hand,
)
from games.rules.options import WORD_BANK, is_on
from games.rules.spelling import letters_given
from geography.lexicon import MIN_LETTERS, Lexicon, Word, letters_of, load_lexicon

MAX_OPEN_WORDS = 4
WORD_BANK_SIZE = 5
NEW_WORD = 0


@dataclass(frozen=True, slots=True)
class Spell(Move):
    kind = "spell"
    word: int
    """The id of an open word, or `NEW_WORD`."""
    cards: str
    """Card ids in order, separated by spaces."""
    letters: str
    """The letter that each card gives."""

    @classmethod
    def using(cls, word: int, cards: Cards, letters: str) -> "Spell":
        return cls(word, " ".join(card.id for card in cards), letters)


@dataclass(frozen=True, slots=True)
class OpenWord:
    id: int
    """Never used twice in a game."""
    cards: Cards
    letters: str
    changed: int
    """The turn on which it last grew."""

    @property
    def points(self) -> int:
        return sum(blue_numbers(self.cards))


@dataclass(frozen=True, slots=True)
class Spelled(Event):
    """A play began or extended a word without finishing it."""

    seat: Seat
    word: OpenWord
    cards: Cards
    """The cards just added. If they are all of the word's cards, the word is new."""
    letters: str


@dataclass(frozen=True, slots=True)
class WordFinished(Event):
    seat: Seat
    word: OpenWord
    entry: Word
    """The word as the list has it, with its gloss."""
    added: int
    """How many of its cards this play added."""
    numbers: tuple[int, ...]
    points: int


@dataclass(frozen=True, slots=True)
class WordDiscarded(Event):
    word: OpenWord


@dataclass(frozen=True, slots=True)
class WordAllowed(Event):
    name: str


@dataclass(frozen=True, slots=True)
class AmericanaState(DeckState):
    words: tuple[OpenWord, ...] = ()
    allowed_words: tuple[str, ...] = ()
    """Words that joined the list during this game."""

    @property
    def lexicon(self) -> Lexicon:
        return load_lexicon(self.setup.words_version, self.setup.added_words + self.allowed_words)


@dataclass(frozen=True, slots=True)
class AmericanaView(DeckView):
    words: tuple[OpenWord, ...]
    """In the order they were begun."""
    next_discard: int | None
    """The id of the word that a new one would discard. None while there is room."""
    word_bank: dict[int, tuple[Word, ...]]
    """What each open word could become, by its id. Empty without the Word Bank."""
    lexicon: Lexicon


class Americana(DeckGame[AmericanaState]):
    state_type = AmericanaState
    moves = (Spell,)

    def open_deal(self, state: AmericanaState, events: list[Event]) -> AmericanaState:
        return self.deal_hands(replace(state, words=()))

    def view(self, state: AmericanaState, seat: Seat | None) -> AmericanaView:
        lexicon, stalest = state.lexicon, _next_discard(state)
        banked = is_on(WORD_BANK, state.setup.options) or state.setup.aids_for(seat).hints
        return AmericanaView(
            **deck_view_fields(state, seat),
            words=state.words,
            next_discard=stalest.id if stalest else None,
            word_bank={
                word.id: tuple(lexicon.completions(word.letters)[:WORD_BANK_SIZE])
                for word in (state.words if banked else ())
            },
            lexicon=lexicon,
        )

    def legal_moves(self, view: AmericanaView) -> list[Move]:
        """The plays of one card. Any card can begin a state's name, so there is always one."""
        if not view.on_turn:
            return []
        stems = {NEW_WORD: "", **{word.id: word.letters for word in view.words}}
        return [
            Spell(word, card.id, letter)
            for word, stem in stems.items()
            for card in view.hand
            for letter in letters_given(card)
            if may_lie_on_table(stem + letter, view.lexicon)
        ]

    def take_notice(
        self, state: AmericanaState, notice: Notice, events: list[Event]
    ) -> AmericanaState:
        if not isinstance(notice, AllowWord):
            return super().take_notice(state, notice, events)
        letters, lexicon = letters_of(notice.word), state.lexicon
        if len(letters) < MIN_LETTERS or lexicon.get(letters) or lexicon.is_offensive(letters):
            return state
        events.append(WordAllowed(notice.word))
        return replace(state, allowed_words=(*state.allowed_words, notice.word))

    def play(self, state: AmericanaState, move: Move, events: list[Event]) -> AmericanaState:
        if not isinstance(move, Spell):
            raise IllegalMoveError("unknown-move")
        cards, letters = _read_play(state, move)
        word = _word_to_extend(state, move.word, cards)
        word = OpenWord(word.id, word.cards + cards, word.letters + letters, state.turn)
        if not may_lie_on_table(word.letters, state.lexicon):
            raise IllegalMoveError("not-a-word")

        state = take_from_hand(state, *cards)
        entry = state.lexicon.get(word.letters)
        if entry and len(word.letters) >= MIN_LETTERS:
            numbers = blue_numbers(word.cards)
            events.append(WordFinished(state.seat, word, entry, len(cards), numbers, word.points))
            return self.end_turn(award(_remove(state, word), word.points), events)

        events.append(Spelled(state.seat, word, cards, letters))
        if move.word != NEW_WORD:
            words = tuple(word if other.id == word.id else other for other in state.words)
            return self.end_turn(replace(state, words=words), events)
        if stalest := _next_discard(state):
            events.append(WordDiscarded(stalest))
            state = _remove(state, stalest)
        return self.end_turn(replace(state, words=(*state.words, word)), events)


def may_lie_on_table(letters: str, lexicon: Lexicon) -> bool:
    """One test for both faults, so that a refusal never marks a string as offensive."""
    return lexicon.begins_word(letters) and not lexicon.is_offensive(letters)


def _read_play(state: AmericanaState, move: Spell) -> tuple[Cards, str]:
    ids, letters = move.cards.split(), move.letters.upper()
    if not ids:
        raise IllegalMoveError("no-cards")
    if len(set(ids)) != len(ids):
        raise IllegalMoveError("card-repeated")
    cards = tuple(held_card(state, card_id) for card_id in ids)
    if len(letters) != len(cards):
        raise IllegalMoveError("one-letter-a-card")
    for card, letter in zip(cards, letters, strict=True):
        if letter not in letters_given(card):
            raise IllegalMoveError("wrong-letter", card=card.id)
    return cards, letters


def _word_to_extend(state: AmericanaState, word_id: int, cards: Cards) -> OpenWord:
    if word_id == NEW_WORD:
        if len(cards) > 1:
            raise IllegalMoveError("one-card-to-begin")
        # A turn begins at most one word, so the turn's number is a fresh id.
        return OpenWord(state.turn + 1, (), "", state.turn)
    for word in state.words:
        if word.id == word_id:
            return word
    raise IllegalMoveError("no-such-word")


def _next_discard(state: AmericanaState) -> OpenWord | None:
    if len(state.words) < MAX_OPEN_WORDS:
        return None
    return min(state.words, key=lambda word: word.changed)


def _remove(state: AmericanaState, word: OpenWord) -> AmericanaState:
    words = tuple(other for other in state.words if other.id != word.id)
    return replace(state, words=words, spent=state.spent + word.cards)
