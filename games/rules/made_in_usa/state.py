"""The whole of a game, and the part of it that one seat may see."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.protocol import Ending, View
from games.engine.setup import Options, Seat, Setup
from games.rules.made_in_usa.cards import OPENING_CARD, Card, Cards, Kind, Wind
from games.rules.made_in_usa.events import RoundScored, WindTurned
from games.rules.made_in_usa.grid import STARS_COLUMN, Glory, Grid, Space

_EMPTY_GRID = Grid()
_ON_THE_STARS = Glory(column=STARS_COLUMN)


class Phase(StrEnum):
    OPEN = "open"
    """The 7 of Stars, or a wild for it, must be laid."""
    BEGIN = "begin"
    """An event, a card or a draw."""
    AFTER_EVENT = "after-event"
    """A card or a draw."""
    LAYING = "laying"
    """Another card, or stop."""
    DRAWN = "drawn"
    """The drawn card, or stop."""
    BLOCKADED = "blockaded"
    """Lift Blockade, or stop. The seat has already drawn."""
    ANSWER = "answer"
    """A Blockade's target acts, in the middle of another seat's turn."""
    TAILWIND = "tailwind"
    """A card must go beneath the draw pile."""


@dataclass(frozen=True, slots=True)
class UsaState:
    setup: Setup
    scores: tuple[int, ...]
    deal: int = 0
    """The round, from 1."""
    turn: int = 0
    dealt_at: int = 0
    """The turn at which this round began."""
    last_turn: bool = False
    ending: Ending | None = None
    last_round: RoundScored | None = None

    hands: tuple[Cards, ...] = ()
    draw: Cards = ()
    """The next card to be drawn comes first."""
    grid: Grid = _EMPTY_GRID
    glory: Glory = _ON_THE_STARS
    winds: tuple[Wind, ...] = ()
    """The Changes cards still face down. Shuffled when one is wanted and none is left."""
    last_wind: WindTurned | None = None
    blockaded: frozenset[Seat] = frozenset()
    direction: int = 1
    idle_turns: int = 0
    yet_to_play: frozenset[Seat] = frozenset()
    """The seats that have not finished a turn in this round."""

    seat: Seat = 0
    """Whose turn it is."""
    phase: Phase = Phase.OPEN
    target: Seat | None = None
    drawn: str = ""
    laid: Space | None = None
    """Where this turn's latest card went."""
    owes_wind: bool = False

    @property
    def to_act(self) -> Seat | None:
        if self.ending:
            return None
        return self.seat if self.target is None else self.target

    def seat_after(self, steps: int = 1) -> Seat:
        return (self.seat + steps * self.direction) % self.setup.seats


@dataclass(frozen=True, slots=True)
class UsaView(View):
    """`scores` holds finished rounds only: what a hand would cost is its holder's secret."""

    hand: Cards
    drawn: str
    """The id of the card that this viewer has just drawn and may still lay."""
    turn_of: Seat
    """Not `to_act` while a Blockade's target answers."""
    phase: Phase
    grid: Grid
    glory: Glory
    owes_wind: bool
    last_wind: WindTurned | None
    blockaded: frozenset[Seat]
    direction: int
    """1 while play goes left, to the next seat number; -1 after a Whirlwind."""
    draw_count: int
    idle_turns: int
    round: int
    round_turn: int
    """How many turns of this round are finished."""
    last_round: RoundScored | None
    options: Options

    @property
    def targets(self) -> tuple[Seat, ...]:
        """The seats that a Blockade may be aimed at."""
        seats = range(len(self.scores))
        return tuple(seat for seat in seats if seat != self.turn_of and seat not in self.blockaded)

    def held(self, kind: Kind) -> Cards:
        return tuple(card for card in self.hand if card.kind is kind)

    def spaces_for(self, card: Card) -> tuple[Space, ...]:
        """Where this viewer may lay a card of their hand now."""
        allowed = self.on_turn and may_lay(card, self.hand, self.phase, self.drawn)
        return self.grid.spaces_for(card) if allowed else ()


def may_lay(card: Card, hand: Cards, phase: Phase, drawn: str) -> bool:
    """Whether this point of the turn allows the card, if it fits."""
    if phase is Phase.OPEN:
        return card == OPENING_CARD or (card.kind is Kind.WILD and OPENING_CARD not in hand)
    if phase is Phase.DRAWN:
        return card.id == drawn
    return phase in (Phase.BEGIN, Phase.AFTER_EVENT, Phase.LAYING)
