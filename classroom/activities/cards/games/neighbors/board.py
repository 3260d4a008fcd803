"""The board of Build the Country."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.activities.cards.games.neighbors.guide import GUIDE
from classroom.activities.cards.tables.boards.base import Correction, Line
from classroom.activities.cards.tables.boards.deck import DeckBoard, card_name, face_for, state_name
from classroom.activities.cards.tables.boards.templates import render_part
from classroom.web.ui.cards import Face, places_beside
from classroom.web.ui.wording import listed
from games.engine.events import Event
from games.rules.deck import Card
from games.rules.events import ClaimFailed
from games.rules.neighbors import WRONG_CLAIM_COST
from games.rules.neighbors_events import (
    BorderCorrected,
    CardSetDown,
    HintGiven,
    HintTaken,
    Laid,
    Stopped,
)
from games.rules.neighbors_table import Clue, NeighborsView, borders_nothing
from geography.atlas import load_atlas
from geography.facts import Skill
from geography.shapes import MAP_VIEW_BOX, load_shapes

# In map units, at the size of the map's lettering.
LETTER_WIDTH = 11.5

LARGEST_NUMBER = {
    "blue": gettext_lazy("Its biggest number is statehood, %(number)d."),
    "black": gettext_lazy("Its biggest number is size, %(number)d."),
    "red": gettext_lazy("Its biggest number is population, %(number)d."),
    "": gettext_lazy("A wild is worth %(number)d."),
}


@dataclass(slots=True)
class HandCard:
    card: Card
    face: Face
    clue: Clue | None
    stands_alone: bool

    @property
    def beside(self) -> str:
        return places_beside(self.card.state, self.face) if self.card.state else ""


class NeighborsBoard(DeckBoard[NeighborsView]):
    key = "neighbors"
    folder = "neighbors"
    title = gettext_lazy("Build the Country")
    blurb = gettext_lazy("Lay states beside their neighbors on the map.")
    guide = GUIDE
    option_words = {
        "hidden_neighbors": (
            gettext_lazy("Hidden Neighbors"),
            gettext_lazy("Cards do not show their neighbors."),
        ),
    }
    parts = ("table", "actions", "hand")
    script = "neighbors/board.js"
    skill = Skill.BORDER
    refusals = {
        "water-border": gettext_lazy(
            "%(state)s and %(beside)s meet only in the water, so that does not count. "
            "It cost you nothing."
        ),
        "same-state": gettext_lazy("Pick a different state for %(state)s to touch."),
        "already-on-table": gettext_lazy("%(state)s is already on the map."),
        "one-hint-a-turn": gettext_lazy("You can have one hint each turn."),
    }

    def prompt(self, view: NeighborsView) -> str:
        if view.can_stop:
            return _("Lay another card beside a neighbor, or end your turn.")
        return _("Pick a card, then a state on the map that it touches.")

    def tip(self, view: NeighborsView) -> str:
        if view.can_hint:
            return _("Pick a card and press Hint to see its neighbors.")
        if view.can_stop:
            return _("Press “End my turn”. You keep your points.")
        return _("Pick any card and set it down. That costs nothing.")

    def context(self, view: NeighborsView) -> dict[str, Any]:
        clues = {clue.card.id: clue for clue in view.clues}
        return {
            "view_box": MAP_VIEW_BOX,
            "pieces": [
                _piece(each.state, bool(each.card.wild), view.seat is not None)
                for each in view.table
            ],
            "laid_states": _by_name(placed.state for placed in view.table),
            "open_states": _by_name(view.open_states) if any(c.wild for c in view.hand) else [],
            "hand": [
                HandCard(
                    card,
                    face_for(view, show_neighbors=card.id in clues),
                    clues.get(card.id),
                    borders_nothing(card, view.facts_version),
                )
                for card in view.hand
            ],
            "claim_cost": WRONG_CLAIM_COST,
        }

    def tell(self, event: Event, view: NeighborsView) -> Line | Correction | None:
        match event:
            case Laid():
                return _laid(event)
            case CardSetDown(seat, card):
                return Line(seat, _("set down %(card)s.") % {"card": card_name(card)})
            case ClaimFailed(seat, penalty, card):
                why = (
                    _("%(state)s was set down.") % {"state": card.name}
                    if card and card.name
                    else ""
                )
                return Line(seat, _("tried a border and missed."), why, -penalty)
            case Stopped(seat):
                return Line(seat, _("ended the turn."))
            case HintTaken(seat):
                return Line(seat, _("took a hint."))
            case HintGiven():
                return Line(None, _neighbors_sentence(event.card.state, event.neighbors))
            case BorderCorrected():
                wrong = _("%(state)s doesn’t touch %(other)s.") % {
                    "state": state_name(event.state),
                    "other": state_name(event.beside),
                }
                right = _neighbors_sentence(event.state, event.neighbors)
                return Correction(f"{wrong} {right}", (event.state, event.beside))
        return super().tell(event, view)


def _laid(event: Laid) -> Line:
    names = {"state": state_name(event.state), "other": state_name(event.beside)}
    if event.card.wild:
        text = _("laid a wild as %(state)s, beside %(other)s.") % names
    else:
        text = _("laid %(state)s beside %(other)s.") % names
    why = LARGEST_NUMBER[event.color] % {"number": event.number}
    if event.halved:
        why += " " + _("The hint halves it.")
    return Line(event.seat, text, why, event.points, _("%(state)s touches %(other)s.") % names)


def _neighbors_sentence(code: str, neighbors: tuple[str, ...]) -> str:
    if not neighbors:
        return _("%(state)s touches no other state.") % {"state": state_name(code)}
    return _("%(state)s touches %(neighbors)s.") % {
        "state": state_name(code),
        "neighbors": listed(sorted(map(state_name, neighbors))),
    }


def _by_name(codes: Iterable[str]) -> list[tuple[str, str]]:
    wanted = set(codes)
    return [(code, state.name) for code, state in load_atlas().items() if code in wanted]


@cache
def _piece(code: str, wild: bool, pickable: bool) -> tuple[str, str]:
    """A laid state's outline and its label. Labels are drawn last, over every outline."""
    shape, state = load_shapes()[code], load_atlas()[code]
    words = state.name.split()
    name_fits = not shape.callout and max(map(len, words)) * LETTER_WIDTH <= shape.box.width
    context = {
        "shape": shape,
        "state": state,
        "wild": wild,
        "pickable": pickable,
        "words": words if name_fits else [code],
    }
    return (
        render_part("games/neighbors/piece", settings.LANGUAGE_CODE, context),
        render_part("games/neighbors/label", settings.LANGUAGE_CODE, context),
    )
