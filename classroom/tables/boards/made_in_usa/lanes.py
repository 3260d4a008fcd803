"""The grid as it is drawn: a lane across the screen for each suit, with the ranks left to right."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from classroom.ui.usa_cards import SUIT_NAMES, rank_letter, rank_name, suited_name
from games.rules.made_in_usa.cards import Card, Kind, Suit
from games.rules.made_in_usa.grid import ROWS, STARS_COLUMN, Space, rank_of
from games.rules.made_in_usa.state import UsaView

Offers = dict[tuple[int, int], list[tuple[Card, Space]]]
_EMPTY_CELL = SafeString("<td></td>")


@dataclass(frozen=True)
class Lane:
    column: int
    suit: Suit | None
    """None at an edge, where a new suit may open."""
    name: str
    has_glory: bool
    cells: SafeString


@dataclass(frozen=True)
class Heading:
    letter: str
    has_glory: bool
    closed: bool
    """The aces went to the other end."""


def headings(view: UsaView) -> list[Heading]:
    return [
        Heading(rank_letter(rank_of(row)), row == view.glory.row, row not in view.grid.rows)
        for row in ROWS
    ]


def lanes(view: UsaView) -> list[Lane]:
    suits = view.grid.suits or {STARS_COLUMN: Suit.STARS}
    edge = len(suits) < len(Suit)
    offers: Offers = defaultdict(list)
    for card in view.hand:
        for space in view.spaces_for(card):
            offers[space.column, space.row].append((card, space))
    return [
        Lane(
            column,
            suits.get(column),
            str(SUIT_NAMES[suits[column]]) if column in suits else _("New suit"),
            column == view.glory.column,
            format_html_join("", "{}", ((_cell(view, column, row, offers),) for row in ROWS)),
        )
        for column in range(min(suits) - edge, max(suits) + edge + 1)
    ]


def _cell(view: UsaView, column: int, row: int, offers: Offers) -> SafeString:
    """Built here and not in a template, since a move redraws 70 cells for up to ten seats."""
    placed, offered = view.grid.cells.get((column, row)), offers.get((column, row))
    button = _button(view, offered) if offered else ""
    if placed is None:
        return format_html("<td>{}</td>", button) if button else _EMPTY_CELL
    classes, text = "laid", rank_letter(placed.space.rank)
    if placed is view.grid.placed[-1]:
        classes += " laid--last"
    if placed.card.kind is Kind.WILD:
        cell = '<td class="{} laid--wild">{}<small>{}</small>{}</td>'
        return format_html(cell, classes, text, _("Wild"), button)
    return format_html('<td class="{}">{}</td>', classes, text)


def _button(view: UsaView, offered: list[tuple[Card, Space]]) -> SafeString:
    space = offered[0][1]
    real = [card.id for card, _space in offered if card.kind is Kind.SUITED]
    suits = dict.fromkeys(each.suit for card, each in offered if card.kind is Kind.WILD)
    if space.column in view.grid.suits or not view.grid.placed:
        label = suited_name(space.suit, space.rank)
    else:
        side = _("New suit above: %s") if space.column < STARS_COLUMN else _("New suit below: %s")
        label = side % rank_name(space.rank)
    return format_html(
        '<button id="space{}_{}" class="space{}" data-fits="{}" data-suits="{}" aria-label="{}">'
        "{}</button>",
        space.column,
        space.row,
        "" if view.glory.covers(space) else " space--off",
        " ".join(real),
        " ".join(suits),
        label,
        rank_letter(space.rank),
    )
