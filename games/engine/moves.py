"""Moves: what a seat does, and the notices that reach a table from outside."""

from dataclasses import dataclass
from typing import ClassVar

from games.engine.setup import Aids, Seat


@dataclass(frozen=True, slots=True)
class Move:
    """Fields hold only `str` and `int`, to survive JSON and forms. A notice may hold more."""

    kind: ClassVar[str]


@dataclass(frozen=True, slots=True)
class Notice(Move):
    """A move that no seat makes. Every game takes one at any point before its end."""


@dataclass(frozen=True, slots=True)
class Bell(Notice):
    """Time is up: the game ends once the current turn is finished."""

    kind = "bell"


@dataclass(frozen=True, slots=True)
class Halt(Notice):
    """The game ends now. A game that scores the cards left in hand scores them first."""

    kind = "halt"


@dataclass(frozen=True, slots=True)
class AllowWord(Notice):
    """The word joins the class list. Games without words ignore it."""

    kind = "allow-word"
    word: str


@dataclass(frozen=True, slots=True)
class ChangeAids(Notice):
    """The seat has these aids from now on. It causes no event, so no other seat learns of it."""

    kind = "change-aids"
    seat: Seat
    hints: bool
    fewer_choices: bool
    hinted: tuple[str, ...] = ()

    @classmethod
    def to(cls, seat: Seat, aids: Aids) -> "ChangeAids":
        return cls(seat, aids.hints, aids.fewer_choices, aids.hinted)

    @property
    def aids(self) -> Aids:
        return Aids(self.hints, self.fewer_choices, self.hinted)
