"""Moves: what a seat does, and the notices that reach a table from outside."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class Move:
    """Fields hold only `str` and `int`, so that a move survives JSON and an HTML form."""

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
