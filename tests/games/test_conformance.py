"""What every game in the registry must do."""

import json
from collections import Counter
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.codec import decode_move, encode_move
from games.engine.dice import Dice
from games.engine.errors import IllegalMoveError
from games.engine.events import Claimed, Missed, PrivateEvent
from games.engine.moves import Bell, Halt, Move
from games.engine.options import Preset
from games.engine.protocol import Ending
from games.engine.setup import Aids
from games.record import Record, decode_record, encode_record
from games.registry import GAMES
from games.rules.deck import Card, shuffled_deck
from games.rules.made_in_usa import cards as usa
from geography.sets import built_in_sets
from tests.games.tables import ATLAS, play_out, refusal, start

SMALLEST_DECK = tuple(code for code in ATLAS if ATLAS[code].region in ("West", "Midwest"))
SMALLEST_DECK += ("OK",)
FOCUSES = {"few": ("AK", "HI", "AZ", "CO", "NM", "UT"), "one-copy": SMALLEST_DECK}
FOCUSES |= {key: built_in_sets()[key].states for key in ("northeast", "southwest", "west")}
FOCUSES |= {"scattered": ("FL", "ME", "NH", "OH", "WA"), "islands": ("AK", "HI", "ME", "TX")}
SHORT_GAME = {"target": 400, "limit": 150}
# These fields point at cards that lie elsewhere.
REFERENCES = {"calling", "hints", "last_round"}


def _cases():
    for key, game in GAMES.items():
        short = {o.key: SHORT_GAME[o.key] for o in game.options if o.key in SHORT_GAME}
        for preset in Preset:
            for seats in range(game.min_seats, game.max_seats + 1):
                options = game.preset(preset) | ({} if seats == 4 else short)
                yield f"{key}-{preset}-{seats}", (key, seats, options)
        for option in game.options:
            if option.key == "focus":
                for name, focus in FOCUSES.items():
                    options = {"focus": focus, **short}
                    yield f"{key}-focus-{name}", (key, game.max_seats, options)
                    options = game.preset(Preset.LESSON) | options
                    yield f"{key}-lesson-focus-{name}", (key, game.min_seats, options)
            elif isinstance(option.published, bool):
                yield f"{key}-{option.key}", (key, 3, {option.key: True, **short})


CASES = dict(_cases())
each_case = pytest.mark.parametrize("case", CASES)
each_game = pytest.mark.parametrize("key", GAMES)


@cache
def history(case):
    """The match after each move, with bots that take over from random play and back."""
    key, seats, options = CASES[case]
    aids = (Aids(hints=True, fewer_choices=True), *[Aids()] * (seats - 1))
    match = start(key, seats, seed=case, aids=aids, **options)
    return [match, *play_out(match, blunders=0.25)]


