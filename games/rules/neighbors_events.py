"""What can happen in Build the Country."""

from dataclasses import dataclass

from games.engine.events import Event, PrivateEvent
from games.engine.setup import Seat
from games.rules.deck import Card


@dataclass(frozen=True, slots=True)
class Laid(Event):
    seat: Seat
    card: Card
    state: str
    """The card's own state, or the one that a wild stands for."""
    beside: str
    color: str
    """Which of the card's numbers is largest: "blue", "black" or "red". Empty for a wild."""
    number: int
    halved: bool
    points: int


@dataclass(frozen=True, slots=True)
class CardSetDown(Event):
    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class Stopped(Event):
    seat: Seat
    points: int
    """What the turn's cards scored in all."""


@dataclass(frozen=True, slots=True)
class HintTaken(Event):
    seat: Seat


@dataclass(frozen=True, slots=True)
class HintGiven(PrivateEvent):
    card: Card
    neighbors: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class BorderCorrected(PrivateEvent):
    """`state` does not touch `beside`. It touches `neighbors`."""

    card: Card
    state: str
    beside: str
    neighbors: tuple[str, ...]
