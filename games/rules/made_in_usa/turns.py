"""The end of a turn: Old Glory moves, the wind blows, and play passes on or the round ends."""

from dataclasses import replace

from games.engine.events import Event
from games.engine.protocol import Ending
from games.rules.made_in_usa.cards import Wind
from games.rules.made_in_usa.hands import draw
from games.rules.made_in_usa.rounds import STALEMATE_TURNS, cut_short, score_round
from games.rules.made_in_usa.state import Phase, UsaState
from games.rules.made_in_usa.winds import turn_wind


def end_turn(state: UsaState, events: list[Event]) -> UsaState:
    if state.laid:
        state = replace(state, glory=state.grid.glory_after(state.laid), idle_turns=0)
    else:
        state = replace(state, idle_turns=state.idle_turns + 1)
    state, wind = turn_wind(state, events) if state.owes_wind else (state, None)
    if wind is Wind.TAILWIND:
        return replace(state, phase=Phase.TAILWIND, drawn="")
    return pass_turn(state, wind, events)


def pass_turn(state: UsaState, wind: Wind | None, events: list[Event]) -> UsaState:
    state = replace(state, turn=state.turn + 1, laid=None, drawn="", phase=Phase.BEGIN)
    if state.seat in state.yet_to_play:
        state = replace(state, yet_to_play=state.yet_to_play - {state.seat})
    if wind is Wind.GAME_OVER:
        return score_round(state, Ending.CARD, events)
    if state.last_turn:
        return cut_short(state, Ending.BELL, events)
    if not all(state.hands) or state.idle_turns >= STALEMATE_TURNS:
        return score_round(state, None, events)
    seat = state.seat if wind is Wind.SECOND_WIND else state.seat_after()
    if seat in state.blockaded:
        return draw(replace(state, seat=seat, phase=Phase.BLOCKADED), seat, 1, events)
    return replace(state, seat=seat)


def carry_on(state: UsaState, events: list[Event]) -> UsaState:
    """After a card has left a hand: the turn goes on unless that hand is empty."""
    return state if all(state.hands) else end_turn(state, events)
