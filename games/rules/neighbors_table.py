"""The table in Build the Country, and what each seat sees of it."""

from dataclasses import dataclass

from games.engine.setup import Seat
from games.rules.deck import Card, Cards, state_card
from games.rules.deck_game import (
    DeckState,
    DeckView,
    deck_view_fields,
    hints_left,
    sees_neighbors,
)
from games.rules.options import plays_a_set, states_in_play
from geography.atlas import load_atlas


@dataclass(frozen=True, slots=True)
class Placed:
    state: str
    card: Card
    """The state's own card, or a wild that stands for it."""


@dataclass(frozen=True, slots=True)
class NeighborsState(DeckState):
    table: tuple[Placed, ...] = ()
    landmarks: tuple[str, ...] = ()
    """States from outside the set that are on the map all through this deal."""
    spare_wilds: Cards = ()
    hints: tuple[tuple[Seat, Card], ...] = ()
    """Who has had a hint on which card in this deal."""
    turn_points: int = 0
    hinted_this_turn: bool = False
    can_stop: bool = False


@dataclass(frozen=True, slots=True)
class Clue:
    """A hand card whose neighbors its holder may see."""

    card: Card
    neighbors: tuple[str, ...]
    fits: tuple[str, ...]
    """Those of its neighbors that are on the table."""
    halved: bool


@dataclass(frozen=True, slots=True)
class NeighborsView(DeckView):
    table: tuple[Placed, ...]
    """One entry for each state on the map: the landmarks, and then the newest last."""
    landmarks: tuple[str, ...]
    """States from outside the set that can be built on. Their cards are not in the deck."""
    repeats: tuple[str, ...]
    """On a set: ids of the hand cards that score half, as their state is on the map."""
    spare_wilds: Cards
    """Wilds that were set down and stand for nothing."""
    open_states: tuple[str, ...]
    """The deck's states that are not on the table: those that a wild may name."""
    clues: tuple[Clue, ...]
    turn_points: int
    """What the seat to act has scored this turn."""
    can_stop: bool
    can_set_down: tuple[str, ...]
    """Ids of the hand cards that may be set down now."""
    can_hint: tuple[str, ...]
    """Ids of the hand cards on which a hint may be asked now."""
    borders_shown: bool
    """Whether the map draws the borders between states for this viewer."""

    @property
    def borders(self) -> tuple[tuple[str, str], ...]:
        """The pairs that touch among the deck's states and landmarks, if this seat may see."""
        if not self.borders_shown:
            return ()
        atlas, codes = load_atlas(self.facts_version), {*self.states, *self.landmarks}
        pairs = ((code, other) for code in sorted(codes) for other in atlas[code].neighbors)
        return tuple((code, other) for code, other in pairs if code < other and other in codes)


def build_view(state: NeighborsState, seat: Seat | None) -> NeighborsView:
    atlas = load_atlas(state.setup.facts_version)
    on_table = {placed.state for placed in state.table}
    hand = () if seat is None else state.hands[seat]
    playable = hand if seat == state.seat and not state.ending else ()
    clues = tuple(
        Clue(card, atlas[card.state].neighbors, fits(state, card), (seat, card) in state.hints)
        for card in hand
        if not card.wild and has_clue(state, seat, card)
    )
    landmarks = (Placed(code, state_card(atlas[code], guest="")) for code in state.landmarks)
    return NeighborsView(
        **deck_view_fields(state, seat),
        table=(*landmarks, *state.table),
        landmarks=state.landmarks,
        repeats=tuple(card.id for card in hand if is_repeat(state, card)),
        spare_wilds=state.spare_wilds,
        open_states=tuple(
            code for code in states_in_play(state.setup.options, atlas) if code not in on_table
        ),
        clues=clues,
        turn_points=state.turn_points,
        can_stop=bool(playable) and state.can_stop,
        can_set_down=tuple(card.id for card in playable if may_set_down(state, card)),
        can_hint=tuple(card.id for card in playable if not hint_refusal(state, card)),
        borders_shown=sees_borders(state, seat),
    )


def has_clue(state: NeighborsState, seat: Seat | None, card: Card) -> bool:
    if sees_neighbors(state.setup, seat) or (seat, card) in state.hints:
        return True
    return card.state in hints_left(state, seat)


def sees_borders(state: NeighborsState, seat: Seat | None) -> bool:
    """A seat with hints keeps the map's borders until half of the deck's states have no hint."""
    if sees_neighbors(state.setup, seat):
        return True
    states = states_in_play(state.setup.options, load_atlas(state.setup.facts_version))
    return len(hints_left(state, seat)) > len(states) / 2


def on_map(state: NeighborsState) -> tuple[str, ...]:
    return (*state.landmarks, *(placed.state for placed in state.table))


def is_repeat(state: NeighborsState, card: Card) -> bool:
    """Whether, on a set, the map already shows where this card goes."""
    if card.state not in on_map(state) or borders_nothing(card, state.setup.facts_version):
        return False
    return plays_a_set(state.setup)


def fits(state: NeighborsState, card: Card) -> tuple[str, ...]:
    """The states on the table that a state card borders."""
    neighbors = load_atlas(state.setup.facts_version)[card.state].neighbors
    return tuple(code for code in on_map(state) if code in neighbors)


def borders_nothing(card: Card, facts_version: int) -> bool:
    """True of Alaska and Hawaii."""
    return not card.wild and not load_atlas(facts_version)[card.state].neighbors


def may_set_down(state: NeighborsState, card: Card) -> bool:
    return not state.turn_points or borders_nothing(card, state.setup.facts_version)


def hint_refusal(state: NeighborsState, card: Card) -> str | None:
    """Why the seat to act may not have a hint on this card, as a refusal code."""
    if card.wild:
        return "not-a-state-card"
    if has_clue(state, state.seat, card):
        return "already-shown"
    return "one-hint-a-turn" if state.hinted_this_turn else None
