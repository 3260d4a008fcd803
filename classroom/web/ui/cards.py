"""Draws the cards of the state deck. Each state's face is rendered once in each language."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from typing import Protocol

from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, gettext_lazy

from classroom.web.ui.wording import place_lines, place_name
from geography.atlas import load_atlas
from geography.shapes import CARD_WINDOW, SILHOUETTE_SPRITE, Label, Lettering, Point, load_card_maps

WILD_NAMES = {
    "old-glory": gettext_lazy("Old Glory"),
    "statue-of-liberty": gettext_lazy("Statue of Liberty"),
    "capitol": gettext_lazy("US Capitol"),
    "constitution": gettext_lazy("The Constitution"),
    "liberty-bell": gettext_lazy("Liberty Bell"),
    "moon-landing": gettext_lazy("First Moon Landing"),
}
NUMBERS = ("statehood", "size", "population")
HALF_A_LETTER = 3  # Of a map's label, in the card's units.
# A face is kept with these in place of its guest, since any of 49 may be dealt to it.
GUEST_MARK, GUEST_LENGTH_MARK = "\0", "\1"


class Card(Protocol):
    @property
    def state(self) -> str: ...
    @property
    def guest(self) -> str: ...
    @property
    def wild(self) -> str: ...


class Layout(StrEnum):
    """The published face has everything. Each simple face has only what one game uses."""

    PUBLISHED = "published"
    CAPITALS = "capitals"
    NEIGHBORS = "neighbors"
    MATCH_EM = "match-em"
    HI_NUMBER = "hi-number"
    AMERICANA = "americana"


DOMINOES = (Layout.CAPITALS, Layout.MATCH_EM, Layout.AMERICANA)


@dataclass(frozen=True, slots=True)
class Face:
    """What a state card shows. Whatever is hidden is left out of the markup."""

    hide_capital: bool = False
    hide_neighbors: bool = False
    todays_population: bool = False
    hide_statehood: bool = False
    layout: Layout = Layout.PUBLISHED
    points: int | None = None
    """On a simple face of Build the Country. By default, the largest of the card's numbers."""


def render_card(card: Card, face: Face, language: str | None = None) -> SafeString:
    """`language` is the active one. A caller that knows it saves looking it up."""
    language = language or get_language()
    if card.wild:
        return _wild_card(card.wild, language)
    if face.layout in (Layout.NEIGHBORS, Layout.HI_NUMBER):
        return _card_without_guest(card.state, face, language)
    guest, length = _guest(card.guest)
    before, after = _state_card(card.state, bool(guest), face, language)
    return SafeString(f"{guest.join(before)}{length}{guest.join(after)}")


def render_back() -> SafeString:
    return format_html(
        '<span class="card card--back" role="img" aria-label="{}">'
        '<svg viewBox="0 0 188 268"><use href="{}#back"/></svg></span>',
        gettext("A card, face down"),
        static("ui/art/back.svg"),
    )


@cache
def render_silhouette(code: str) -> SafeString:
    """A state's bare shape in the text's color. It is decoration: name the state beside it."""
    if code not in load_card_maps():
        raise ValueError(f"No state has the code {code!r}.")
    return format_html(
        '<svg class="silhouette" viewBox="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        load_card_maps()[code].silhouette,
        static(SILHOUETTE_SPRITE),
        code,
    )


@cache
def render_number_icon(number: str) -> SafeString:
    """The icon that a card shows beside one of its three numbers, in the text's color."""
    if number not in NUMBERS:
        raise ValueError(f"A card's numbers are {', '.join(NUMBERS)}, not {number!r}.")
    return format_html(
        '<svg class="number-icon" viewBox="0 0 16 16" aria-hidden="true">'
        '<use href="{}#icon"/></svg>',
        static(f"ui/art/{number}.svg"),
    )


def places_beside(code: str, face: Face) -> str:
    """What a card names around its state, in full."""
    return ", ".join(place_name(label.name) for label in _lettering(code, face).around)


