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
    """By a hint."""
    points: int
    repeat: bool = False
    """On a set: the state was on the map already, so it scored half."""


@dataclass(frozen=True, slots=True)
class CardSetDown(Event):
    seat: Seat
    card: Card
    points: int = 0
    """On a set, Alaska and Hawaii score."""


@dataclass(frozen=True, slots=True)
class MapFinished(Event):
    """A seat laid the last state that the set's map lacked."""

    seat: Seat
    states: tuple[str, ...]
    points: int


@dataclass(frozen=True, slots=True)
class MapCleared(Event):
    """A full map was picked up, all but the state that begins the next."""

    kept: str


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
