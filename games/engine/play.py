"""Playing a game one move at a time, and replaying it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from games.engine.errors import IllegalMoveError
from games.engine.events import Event
from games.engine.moves import ChangeAids, Move, Notice
from games.engine.protocol import Outcome, Rules
from games.engine.setup import Aids, Seat, Setup

# Enough to reach back to each seat's last move at a full table.
RECENT_MOVES = 48


@dataclass(frozen=True, slots=True)
class Played:
    number: int
    """From 1."""
    seat: Seat | None
    """None for a notice."""
    move: Move
    """May name a hidden card or a wrong answer: show other seats only the events."""
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Match:
    """A game after some number of moves. Playing a move makes a new match."""

    setup: Setup
    """As dealt. The copy in the state has the aids of the moment."""
    rules: Rules[Any, Any]
    state: Any
    number: int = 0
    recent: tuple[Played, ...] = ()

    @classmethod
    def start(cls, rules: Rules[Any, Any], setup: Setup) -> "Match":
        return cls(setup, rules, rules.start(setup))

    @property
    def to_act(self) -> Seat | None:
        return self.rules.to_act(self.state)

    @property
    def turn(self) -> int:
        return self.rules.turn(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.rules.outcome(self.state)

    def view(self, seat: Seat | None) -> Any:
        """The game's own kind of `View`, for a seat or for the projector (None)."""
        if seat is not None and not 0 <= seat < self.setup.seats:
            raise ValueError(f"There is no seat {seat} at a table of {self.setup.seats}.")
        return self.rules.view(self.state, seat)

    def aids_of(self, seat: Seat) -> Aids:
        current: Setup = self.state.setup
        return current.aids_for(seat)

    def play(self, move: Move) -> "Match":
        """Play a notice, or a move of the seat to act. Raises `IllegalMoveError`."""
        seat = self.to_act
        if seat is None:
            raise IllegalMoveError("game-over")
        state, events = self._apply(move)
        played = Played(self.number + 1, None if isinstance(move, Notice) else seat, move, events)
        recent = (*self.recent[1 - RECENT_MOVES :], played)
        return Match(self.setup, self.rules, state, played.number, recent)

    def _apply(self, move: Move) -> tuple[Any, tuple[Event, ...]]:
        if not isinstance(move, ChangeAids):
            return self.rules.apply(self.state, move)
        if not 0 <= move.seat < self.setup.seats:
            raise IllegalMoveError("no-such-seat")
        setup = self.state.setup.with_aids(move.seat, move.aids)
        return replace(self.state, setup=setup), ()


def replay(rules: Rules[Any, Any], setup: Setup, moves: Iterable[Move]) -> Match:
    match = Match.start(rules, setup)
    for move in moves:
        match = match.play(move)
    return match
