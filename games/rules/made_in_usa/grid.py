"""The cards on the table, the spaces beside them, and Old Glory's line."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from games.rules.made_in_usa.cards import ACE, KING, Card, Kind, Suit

LOW_ACE_ROW, HIGH_ACE_ROW = ACE, KING + 1
ROWS = range(LOW_ACE_ROW, HIGH_ACE_ROW + 1)
STARS_COLUMN, SEVENS_ROW = 0, 7


def rank_of(row: int) -> int:
    return ACE if row == HIGH_ACE_ROW else row


@dataclass(frozen=True, slots=True)
class Space:
    column: int
    """Stars are column 0. Columns to their left are negative."""
    row: int
    """The rank, or 14 for an ace beyond the king."""
    suit: Suit

    @property
    def rank(self) -> int:
        return rank_of(self.row)


OPENING_SPACE = Space(STARS_COLUMN, SEVENS_ROW, Suit.STARS)


@dataclass(frozen=True, slots=True)
class Glory:
    """Old Glory marks either a column or a row."""

    column: int | None = None
    row: int | None = None

    def covers(self, space: Space) -> bool:
        return space.column == self.column or space.row == self.row


@dataclass(frozen=True, slots=True)
class Placed:
    card: Card
    space: Space


@dataclass(frozen=True)
class Grid:
    placed: tuple[Placed, ...] = ()
    """In the order laid."""

    @cached_property
    def cells(self) -> Mapping[tuple[int, int], Placed]:
        return {(each.space.column, each.space.row): each for each in self.placed}

    @cached_property
    def suits(self) -> Mapping[int, Suit]:
        """The suit of each column that is open."""
        return {each.space.column: each.space.suit for each in self.placed}

    @cached_property
    def rows(self) -> range:
        """Both ace rows, until the first ace rules one out."""
        used = {row for _, row in self.cells}
        return ROWS[HIGH_ACE_ROW in used : len(ROWS) - (LOW_ACE_ROW in used)]

    @cached_property
    def open_spaces(self) -> tuple[Space, ...]:
        """An empty cell at the edge comes once for each suit that could open there."""
        if not self.placed:
            return (OPENING_SPACE,)
        unopened = [suit for suit in Suit if suit not in self.suits.values()]
        touching = {cell for column, row in self.cells for cell in _around(column, row)}
        return tuple(
            Space(column, row, suit)
            for column, row in sorted(touching - self.cells.keys())
            if row in self.rows
            for suit in ([self.suits[column]] if column in self.suits else unopened)
        )

    @cached_property
    def _homes(self) -> Mapping[tuple[Suit | None, int], tuple[Space, ...]]:
        wilds = (each.space for each in self.placed if each.card.kind is Kind.WILD)
        homes: dict[tuple[Suit | None, int], tuple[Space, ...]] = {}
        for space in (*self.open_spaces, *wilds):
            homes[space.suit, space.rank] = (*homes.get((space.suit, space.rank), ()), space)
        return homes

    def spaces_for(self, card: Card) -> tuple[Space, ...]:
        """Where the card fits, which may be on the wild that stands for it."""
        if card.kind is Kind.WILD:
            return self.open_spaces
        return self._homes.get((card.suit, card.rank), ())

    def card_at(self, space: Space) -> Card | None:
        placed = self.cells.get((space.column, space.row))
        return placed.card if placed else None

    def with_card(self, card: Card, space: Space) -> "Grid":
        old = self.cells.get((space.column, space.row))
        return Grid((*(each for each in self.placed if each is not old), Placed(card, space)))

    def glory_after(self, space: Space) -> Glory:
        """Where Old Glory goes if a turn's last card is laid here."""
        if space.suit is Suit.STARS:
            return Glory(column=STARS_COLUMN)
        in_a_run = any((space.column, space.row + step) in self.cells for step in (-1, 1))
        if space.row == SEVENS_ROW or not in_a_run:
            return Glory(row=space.row)
        return Glory(column=space.column)


def _around(column: int, row: int) -> Iterator[tuple[int, int]]:
    yield from ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1))
