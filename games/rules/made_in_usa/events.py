"""What happens in Made in the USA. None of it is evidence of learning."""

from dataclasses import dataclass

from games.engine.events import Event, PrivateEvent
from games.engine.protocol import Ending
from games.engine.setup import Seat
from games.rules.made_in_usa.cards import Card, Cards, Wind, cost_of
from games.rules.made_in_usa.grid import Space


@dataclass(frozen=True, slots=True)
class Laid(Event):
    seat: Seat
    card: Card
    space: Space
    took_wild: bool
    off_line: bool


@dataclass(frozen=True, slots=True)
class Drew(Event):
    seat: Seat
    count: int
    """0 if the pile was empty."""


@dataclass(frozen=True, slots=True)
class Took(PrivateEvent):
    """Which cards were drawn."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class Traded(PrivateEvent):
    gave: Card
    got: Card


@dataclass(frozen=True, slots=True)
class BlockadeAimed(Event):
    seat: Seat
    target: Seat


@dataclass(frozen=True, slots=True)
class BlockadeAnswered(Event):
    seat: Seat
    canceled: bool


@dataclass(frozen=True, slots=True)
class Lifted(Event):
    seat: Seat
    was_blockaded: bool


@dataclass(frozen=True, slots=True)
class SatOut(Event):
    """A blockaded seat stopped."""

    seat: Seat
    freed: bool


@dataclass(frozen=True, slots=True)
class CardPutBack(Event):
    seat: Seat


@dataclass(frozen=True, slots=True)
class EasedOut(Event):
    """Easy Out discarded a hand of nothing but Don't Tread on Me."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class WindTurned(Event):
    seat: Seat
    wind: Wind
    took_effect: bool
    turn: int


@dataclass(frozen=True, slots=True)
class RoundDropped(Event):
    """The game ended before everyone had a turn in this round, so no hand of it is scored."""

    round: int


@dataclass(frozen=True, slots=True)
class RoundScored(Event):
    round: int
    hands: tuple[Cards, ...]
    """Every hand is shown once it is scored."""
    totals: tuple[int, ...]
    stalemate: bool
    wind: WindTurned | None
    """The Changes card of the round's last turn, if it had one."""
    ending: Ending | None

    @property
    def penalties(self) -> tuple[int, ...]:
        return tuple(map(cost_of, self.hands))

    @property
    def went_out(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, hand in enumerate(self.hands) if not hand)
