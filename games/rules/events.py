"""Events that the state-deck games share."""

from dataclasses import dataclass

from games.engine.events import Event
from games.engine.setup import Seat
from games.rules.deck import Card


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    """Every hand was empty, so the table was cleared and the whole deck dealt afresh."""

    deal: int
    first: Seat


@dataclass(frozen=True, slots=True)
class ClaimFailed(Event):
    """All that the table learns of a wrong claim."""

    seat: Seat
    penalty: int
    """What was paid. A score never falls below 0."""
    card: Card | None
    """The card, if it stays on the table. None if it went back to the hand."""
