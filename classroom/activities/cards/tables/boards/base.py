from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from django.utils.translation import gettext as _
from django_stubs_ext import StrPromise

from classroom.web.ui.cards import Card
from games.engine.events import BellRang, Event
from games.engine.protocol import View
from geography.facts import Skill

V = TypeVar("V", bound=View)


@dataclass(frozen=True, slots=True)
class Line:
    """Something that happened. The text follows the name of the seat, if there is one."""

    seat: int | None
    text: str
    why: str = ""
    points: int = 0
    headline: str = ""
    """Splashed over the table for a moment, with the points."""
    cards: tuple[Card, ...] = ()
    """A few of the state-deck cards that were won, shown with the headline."""


@dataclass(frozen=True)
class Correction:
    """The right fact after a wrong claim, to be shown on a map."""

    text: str
    states: tuple[str, ...]
    capital: bool = False


@dataclass(frozen=True)
class SeatNote:
    """Something that the whole table may know about a seat, shown by its name."""

    text: str
    short: str = ""
    """Stands in for the text where seats are narrow."""
    style: str = ""
    """Adds the class `seat__note--<style>`."""


class Board(ABC, Generic[V]):
    """Its templates are `activities/cards/tables/<key>/<part>.jinja`, and its styles `tables/css/<key>.css`."""

    key: ClassVar[str]
    title: ClassVar[StrPromise]
    blurb: ClassVar[StrPromise]
    parts: ClassVar[tuple[str, ...]] = ("table", "hand")
    script: ClassVar[str] = ""
    skill: ClassVar[Skill | None] = None
    """What the game's claims are evidence of, and so what its side questions ask."""
    lowest_wins: ClassVar[bool] = False
    takes_words: ClassVar[bool] = False
    refusals: ClassVar[Mapping[str, StrPromise]] = {}
    """A sentence for each refusal that a child can meet in ordinary play, by its code."""
    told_to_each: ClassVar[tuple[type[Event], ...]] = ()
    """Public events whose words depend on the reader. Onlookers share one telling of the rest."""

    @abstractmethod
    def goal(self, view: V) -> str: ...

    @abstractmethod
    def prompt(self, view: V) -> str:
        """One sentence that tells the seat to act what to do."""

    @abstractmethod
    def tip(self, view: V) -> str:
        """Takes the prompt's place for a child who is stuck. It never gives a fact away."""

    @abstractmethod
    def context(self, view: V) -> dict[str, Any]:
        """What the board's own templates need besides `view`."""

    def seat_notes(self, view: V, seat: int) -> Sequence[SeatNote]:
        return ()

    def tell(self, event: Event, view: V) -> Line | Correction | None:
        """The answer is kept for later moves, so it may use only what never changes in `view`."""
        if isinstance(event, BellRang):
            return Line(None, _("Time is up! This is the last turn."))
        return None
