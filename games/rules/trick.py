"""A trick of Hi-Number: cards laid in turn, each with a higher blue number or wild."""

from dataclasses import dataclass

from games.engine.setup import Seat
from games.rules.deck import Card


@dataclass(frozen=True, slots=True)
class Laid:
    seat: Seat
    card: Card


Trick = tuple[Laid, ...]
"""The lead comes first."""


def high_card(trick: Trick) -> Card | None:
    """The state card to beat. A wild leaves it unchanged, so a trick of wilds has none."""
    return next((laid.card for laid in reversed(trick) if not laid.card.wild), None)


def beats(card: Card, high: Card | None) -> bool:
    return high is None or bool(card.wild) or card.blue > high.blue


def trick_points(trick: Trick) -> int:
    return sum(laid.card.blue for laid in trick)
