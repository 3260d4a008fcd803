"""The letters that cards give."""

from collections.abc import Sequence
from string import ascii_uppercase

from games.rules.deck import Card, Cards


def letters_given(card: Card) -> str:
    """The initials of its state and its guest, or the alphabet for a wild."""
    if card.wild:
        return ascii_uppercase
    return card.name[0] if card.name[0] == card.guest[0] else card.name[0] + card.guest[0]


def cards_spelling(letters: str, hand: Sequence[Card]) -> Cards | None:
    """Cards that give these letters in order, preferring those that come first in the hand."""
    if not letters:
        return ()
    if len(letters) > len(hand):
        return None
    for card in hand:
        if letters[0] in letters_given(card):
            rest = cards_spelling(letters[1:], [other for other in hand if other is not card])
            if rest is not None:
                return (card, *rest)
    return None
