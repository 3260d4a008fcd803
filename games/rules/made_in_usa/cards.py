"""The 66 playing cards and the 16 Changes in the Wind cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

ACE, JACK, QUEEN, KING = 1, 11, 12, 13


class Suit(StrEnum):
    STARS = "stars"
    EAGLES = "eagles"
    SHIELDS = "shields"
    BELLS = "bells"


class Kind(StrEnum):
    SUITED = "suited"
    WILD = "wild"
    BLOCKADE = "blockade"
    LIFT = "lift"
    DONT_TREAD = "dont-tread"


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    kind: Kind
    suit: Suit | None = None
    rank: int = 0

    @property
    def cost(self) -> int:
        """The penalty for holding it when a round ends."""
        if self.kind is Kind.WILD:
            return 25
        if self.suit is None or self.rank == ACE:
            return 15
        return 10 if self.rank >= JACK else 5


Cards = tuple[Card, ...]

_COPIES = {Kind.WILD: 4, Kind.BLOCKADE: 4, Kind.LIFT: 4, Kind.DONT_TREAD: 2}
DECK: Cards = (
    *(Card(f"{s}-{rank}", Kind.SUITED, s, rank) for s in Suit for rank in range(ACE, KING + 1)),
    *(Card(f"{kind}-{n + 1}", kind) for kind, copies in _COPIES.items() for n in range(copies)),
)
CARDS = {card.id: card for card in DECK}
OPENING_CARD = CARDS["stars-7"]


def cost_of(cards: Iterable[Card]) -> int:
    return sum(card.cost for card in cards)


class Wind(StrEnum):
    FAIR_SKIES = "fair-skies"
    HEADWIND = "headwind"
    BLIZZARD = "blizzard"
    TAILWIND = "tailwind"
    GUST = "gust"
    PRAIRIE_WIND = "prairie-wind"
    TRADE_WINDS = "trade-winds"
    WHIRLWIND = "whirlwind"
    SEA_BREEZE = "sea-breeze"
    SECOND_WIND = "second-wind"
    GAME_OVER = "game-over"


_WIND_COPIES = {Wind.FAIR_SKIES: 3, Wind.HEADWIND: 2, Wind.TAILWIND: 2, Wind.GUST: 2}
WINDS = tuple(wind for wind in Wind for _ in range(_WIND_COPIES.get(wind, 1)))
