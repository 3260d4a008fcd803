"""Made in the USA, as the engine's protocol."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.errors import IllegalMoveError
from games.engine.events import BellRang, Event
from games.engine.moves import Bell, Halt, Move, Notice
from games.engine.protocol import Ending, Outcome
from games.engine.setup import Seat, Setup
from games.rules.made_in_usa import moves
from games.rules.made_in_usa.cards import Kind
from games.rules.made_in_usa.plays import ALLOWED, play
from games.rules.made_in_usa.rounds import cut_short, next_round
from games.rules.made_in_usa.state import UsaState, UsaView


class MadeInUsa:
    moves = moves.MOVES

    def start(self, setup: Setup) -> UsaState:
        return next_round(UsaState(setup, scores=(0,) * setup.seats))

    def to_act(self, state: UsaState) -> Seat | None:
        return state.to_act

    def turn(self, state: UsaState) -> int:
        return state.turn

    def view(self, state: UsaState, seat: Seat | None) -> UsaView:
        return UsaView(
            seat=seat,
            to_act=state.to_act,
            scores=state.scores,
            hand_sizes=tuple(map(len, state.hands)),
            last_turn=state.last_turn,
            hand=() if seat is None else state.hands[seat],
            drawn=state.drawn if seat == state.seat else "",
            turn_of=state.seat,
            phase=state.phase,
            grid=state.grid,
            glory=state.glory,
            owes_wind=state.owes_wind,
            last_wind=state.last_wind,
            blockaded=state.blockaded,
            direction=state.direction,
            draw_count=len(state.draw),
            idle_turns=state.idle_turns,
            round=state.deal,
            round_turn=state.turn - state.dealt_at,
            last_round=state.last_round,
            options=state.setup.options,
        )

    def legal_moves(self, view: UsaView) -> Sequence[Move]:
        return legal_moves(view)

    def apply(self, state: UsaState, move: Move) -> tuple[UsaState, tuple[Event, ...]]:
        if state.ending:
            raise IllegalMoveError("game-over")
        events: list[Event] = []
        if isinstance(move, Halt):
            state = cut_short(state, Ending.HALT, events)
        elif isinstance(move, Bell) and not state.last_turn:
            events.append(BellRang())
            state = replace(state, last_turn=True)
        elif not isinstance(move, Notice):
            state = play(state, move, events)
        return state, tuple(events)

    def outcome(self, state: UsaState) -> Outcome | None:
        if state.ending is None:
            return None
        places = tuple(1 + sum(other < own for other in state.scores) for own in state.scores)
        return Outcome(state.scores, places, state.ending)


def legal_moves(view: UsaView) -> list[Move]:
    if not view.on_turn:
        return []
    candidates = (
        *(moves.laying(card, space) for card in view.hand for space in view.spaces_for(card)),
        *(moves.Blockade(c.id, seat) for c in view.held(Kind.BLOCKADE) for seat in view.targets),
        *(moves.Lift(card.id) for card in view.held(Kind.LIFT)),
        *(moves.DontTread(card.id) for card in view.held(Kind.DONT_TREAD)),
        *(moves.PutBack(card.id) for card in view.hand),
        moves.Accept(),
        moves.Draw(),
        moves.Stop(),
    )
    return [move for move in candidates if isinstance(move, ALLOWED[view.phase])]