def render_compact(template: str, context: Mapping[str, object]) -> SafeString:
    """Without the template's line breaks and indents, which would be sent with every move."""
    markup = re.sub(r"(?<=>)\n\s*|\n\s*(?=[<>])", "", render_to_string(template, context))
    return SafeString(" ".join(re.split(r"[ \n]+", markup)).strip())


@lru_cache(maxsize=256)
def _wild_card(wild: str, language: str | None) -> SafeString:
    if wild not in WILD_NAMES:
        raise ValueError(f"No wild card is called {wild!r}.")
    return render_compact("web/ui/wild.html", {"wild": wild, "name": WILD_NAMES[wild]})


@lru_cache(maxsize=1024)
def _card_without_guest(code: str, face: Face, language: str | None) -> SafeString:
    return render_compact("web/ui/simple_card.html", _card_context(code, False, face))


@lru_cache(maxsize=1024)
def _state_card(code: str, has_guest: bool, face: Face, language: str | None) -> list[list[str]]:
    """The markup before and after the guest's length, each cut wherever the guest is named."""
    template = "web/ui/domino.html" if face.layout in DOMINOES else "web/ui/card.html"
    markup = render_compact(template, _card_context(code, has_guest, face))
    return [half.split(GUEST_MARK) for half in markup.split(GUEST_LENGTH_MARK)]


def _card_context(code: str, has_guest: bool, face: Face) -> dict[str, object]:
    if code not in load_atlas():
        raise ValueError(f"No state has the code {code!r}.")
    state, lettering = load_atlas()[code], _lettering(code, face)
    today = face.todays_population
    population_rank = state.population_rank_2020 if today else state.population_rank_1975
    largest = max(state.statehood_order, state.area_rank, population_rank)
    return {
        "layout": face.layout,
        "silhouette": load_card_maps()[code].silhouette,
        "points": largest if face.points is None else face.points,
        "state": state,
        "name_length": _length_class(state.name),
        "guest": GUEST_MARK if has_guest else "",
        "guest_length": GUEST_LENGTH_MARK,
        "window": CARD_WINDOW,
        "scene": "alone" if face.hide_neighbors else "surrounded",
        "capital": None if face.hide_capital else lettering.capital,
        "around": [(_translated(label), _kind(label.name)) for label in lettering.around],
        "beside": places_beside(code, face),
        "order": None if face.hide_statehood else state.statehood_order,
        "year": "2020" if today else "1975",
        "population_rank": population_rank,
    }


@lru_cache(maxsize=128)
def _guest(name: str) -> tuple[str, str]:
    return escape(name), _length_class(name)


def _lettering(code: str, face: Face) -> Lettering:
    card_map = load_card_maps()[code]
    return card_map.alone if face.hide_neighbors else card_map.surrounded


def _translated(label: Label) -> Label:
    """Many labels end at the map's edge, so one that grows does so toward the middle."""
    lines = place_lines(label.name, label.lines)
    shift = HALF_A_LETTER * max(0, max(map(len, lines)) - max(map(len, label.lines)))
    x, y = label.center
    if abs(label.angle) > 45:
        y += shift if y < CARD_WINDOW.height / 2 else -shift
    else:
        x += shift if x < CARD_WINDOW.width / 2 else -shift
    return replace(label, lines=lines, center=Point(x, y))


def _length_class(name: str) -> str:
    """Picks the largest type in cards.css that keeps the name on one line."""
    wide, narrow = (sum(map(name.count, letters)) for letters in ("MWmw", " Iijlt"))
    width = len(name) + 0.5 * wide - 0.3 * narrow
    return next((size for most, size in ((7, "s"), (9.1, "m"), (11, "l")) if width <= most), "xl")


def _kind(name: str) -> str:
    if name in {"Canada", "Mexico"}:
        return "country"
    return "" if any(state.name == name for state in load_atlas().values()) else "water"
