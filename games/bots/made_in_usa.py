"""Made in the USA takes no facts, so the levels differ in play alone."""

from collections.abc import Sequence

from games.bots.levels import Level
from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.moves import Move
from games.rules.made_in_usa.cards import Card, Kind, cost_of
from games.rules.made_in_usa.game import legal_moves
from games.rules.made_in_usa.grid import HIGH_ACE_ROW, Space, rank_of
from games.rules.made_in_usa.moves import (
    Accept,
    Blockade,
    DontTread,
    Draw,
    Lift,
    PutBack,
    Stop,
    laying,
)
from games.rules.made_in_usa.state import Phase, UsaView

RANDOM_MOVES = {Level.BEGINNER: 0.75, Level.ROOKIE: 0.5, Level.REGULAR: 0.0, Level.EXPERT: 0.0}
# An opponent with so few cards may go out on their next turn.
NEARLY_OUT = 2


def choose(view: UsaView, dice: Dice, recall: Recall) -> Move:
    if dice.chance(RANDOM_MOVES[recall.level], "at random"):
        return dice.pick(legal_moves(view), "any")
    expert = recall.level is Level.EXPERT
    if view.phase is Phase.ANSWER:
        return next((DontTread(card.id) for card in view.held(Kind.DONT_TREAD)), Accept())
    if view.phase is Phase.TAILWIND:
        return PutBack(max(view.hand, key=lambda c: _burden(view, c) if expert else c.cost).id)
    if view.phase is Phase.BLOCKADED:
        return next((Lift(card.id) for card in view.held(Kind.LIFT)), Stop())
    move = _event(view, dice, expert) if view.phase is Phase.BEGIN else None
    move = move or (_best_lay(view) if expert else _any_lay(view, dice))
    return move or (Stop() if view.phase in (Phase.LAYING, Phase.DRAWN) else Draw())


def _event(view: UsaView, dice: Dice, expert: bool) -> Move | None:
    if (blockades := view.held(Kind.BLOCKADE)) and view.targets:
        leader = min(view.targets, key=lambda seat: (view.hand_sizes[seat], view.scores[seat]))
        return Blockade(blockades[0].id, leader if expert else dice.pick(view.targets, "target"))
    return next((Lift(card.id) for card in view.held(Kind.LIFT)), None)


def _any_lay(view: UsaView, dice: Dice) -> Move | None:
    lays = [laying(card, space) for card in view.hand for space in view.spaces_for(card)]
    return dice.pick(lays, "lay") if lays else None


def _best_lay(view: UsaView) -> Move | None:
    """Real cards first. A wild waits until it lets another card follow, or time runs short."""
    suited = view.held(Kind.SUITED)
    if lays := [(card, space) for card in suited for space in view.spaces_for(card)]:
        return laying(*max(lays, key=lambda lay: cost_of(_followers(view, suited, lay[1]))))
    wild = next((card for card in view.held(Kind.WILD) if view.spaces_for(card)), None)
    if wild is None:
        return None
    space = max(view.spaces_for(wild), key=lambda s: cost_of(_followers(view, suited, s)))
    can_wait = view.phase in (Phase.LAYING, Phase.DRAWN) and suited and not _time_is_short(view)
    return None if can_wait and not _followers(view, suited, space) else laying(wild, space)


def _time_is_short(view: UsaView) -> bool:
    others = (size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    return view.last_turn or min(others) <= NEARLY_OUT


def _followers(view: UsaView, cards: Sequence[Card], first: Space) -> list[Card]:
    """The cards that could be laid in a chain from this space.

    It walks the cells, since building a grid for each step would make a turn too slow.
    """
    suits = {**view.grid.suits, first.column: first.suit}
    left = [card for card in cards if (card.suit, card.rank) != (first.suit, first.rank)]
    chain, cells = [], [(first.column, first.row)]
    for column, row in cells:
        for at, to in ((column, row - 1), (column, row + 1), (column - 1, row), (column + 1, row)):
            if to not in view.grid.rows:
                continue
            for card in left:
                in_suit = suits[at] is card.suit if at in suits else card.suit not in suits.values()
                if in_suit and card.suit and card.rank == rank_of(to):
                    suits[at] = card.suit
                    left.remove(card)
                    chain.append(card)
                    cells.append((at, to))
                    break
    return chain


def _burden(view: UsaView, card: Card) -> tuple[int, int]:
    """How hard the card is to get rid of, then what it costs."""
    if card.kind is not Kind.SUITED:
        return (HIGH_ACE_ROW if card.kind is Kind.DONT_TREAD else 0), -card.cost
    gaps = (
        abs(space.rank - card.rank) + (space.suit is not card.suit)
        for space in view.grid.open_spaces
    )
    return min(gaps, default=0), card.cost
