"""What the boards of the state-deck games share."""

from collections.abc import Iterable
from typing import TypeVar

from django.utils.translation import gettext as _

from classroom.activities.cards.tables.boards.base import Board, Correction, Line
from classroom.web.ui.cards import Face
from games.engine.events import Event
from games.rules.deck import Card
from games.rules.deck_game import DeckView
from games.rules.events import Dealt
from games.rules.options import TODAYS_POPULATION, is_on
from geography.atlas import load_atlas

V = TypeVar("V", bound=DeckView)

LONGEST_SUM_SHOWN = 8


class DeckBoard(Board[V]):
    def goal(self, view: V) -> str:
        return _("First to %(target)d") % {"target": view.target}

    def tell(self, event: Event, view: V) -> Line | Correction | None:
        if isinstance(event, Dealt):
            return Line(None, _("The cards ran out, so the whole deck was dealt again."))
        return super().tell(event, view)


def face_for(view: DeckView, *, show_neighbors: bool = False) -> Face:
    return Face(
        hide_capital=not view.capitals_shown,
        hide_neighbors=not (view.neighbors_shown or show_neighbors),
        todays_population=is_on(TODAYS_POPULATION, view.options),
    )


def card_name(card: Card) -> str:
    return card.name or _("a wild")


def state_name(code: str) -> str:
    return load_atlas()[code].name


def blue_sum(numbers: Iterable[int]) -> str:
    terms = list(numbers)
    if len(terms) > LONGEST_SUM_SHOWN:
        return _("The blue numbers of all %(count)d cards make %(total)d.") % {
            "count": len(terms),
            "total": sum(terms),
        }
    return _("Blue numbers: %(terms)s = %(total)d.") % {
        "terms": " + ".join(map(str, terms)),
        "total": sum(terms),
    }
