"""Build the Country: lay states beside their neighbors."""

from dataclasses import dataclass, replace

from games.engine.errors import IllegalMoveError
from games.engine.events import Claimed, Event, Missed
from games.engine.moves import Move
from games.engine.setup import Seat
from games.rules.deck import Card
from games.rules.deck_game import (
    DeckGame,
    award,
    charge,
    fade_hint,
    held_card,
    take_from_hand,
)
from games.rules.events import ClaimFailed
from games.rules.neighbors_events import (
    BorderCorrected,
    CardSetDown,
    HintGiven,
    HintTaken,
    Laid,
    Stopped,
)
from games.rules.neighbors_sets import (
    STAND_ALONE_POINTS,
    award_finished_map,
    clear_map,
    is_finished,
    landmarks,
)
from games.rules.neighbors_table import (
    NeighborsState,
    NeighborsView,
    Placed,
    borders_nothing,
    build_view,
    fits,
    has_clue,
    hint_refusal,
    is_repeat,
    may_set_down,
    on_map,
    sees_borders,
)
from games.rules.options import plays_a_set, states_in_play
from geography.atlas import load_atlas
from geography.facts import border_fact

WRONG_CLAIM_COST = 10


@dataclass(frozen=True, slots=True)
class Lay(Move):
    kind = "lay"
    card: str
    beside: str


@dataclass(frozen=True, slots=True)
class LayWild(Move):
    kind = "wild"
    card: str
    beside: str
    state: str


@dataclass(frozen=True, slots=True)
class SetDown(Move):
    kind = "set-down"
    card: str


@dataclass(frozen=True, slots=True)
class Hint(Move):
    kind = "hint"
    card: str


@dataclass(frozen=True, slots=True)
class Stop(Move):
    kind = "stop"


class Neighbors(DeckGame[NeighborsState]):
    state_type = NeighborsState
    hand_size = 4
    moves = (Lay, LayWild, SetDown, Hint, Stop)

    def open_deal(self, state: NeighborsState, events: list[Event]) -> NeighborsState:
        atlas = load_atlas(state.setup.facts_version)
        first = next(card for card in state.draw if card.state and atlas[card.state].neighbors)
        draw = tuple(card for card in state.draw if card is not first)
        table = (Placed(first.state, first),)
        state = replace(state, landmarks=landmarks(state.setup, state.deal))
        return self.deal_hands(replace(state, draw=draw, table=table, spare_wilds=(), hints=()))

    def view(self, state: NeighborsState, seat: Seat | None) -> NeighborsView:
        return build_view(state, seat)

    def legal_moves(self, view: NeighborsView) -> list[Move]:
        if not view.on_turn:
            return []
        atlas = load_atlas(view.facts_version)

        def claimable(code: str) -> list[str]:
            refused = (code, *atlas[code].water_neighbors)
            return [placed.state for placed in view.table if placed.state not in refused]

        moves: list[Move] = [Stop()] if view.can_stop else []
        moves += map(SetDown, view.can_set_down)
        moves += map(Hint, view.can_hint)
        for card in view.hand:
            if card.wild:
                for code in view.open_states:
                    moves += [LayWild(card.id, beside, code) for beside in claimable(code)]
            else:
                moves += [Lay(card.id, beside) for beside in claimable(card.state)]
        return moves

    def play(self, state: NeighborsState, move: Move, events: list[Event]) -> NeighborsState:
        match move:
            case Lay() | LayWild():
                state, goes_on = _claim(state, held_card(state, move.card), move, events)
            case SetDown():
                state, goes_on = _set_down(state, held_card(state, move.card), events)
            case Hint():
                state, goes_on = _hint(state, held_card(state, move.card), events), True
            case Stop():
                if not state.can_stop:
                    raise IllegalMoveError("play-first")
                events += [Stopped(state.seat, state.turn_points), *_missed(state)]
                goes_on = False
            case _:
                raise IllegalMoveError("unknown-move")
        if goes_on and state.hands[state.seat] and not state.ending:
            return state
        state = replace(state, turn_points=0, hinted_this_turn=False, can_stop=False)
        if is_finished(state) and not (state.ending or state.last_turn):
            state = clear_map(state, events)
        return self.end_turn(state, events)


def largest_number(card: Card) -> int:
    return max(card.blue, card.black, card.red)


