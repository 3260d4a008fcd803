"""The grid as it is drawn: a lane across the screen for each suit, with the ranks left to right."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from classroom.activities.cards.games.made_in_usa.cards import (
    SUIT_NAMES,
    rank_letter,
    rank_name,
    suited_name,
)
from classroom.activities.cards.tables.boards.templates import active_language, render_part
from games.rules.made_in_usa.cards import Card, Kind, Suit
from games.rules.made_in_usa.grid import ROWS, STARS_COLUMN, Space, rank_of
from games.rules.made_in_usa.state import UsaView

Spot = tuple[int, int]


@dataclass(slots=True)
class Lane:
    column: int
    suit: Suit | None
    """None at an edge, where a new suit may open."""
    name: str
    has_glory: bool
    cells: SafeString


class Laid(NamedTuple):
    rank: int
    is_wild: bool
    is_last: bool


class Offer(NamedTuple):
    """A space where the viewer may lay a card."""

    space: Space
    cards: str
    """The ids of the real cards that fit."""
    suits: str
    """The suits that a wild may stand for here."""
    off_line: bool
    opens_suit: bool


def headings(view: UsaView) -> SafeString:
    return _headings(view.glory.row, view.grid.rows, active_language())


def lanes(view: UsaView) -> list[Lane]:
    suits = view.grid.suits or {STARS_COLUMN: Suit.STARS}
    edge = len(suits) < len(Suit)
    language, offers = active_language(), _offers(view)
    laid = {
        spot: Laid(each.space.rank, each.card.kind is Kind.WILD, each is view.grid.placed[-1])
        for spot, each in view.grid.cells.items()
    }

    def cells(column: int) -> SafeString:
        spots = [(column, row) for row in ROWS]
        return SafeString("".join([_cell(laid.get(at), offers.get(at), language) for at in spots]))

    return [
        Lane(
            column,
            suits.get(column),
            str(SUIT_NAMES[suits[column]]) if column in suits else _("New suit"),
            column == view.glory.column,
            cells(column),
        )
        for column in range(min(suits) - edge, max(suits) + edge + 1)
    ]


@lru_cache(maxsize=128)
def _headings(glory_row: int | None, open_rows: range, language: str) -> SafeString:
    """An ace's row closes once the aces go to the other end."""
    ranks = [(row, rank_letter(rank_of(row))) for row in ROWS]
    context = {"ranks": ranks, "glory_row": glory_row, "open_rows": open_rows}
    return render_part("games/made_in_usa/ranks", language, context)


@lru_cache(maxsize=1024)
def _cell(laid: Laid | None, offer: Offer | None, language: str) -> SafeString:
    """Draw one cell. It is cached, since a move redraws 70 cells for up to ten seats."""
    rank = laid.rank if laid else offer.space.rank if offer else None
    context = {
        "laid": laid,
        "offer": offer,
        "letter": rank and rank_letter(rank),
        "label": offer and _label(offer),
    }
    return render_part("games/made_in_usa/cell", language, context)


def _offers(view: UsaView) -> dict[Spot, Offer]:
    fitting: dict[Spot, list[tuple[Card, Space]]] = defaultdict(list)
    for card in view.hand:
        for space in view.spaces_for(card):
            fitting[space.column, space.row].append((card, space))
    return {spot: _offer(view, fits) for spot, fits in fitting.items()}


def _offer(view: UsaView, fits: list[tuple[Card, Space]]) -> Offer:
    space = fits[0][1]
    return Offer(
        space,
        cards=" ".join(card.id for card, _space in fits if card.kind is Kind.SUITED),
        suits=" ".join(dict.fromkeys(each.suit for card, each in fits if card.kind is Kind.WILD)),
        off_line=not view.glory.covers(space),
        opens_suit=bool(view.grid.placed) and space.column not in view.grid.suits,
    )


def _label(offer: Offer) -> str:
    space = offer.space
    if not offer.opens_suit:
        return suited_name(space.suit, space.rank)
    side = _("New suit above: %s") if space.column < STARS_COLUMN else _("New suit below: %s")
    return side % rank_name(space.rank)
