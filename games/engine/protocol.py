"""What every game provides."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeVar

from games.engine.events import Event
from games.engine.moves import Move
from games.engine.setup import Seat, Setup


class Ending(StrEnum):
    TARGET = "target"
    LAST_DEAL = "last-deal"
    BELL = "bell"
    HALT = "halt"
    LIMIT = "limit"
    """A penalty score went over the limit."""
    CARD = "card"
    """A card that ends the game was turned."""


@dataclass(frozen=True, slots=True)
class Outcome:
    scores: tuple[int, ...]
    places: tuple[int, ...]
    """Each seat's place, from 1. Ties share one. Only the game knows whether high or low wins."""
    ending: Ending

    @property
    def winners(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


@dataclass(frozen=True, slots=True)
class View:
    """What one seat may see. Each game extends it; templates and bots get nothing else."""

    seat: Seat | None
    """Whose view this is. None is the projector's."""
    to_act: Seat | None
    scores: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    last_turn: bool
    """The bell has rung."""

    @property
    def on_turn(self) -> bool:
        return self.seat is not None and self.seat == self.to_act


StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT", bound=View)


class Rules(Protocol[StateT, ViewT]):
    """Pure functions over frozen states: no clock, no global randomness, no Django.

    A state is a dataclass that keeps its `Setup` in a field named `setup`.
    """

    @property
    def moves(self) -> Sequence[type[Move]]:
        """The kinds of move that a seat can make."""

    def start(self, setup: Setup) -> StateT: ...

    def to_act(self, state: StateT) -> Seat | None:
        """The seat that the table waits for, or None once the game is over."""

    def turn(self, state: StateT) -> int:
        """How many turns are finished. A turn may take several moves."""

    def view(self, state: StateT, seat: Seat | None) -> ViewT: ...

    def legal_moves(self, view: ViewT) -> Sequence[Move]:
        """Moves that `apply` takes from this seat now, right or wrong. Empty off turn.

        A game with too many to list gives some, and at least one on turn.
        """

    def apply(self, state: StateT, move: Move) -> tuple[StateT, tuple[Event, ...]]:
        """Play a notice, or a move of the seat to act. Raises `IllegalMoveError`."""

    def outcome(self, state: StateT) -> Outcome | None: ...
