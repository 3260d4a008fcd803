"""What a seat can do."""

from dataclasses import dataclass

from games.engine.moves import Move
from games.rules.made_in_usa.cards import Card, Kind
from games.rules.made_in_usa.grid import Space


@dataclass(frozen=True, slots=True)
class Lay(Move):
    kind = "lay"
    card: str
    column: int
    row: int


@dataclass(frozen=True, slots=True)
class LayWild(Move):
    kind = "wild"
    card: str
    column: int
    row: int
    suit: str


@dataclass(frozen=True, slots=True)
class Blockade(Move):
    kind = "blockade"
    card: str
    target: int


@dataclass(frozen=True, slots=True)
class Lift(Move):
    kind = "lift"
    card: str


@dataclass(frozen=True, slots=True)
class DontTread(Move):
    """The target's answer that cancels a Blockade."""

    kind = "dont-tread"
    card: str


@dataclass(frozen=True, slots=True)
class Accept(Move):
    """The target's answer that lets a Blockade stand."""

    kind = "accept"


@dataclass(frozen=True, slots=True)
class Draw(Move):
    kind = "draw"


@dataclass(frozen=True, slots=True)
class Stop(Move):
    kind = "stop"


@dataclass(frozen=True, slots=True)
class PutBack(Move):
    """Tailwind: this card goes beneath the draw pile."""

    kind = "put-back"
    card: str


MOVES = (Lay, LayWild, Blockade, Lift, DontTread, Accept, Draw, Stop, PutBack)


def laying(card: Card, space: Space) -> Lay | LayWild:
    if card.kind is Kind.WILD:
        return LayWild(card.id, space.column, space.row, space.suit.value)
    return Lay(card.id, space.column, space.row)
