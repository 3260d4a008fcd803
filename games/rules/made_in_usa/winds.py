"""Turning a Changes in the Wind card."""

from dataclasses import replace

from games.engine.dice import Dice
from games.engine.events import Event
from games.rules.made_in_usa.cards import WINDS, Wind
from games.rules.made_in_usa.events import Traded, WindTurned
from games.rules.made_in_usa.hands import draw, ease_out, without
from games.rules.made_in_usa.options import LATE_GAME_OVER
from games.rules.made_in_usa.state import UsaState
from games.rules.options import is_on

LATE_GAME_OVER_ROUND = 3
AFTER_GOING_OUT = (Wind.GUST, Wind.PRAIRIE_WIND, Wind.GAME_OVER)


def turn_wind(state: UsaState, events: list[Event]) -> tuple[UsaState, Wind | None]:
    """Also returns the card if it took effect: three of them change how the turn ends."""
    wind, *rest = state.winds or _shuffled(state)
    took_effect = bool(state.hands[state.seat]) or wind in AFTER_GOING_OUT
    turned = WindTurned(state.seat, wind, took_effect, state.turn)
    events.append(turned)
    state = replace(state, winds=tuple(rest), last_wind=turned, owes_wind=False)
    return (_blow(state, wind, events), wind) if took_effect else (state, None)


def _shuffled(state: UsaState) -> list[Wind]:
    early = is_on(LATE_GAME_OVER, state.setup.options) and state.deal < LATE_GAME_OVER_ROUND
    winds = (wind for wind in WINDS if not (early and wind is Wind.GAME_OVER))
    return Dice(state.setup.seed).shuffled(winds, "winds", state.turn)


def _blow(state: UsaState, wind: Wind, events: list[Event]) -> UsaState:
    match wind:
        case Wind.HEADWIND:
            return draw(state, state.seat, 1, events)
        case Wind.BLIZZARD:
            return draw(state, state.seat, 2, events)
        case Wind.GUST:
            return draw(state, state.seat_after(), 1, events)
        case Wind.PRAIRIE_WIND:
            for steps in range(1, state.setup.seats):
                state = draw(state, state.seat_after(steps), 1, events)
        case Wind.TRADE_WINDS:
            return _pass_left(state, events)
        case Wind.WHIRLWIND:
            return replace(state, direction=-state.direction)
        case Wind.SEA_BREEZE:
            return replace(state, blockaded=frozenset())
    return state


def _pass_left(state: UsaState, events: list[Event]) -> UsaState:
    dice, seats = Dice(state.setup.seed), range(state.setup.seats)
    passed = [dice.pick(state.hands[seat], "trade", state.turn, seat) for seat in seats]
    events.extend(Traded(seat, passed[seat], passed[seat - 1]) for seat in seats)
    hands = tuple((*without(state.hands[seat], passed[seat]), passed[seat - 1]) for seat in seats)
    state = replace(state, hands=hands)
    for seat in seats:
        state = ease_out(state, seat, events)
    return state
