"""Dealing a round, and scoring it."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.dice import Dice
from games.engine.events import Event
from games.engine.protocol import Ending
from games.engine.setup import Seat
from games.rules.made_in_usa.cards import DECK, OPENING_CARD, Cards, Kind, cost_of
from games.rules.made_in_usa.events import RoundDropped, RoundScored
from games.rules.made_in_usa.hands import draw
from games.rules.made_in_usa.options import limit_of
from games.rules.made_in_usa.state import Phase, UsaState

HAND_SIZES = {2: 10, 3: 9, 4: 9, 5: 8, 6: 7, 7: 7, 8: 6, 9: 6, 10: 6}
STALEMATE_TURNS = 20


def next_round(before: UsaState) -> UsaState:
    setup, deal = before.setup, before.deal + 1
    dice, size = Dice(setup.seed), HAND_SIZES[setup.seats]
    deck = tuple(dice.shuffled(DECK, "deck", deal))
    state = UsaState(
        setup,
        before.scores,
        deal,
        turn=before.turn,
        dealt_at=before.turn,
        last_round=before.last_round,
        hands=tuple(deck[seat * size : (seat + 1) * size] for seat in range(setup.seats)),
        draw=deck[setup.seats * size :],
        yet_to_play=frozenset(range(setup.seats)),
    )
    return find_opener(state, dealer=(dice.roll("dealer") + deal) % setup.seats)


def find_opener(state: UsaState, dealer: Seat) -> UsaState:
    seats = state.setup.seats
    order = [(dealer + step) % seats for step in range(1, seats + 1)]
    while (opener := _opener(state.hands, order)) is None:
        for seat in order:
            state = draw(state, seat, 1, [])
    return replace(state, seat=opener)


def _opener(hands: Sequence[Cards], order: Sequence[Seat]) -> Seat | None:
    with_seven = [seat for seat in order if OPENING_CARD in hands[seat]]
    with_wild = [seat for seat in order if any(card.kind is Kind.WILD for card in hands[seat])]
    return next(iter(with_seven or with_wild), None)


def cut_short(state: UsaState, ending: Ending, events: list[Event]) -> UsaState:
    """End the game in the middle of a round, at the bell or a halt."""
    if state.setup.rules_version == 1:
        # Version 1 spares new hands only from a halt that comes before their first card.
        if ending is Ending.HALT and state.last_round and state.phase is Phase.OPEN:
            return replace(state, ending=ending)
    elif state.yet_to_play and all(state.hands):
        events.append(RoundDropped(state.deal))
        return replace(state, ending=ending)
    return score_round(state, ending, events)


def score_round(state: UsaState, ending: Ending | None, events: list[Event]) -> UsaState:
    """Score every hand, then deal again unless the game is over."""
    scores = tuple(s + cost_of(hand) for s, hand in zip(state.scores, state.hands, strict=True))
    if ending is None and max(scores) > limit_of(state.setup.options):
        ending = Ending.LIMIT
    wind = state.last_wind
    scored = RoundScored(
        state.deal,
        state.hands,
        scores,
        stalemate=state.idle_turns >= STALEMATE_TURNS and all(state.hands),
        wind=wind if wind and wind.turn == state.turn - 1 else None,
        ending=ending,
    )
    events.append(scored)
    state = replace(state, scores=scores, last_round=scored, ending=ending)
    return state if ending else next_round(state)
