"""What a move caused. Each game adds events of its own."""

from dataclasses import dataclass

from games.engine.setup import Seat


@dataclass(frozen=True, slots=True)
class Event:
    def visible_to(self, viewer: Seat | None) -> bool:
        """Whether this seat, or the projector (None), may learn of the event."""
        return True


@dataclass(frozen=True, slots=True)
class PrivateEvent(Event):
    seat: Seat

    def visible_to(self, viewer: Seat | None) -> bool:
        return viewer == self.seat


@dataclass(frozen=True, slots=True)
class Claimed(PrivateEvent):
    """A seat asserted a fact, rightly or wrongly."""

    fact: str
    answer: str
    correct: bool
    choices: int
    """How many answers were on offer, so that a guess can be allowed for."""
    hinted: bool
    """The answer could be read off the screen, so this shows reading and not recall."""


@dataclass(frozen=True, slots=True)
class Missed(PrivateEvent):
    """A seat let pass a score that knowing this fact would have shown it."""

    fact: str
    hinted: bool


@dataclass(frozen=True, slots=True)
class BellRang(Event):
    """The turn under way is the last."""
