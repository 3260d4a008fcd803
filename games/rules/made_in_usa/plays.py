"""Checking and making each move of a seat."""

from dataclasses import replace

from games.engine.errors import IllegalMoveError
from games.engine.events import Event
from games.engine.moves import Move
from games.engine.setup import Seat
from games.rules.made_in_usa import events as happened
from games.rules.made_in_usa import moves
from games.rules.made_in_usa.cards import Card, Kind
from games.rules.made_in_usa.hands import draw, ease_out, put_beneath, with_hand, without
from games.rules.made_in_usa.options import SHORT_BLOCKADES
from games.rules.made_in_usa.state import Phase, UsaState, may_lay
from games.rules.made_in_usa.turns import carry_on, end_turn, pass_turn
from games.rules.options import is_on

_LAYS = (moves.Lay, moves.LayWild)
ALLOWED: dict[Phase, tuple[type[Move], ...]] = {
    Phase.OPEN: _LAYS,
    Phase.BEGIN: (*_LAYS, moves.Blockade, moves.Lift, moves.Draw),
    Phase.AFTER_EVENT: (*_LAYS, moves.Draw),
    Phase.LAYING: (*_LAYS, moves.Stop),
    Phase.DRAWN: (*_LAYS, moves.Stop),
    Phase.BLOCKADED: (moves.Lift, moves.Stop),
    Phase.ANSWER: (moves.DontTread, moves.Accept),
    Phase.TAILWIND: (moves.PutBack,),
}


def play(state: UsaState, move: Move, events: list[Event]) -> UsaState:
    if isinstance(move, moves.MOVES) and not isinstance(move, ALLOWED[state.phase]):
        raise IllegalMoveError("not-now", phase=state.phase.value)
    match move:
        case moves.Lay() | moves.LayWild():
            return _lay(state, move, events)
        case moves.Blockade(card, target):
            return _aim(state, _held(state, card, Kind.BLOCKADE), target, events)
        case moves.DontTread(card):
            return _answer(state, _held(state, card, Kind.DONT_TREAD), events)
        case moves.Accept():
            return _answer(state, None, events)
        case moves.Lift(card):
            return _lift(state, _held(state, card, Kind.LIFT), events)
        case moves.Draw():
            return _draw(state, events)
        case moves.Stop():
            return _stop(state, events)
        case moves.PutBack(card):
            events.append(happened.CardPutBack(state.seat))
            state = put_beneath(state, state.seat, _held(state, card), events)
            return pass_turn(state, None, events)
    raise IllegalMoveError("unknown-move")


def _held(state: UsaState, card_id: str, kind: Kind | None = None) -> Card:
    assert state.to_act is not None
    card = next((card for card in state.hands[state.to_act] if card.id == card_id), None)
    if card is None:
        raise IllegalMoveError("not-in-hand")
    if kind and card.kind is not kind:
        raise IllegalMoveError("wrong-card")
    return card


def _lay(state: UsaState, move: moves.Lay | moves.LayWild, events: list[Event]) -> UsaState:
    card = _held(state, move.card, Kind.SUITED if isinstance(move, moves.Lay) else Kind.WILD)
    seat, hand, phase = state.seat, state.hands[state.seat], state.phase
    if not may_lay(card, hand, phase, state.drawn):
        raise IllegalMoveError("not-now", phase=phase.value)
    space = next((s for s in state.grid.spaces_for(card) if moves.laying(card, s) == move), None)
    if space is None:
        raise IllegalMoveError("does-not-fit")

    wild, off_line = state.grid.card_at(space), not state.glory.covers(space)
    events.append(happened.Laid(seat, card, space, wild is not None, off_line))
    state = replace(
        state,
        hands=with_hand(state, seat, without(hand, card) + ((wild,) if wild else ())),
        grid=state.grid.with_card(card, space),
        phase=Phase.LAYING,
        laid=space,
        owes_wind=state.owes_wind or off_line,
    )
    state = ease_out(state, seat, events)
    return end_turn(state, events) if phase is Phase.DRAWN else carry_on(state, events)


def _aim(state: UsaState, card: Card, target: Seat, events: list[Event]) -> UsaState:
    if target not in range(state.setup.seats) or target == state.seat or target in state.blockaded:
        raise IllegalMoveError("not-a-target")
    events.append(happened.BlockadeAimed(state.seat, target))
    # The target is asked whatever it holds, so that being asked gives nothing away.
    return replace(put_beneath(state, state.seat, card, events), phase=Phase.ANSWER, target=target)


def _answer(state: UsaState, dont_tread: Card | None, events: list[Event]) -> UsaState:
    target = state.target
    assert target is not None
    events.append(happened.BlockadeAnswered(target, canceled=dont_tread is not None))
    if dont_tread:
        state = put_beneath(state, target, dont_tread, events)
    else:
        state = replace(state, blockaded=state.blockaded | {target})
    return carry_on(replace(state, phase=Phase.AFTER_EVENT, target=None), events)


def _lift(state: UsaState, card: Card, events: list[Event]) -> UsaState:
    events.append(happened.Lifted(state.seat, state.seat in state.blockaded))
    state = replace(state, blockaded=state.blockaded - {state.seat}, phase=Phase.AFTER_EVENT)
    return carry_on(put_beneath(state, state.seat, card, events), events)


def _draw(state: UsaState, events: list[Event]) -> UsaState:
    pile, state = state.draw, draw(state, state.seat, 1, events)
    # The seat stops by itself even if the card does not fit, or waiting would show that it does.
    return replace(state, phase=Phase.DRAWN, drawn=pile[0].id) if pile else end_turn(state, events)


def _stop(state: UsaState, events: list[Event]) -> UsaState:
    if state.phase is Phase.BLOCKADED:
        freed = is_on(SHORT_BLOCKADES, state.setup.options)
        events.append(happened.SatOut(state.seat, freed))
        if freed:
            state = replace(state, blockaded=state.blockaded - {state.seat})
    return end_turn(state, events)
