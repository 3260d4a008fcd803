"""A bot for Americana. It finishes the best word it knows, or else plays one card."""

from collections.abc import Iterator, Sequence

from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.moves import Move
from games.rules.americana import NEW_WORD, AmericanaView, Spell, may_lie_on_table
from games.rules.deck import Card, Cards, blue_numbers
from games.rules.spelling import cards_spelling, letters_given
from geography.lexicon import MIN_LETTERS, Word


def choose(view: AmericanaView, dice: Dice, recall: Recall) -> Move:
    # Wilds come last, so that a word is spelled without them if it can be.
    hand = sorted(view.hand, key=lambda card: (bool(card.wild), -card.blue))
    finishes = [
        (word.points + sum(blue_numbers(cards)), Spell.using(word.id, cards, ending))
        for word in view.words
        for cards, ending in _endings(view, word.letters, hand, recall)
    ]
    if finishes:
        return max(finishes, key=lambda finish: finish[0])[1]
    if not recall.level.plans_ahead:
        return _build_toward_a_word(view, hand, dice, recall)
    return _prepare(view, hand, recall)


def _knows(view: AmericanaView, word: Word, recall: Recall) -> bool:
    return recall.knows_word(word.letters, familiar=word.familiar) or any(
        word in bank for bank in view.word_bank.values()
    )


def _endings(
    view: AmericanaView, stem: str, hand: Sequence[Card], recall: Recall
) -> Iterator[tuple[Cards, str]]:
    """Each way that this hand can finish a word that the bot knows."""
    on_hand = set("".join(map(letters_given, hand)))
    for word in view.lexicon.completions(stem):
        ending = word.letters[len(stem) :]
        if (
            len(ending) <= len(hand)
            and len(word.letters) >= MIN_LETTERS
            and on_hand.issuperset(ending)
            and may_lie_on_table(word.letters, view.lexicon)
            and _knows(view, word, recall)
            and (cards := cards_spelling(ending, hand))
        ):
            yield cards, ending


def _single_cards(view: AmericanaView, hand: Sequence[Card]) -> Iterator[tuple[Spell, Card, str]]:
    """Each play of one card and the letters it leaves. Wilds are kept while there is a choice."""
    stems = {NEW_WORD: "", **{word.id: word.letters for word in view.words}}
    for card in [card for card in hand if not card.wild] or hand[:1]:
        for letter in letters_given(card):
            for word, stem in stems.items():
                if may_lie_on_table(stem + letter, view.lexicon):
                    yield Spell(word, card.id, letter), card, stem + letter


def _build_toward_a_word(
    view: AmericanaView, hand: Sequence[Card], dice: Dice, recall: Recall
) -> Spell:
    plays = list(_single_cards(view, hand))
    extensions = [
        move
        for move, _, letters in plays
        if move.word != NEW_WORD
        and any(_knows(view, word, recall) for word in view.lexicon.completions(letters))
    ]
    openings = [move for move, _, _ in plays if move.word == NEW_WORD]
    return dice.pick(extensions or openings, "play")


def _prepare(view: AmericanaView, hand: Sequence[Card], recall: Recall) -> Spell:
    """Begin a word that the rest of the hand can finish next turn, or shed the poorest card."""

    def promise(play: tuple[Spell, Card, str]) -> tuple[int, int]:
        _, card, letters = play
        rest = [other for other in hand if other is not card]
        endings = _endings(view, letters, rest, recall)
        best = max((card.blue + sum(blue_numbers(cards)) for cards, _ in endings), default=0)
        return best, -card.blue

    openings = (play for play in _single_cards(view, hand) if play[0].word == NEW_WORD)
    return max(openings, key=promise)[0]