def _claim(
    state: NeighborsState, card: Card, move: Lay | LayWild, events: list[Event]
) -> tuple[NeighborsState, bool]:
    code, beside = _claimed_state(state, card, move), move.beside
    claimed = load_atlas(state.setup.facts_version)[code]
    if beside not in on_map(state):
        raise IllegalMoveError("not-on-table")
    if code == beside:
        raise IllegalMoveError("same-state", state=code)
    if beside in claimed.water_neighbors:
        raise IllegalMoveError("water-border", state=code, beside=beside)

    seat, correct = state.seat, beside in claimed.neighbors
    # Beside a lone state the question is still yes or no.
    choices = max(2, len(on_map(state)))
    claim = Claimed(seat, border_fact(code, beside), beside, correct, choices, _read(state, card))
    state = fade_hint(state, card.state, correct=correct)
    if not correct:
        stays = not state.turn_points
        state, paid = charge(state, WRONG_CLAIM_COST)
        correction = BorderCorrected(seat, card, code, beside, claimed.neighbors)
        events += [ClaimFailed(seat, paid, card if stays else None), claim, correction]
        return (_place(state, card, card.state) if stays else state), False

    number, halved = largest_number(card), (seat, card) in state.hints
    repeat, was_finished = is_repeat(state, card), is_finished(state)
    points = (number + 1) // 2 if halved or repeat else number
    color = "" if card.wild else {card.red: "red", card.black: "black", card.blue: "blue"}[number]
    events += [Laid(seat, card, code, beside, color, number, halved, points, repeat), claim]
    state = replace(state, turn_points=state.turn_points + points, can_stop=True)
    state = award(_place(state, card, code), points)
    if is_finished(state) and not was_finished:
        state = award_finished_map(state, events)
    return state, True


def _claimed_state(state: NeighborsState, card: Card, move: Lay | LayWild) -> str:
    if isinstance(move, Lay):
        if card.wild:
            raise IllegalMoveError("not-a-state-card")
        return card.state
    if not card.wild:
        raise IllegalMoveError("not-a-wild")
    atlas = load_atlas(state.setup.facts_version)
    if move.state not in atlas:
        raise IllegalMoveError("unknown-state")
    if move.state not in states_in_play(state.setup.options, atlas):
        raise IllegalMoveError("not-in-focus", state=move.state)
    if any(placed.state == move.state for placed in state.table):
        raise IllegalMoveError("already-on-table", state=move.state)
    return move.state


def _set_down(
    state: NeighborsState, card: Card, events: list[Event]
) -> tuple[NeighborsState, bool]:
    if not may_set_down(state, card):
        raise IllegalMoveError("already-scored")
    if borders_nothing(card, state.setup.facts_version):
        points = STAND_ALONE_POINTS if plays_a_set(state.setup) else 0
        events.append(CardSetDown(state.seat, card, points))
        # It may also be the one card that a player with no neighbor sets down.
        state = replace(state, turn_points=state.turn_points + points, can_stop=True)
        return award(_place(state, card, card.state), points), True
    events += [CardSetDown(state.seat, card), *_missed(state)]
    return _place(state, card, card.state), False


def _hint(state: NeighborsState, card: Card, events: list[Event]) -> NeighborsState:
    if refusal := hint_refusal(state, card):
        raise IllegalMoveError(refusal)
    neighbors = load_atlas(state.setup.facts_version)[card.state].neighbors
    events += [HintTaken(state.seat), HintGiven(state.seat, card, neighbors)]
    return replace(state, hints=(*state.hints, (state.seat, card)), hinted_this_turn=True)


def _place(state: NeighborsState, card: Card, code: str) -> NeighborsState:
    """Move a card from the hand to the table, covering any other card of that state."""
    state = take_from_hand(state, card)
    if not code:
        return replace(state, spare_wilds=(*state.spare_wilds, card))
    covered = [placed.card for placed in state.table if placed.state == code]
    table = [placed for placed in state.table if placed.state != code]
    return replace(state, table=(*table, Placed(code, card)), spent=(*state.spent, *covered))


def _missed(state: NeighborsState) -> list[Missed]:
    """One for each border between a state in the hand and one on the table."""
    facts = {
        border_fact(card.state, beside): _read(state, card)
        for card in state.hands[state.seat]
        if not card.wild
        for beside in fits(state, card)
    }
    return [Missed(state.seat, fact, hinted) for fact, hinted in facts.items()]


def _read(state: NeighborsState, card: Card) -> bool:
    """Whether a claim by this card is map reading. A wild's state is picked off the map."""
    if card.wild or is_repeat(state, card):
        return True
    if sees_borders(state, state.seat) or has_clue(state, state.seat, card):
        return True
    return any(seat == state.seat and shown.state == card.state for seat, shown in state.hints)