def positions(case, count=8):
    matches = history(case)[:-1]
    return matches[:: max(1, len(matches) // count)]


def viewers(match):
    return (None, *range(match.setup.seats))


def whole_deck(match):
    if match.setup.game == "made-in-the-usa":
        return usa.DECK
    return shuffled_deck(match.setup, match.state.deal)


def scores_if_halted(match):
    scores = match.view(None).scores
    # Made in the USA charges for the cards in hand, once everyone has had a turn in the round.
    if match.setup.game == "made-in-the-usa" and not match.state.yet_to_play:
        return tuple(map(sum, zip(scores, map(usa.cost_of, match.state.hands), strict=True)))
    return scores


def cards_in(value):
    if isinstance(value, Card | usa.Card):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from cards_in(item)
    elif is_dataclass(value):
        for field in fields(value):
            if field.name not in REFERENCES:
                yield from cards_in(getattr(value, field.name))


@each_case
def test_the_game_ends_and_takes_no_more_moves(case):
    *_, before, end = history(case)
    assert before.outcome is None
    assert end.outcome.winners
    assert end.outcome.scores == end.view(None).scores
    assert min(end.outcome.scores) >= 0
    assert all(not end.rules.legal_moves(end.view(seat)) for seat in viewers(end))
    assert refusal(end, Bell()) == refusal(end, end.recent[-1].move) == "game-over"


@each_case
def test_cards_are_conserved(case):
    for match in (*positions(case, 30), history(case)[-1]):
        assert Counter(cards_in(match.state)) == Counter(whole_deck(match))


@each_case
def test_every_legal_move_applies_and_survives_json(case):
    for match in positions(case, 4):
        moves = match.rules.legal_moves(match.view(match.to_act))
        assert moves
        # A wild in Build the Country has hundreds.
        for move in moves[:: 1 + len(moves) // 60]:
            assert decode_move(match.rules.moves, json.loads(json.dumps(encode_move(move)))) == move
            assert match.play(move).number == match.number + 1
        off_turn = (seat for seat in viewers(match) if seat != match.to_act)
        assert not any(match.rules.legal_moves(match.view(seat)) for seat in off_turn)


@each_case
def test_a_stored_game_replays(case):
    end = history(case)[-1]
    record = Record(end.setup, tuple(match.recent[-1].move for match in history(case)[1:]))
    assert decode_record(json.loads(json.dumps(encode_record(record)))).replay() == end


def rearranged(match, viewer):
    """The match with every card that the viewer cannot see somewhere else."""
    state = match.state
    others = [seat for seat in range(match.setup.seats) if seat != viewer]
    unseen = [*state.draw, *(card for seat in others for card in state.hands[seat])]
    unseen = iter(Dice("rearrange").shuffled(unseen))
    hands = tuple(
        tuple(next(unseen) for _ in hand) if seat in others else hand
        for seat, hand in enumerate(state.hands)
    )
    return replace(match, state=replace(state, hands=hands, draw=tuple(unseen)))


@each_case
def test_hidden_cards_change_no_view_and_no_bots_move(case):
    for match in positions(case):
        for viewer in viewers(match):
            assert rearranged(match, viewer).view(viewer) == match.view(viewer)
        other = rearranged(match, match.to_act)
        assert choose_move(other, Level.EXPERT) == choose_move(match, Level.EXPERT)


@each_case
def test_a_view_holds_neither_the_seed_nor_another_seats_aids(case):
    for match in positions(case, 3):
        unaided = replace(match.state, setup=replace(match.setup, aids=()))
        for viewer in viewers(match):
            assert match.setup.seed not in repr(match.view(viewer))
            assert viewer == 0 or match.rules.view(unaided, viewer) == match.view(viewer)


@each_case
def test_public_events_show_no_card_that_is_still_hidden(case):
    for before, match in zip(history(case), history(case)[1:], strict=False):
        # Hands may be shown once they are scored.
        if match.state.deal != before.state.deal or match.outcome:
            continue
        hidden = {card.id for cards in (match.state.draw, *match.state.hands) for card in cards}
        played = match.recent[-1]
        for event in played.events:
            if isinstance(event, Claimed | Missed):
                assert event.seat == played.seat
            elif isinstance(event, PrivateEvent):
                own = {*before.state.hands[event.seat], *match.state.hands[event.seat]}
                assert hidden.isdisjoint(card.id for card in set(cards_in(event)) - own)
            else:
                assert hidden.isdisjoint(card.id for card in cards_in(event))


@each_case
def test_the_bell_ends_the_game_with_the_turn_and_a_halt_at_once(case):
    for match in positions(case, 4):
        assert match.play(Halt()).outcome.scores == scores_if_halted(match)
        *_, end = play_out(match.play(Bell()))
        assert end.turn == match.turn + 1
        assert end.outcome.ending in (Ending.BELL, Ending.TARGET, Ending.CARD)


@each_game
def test_a_move_of_another_game_is_refused(key):
    @dataclass(frozen=True)
    class Knock(Move):
        kind = "knock"

    assert refusal(start(key), Knock()) == "unknown-move"


@each_game
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_any_well_formed_move_is_played_or_refused_and_the_match_is_untouched(key, data):
    match = data.draw(st.sampled_from(range(60)).map(history(f"{key}-lesson-4").__getitem__))
    view = match.view(match.to_act)
    plausible = {v for m in match.rules.legal_moves(view) for v in encode_move(m).values()}
    values = {
        int: st.integers(-1, 60),
        str: st.sampled_from(sorted(map(str, plausible))) | st.text(max_size=4),
    }
    kind = data.draw(st.sampled_from(match.rules.moves))
    move = kind(*(data.draw(values[field.type]) for field in fields(kind)))
    before = repr(match.state)
    try:
        after = match.play(move)
    except IllegalMoveError:
        after = match
    assert repr(match.state) == before
    assert Counter(cards_in(after.state)) == Counter(whole_deck(after))
