from collections import Counter
from dataclasses import replace

import pytest

from games.engine.moves import Bell
from games.engine.protocol import Ending
from games.rules.made_in_usa.cards import WINDS, Wind
from games.rules.made_in_usa.events import RoundScored, WindTurned
from games.rules.made_in_usa.moves import Draw, PutBack, Stop
from tests.games.rules.made_in_usa.tables import card, cards, hand, lay, legal, table
from tests.games.tables import events, play


def turning(wind, first="7b 9b Kb", **fields):
    """Seat 0 of three lays a card off the line and turns this card."""
    match = lay(table(first, "2e 3e", "4e 5e", wind=wind, **fields), "7b")
    return match if events(match, WindTurned) else match.play(Stop())


def test_the_deck():
    copies = {"fair-skies": 3, "headwind": 2, "tailwind": 2, "gust": 2}
    assert Counter(WINDS) == dict.fromkeys(Wind, 1) | copies
    assert len(WINDS) == 16


@pytest.mark.parametrize(
    ("wind", "direction", "gained", "to_act"),
    [
        (Wind.FAIR_SKIES, 1, ("", "", ""), 1),
        (Wind.HEADWIND, 1, ("2s", "", ""), 1),
        (Wind.BLIZZARD, 1, ("2s 3s", "", ""), 1),
        (Wind.GUST, 1, ("", "2s", ""), 1),
        (Wind.GUST, -1, ("", "", "2s"), 2),
        (Wind.PRAIRIE_WIND, 1, ("", "2s", "3s"), 1),
        (Wind.PRAIRIE_WIND, -1, ("", "3s", "2s"), 2),
        (Wind.WHIRLWIND, 1, ("", "", ""), 2),
        (Wind.WHIRLWIND, -1, ("", "", ""), 1),
        (Wind.SECOND_WIND, 1, ("", "", ""), 0),
    ],
)
def test_who_draws_and_who_is_next(wind, direction, gained, to_act):
    match = turning(wind, direction=direction)
    assert tuple(hand(match, seat)[2:] for seat in range(3)) == tuple(map(cards, gained))
    assert (match.to_act, match.turn, match.view(None).last_wind.wind) == (to_act, 1, wind)


def test_a_blizzard_takes_what_the_pile_has():
    assert hand(turning(Wind.BLIZZARD, draw="2s")) == cards("9b Kb 2s")


def test_tailwind_puts_any_card_beneath_the_pile():
    match = turning(Wind.TAILWIND, "7b 9b dont-tread-1")
    assert legal(match) == {PutBack("bells-9"), PutBack("dont-tread-1")}
    match = match.play(PutBack("dont-tread-1"))
    assert (match.state.draw[-1], match.to_act, match.turn) == (card("dont-tread-1"), 1, 1)


def test_tailwind_can_empty_a_hand():
    match = turning(Wind.TAILWIND, "7b 9b").play(PutBack("bells-9"))
    assert match.view(None).scores == (0, 10, 10)
    assert match.view(None).last_round.wind.wind is Wind.TAILWIND


@pytest.mark.parametrize("direction", [1, -1])
def test_trade_winds_pass_one_card_left(direction):
    match = turning(Wind.TRADE_WINDS, direction=direction)
    before = [set(cards(text)) for text in ("9b Kb", "2e 3e", "4e 5e")]
    for seat in range(3):
        after = set(hand(match, seat))
        assert (len(after & before[seat]), len(after & before[seat - 1])) == (1, 1)


def test_trade_winds_can_ease_a_player_out():
    match = table("7b 9b", "2e", "3e", wind=Wind.TRADE_WINDS, options={"easy_out": True})
    hands = (*match.state.hands[:2], cards("dont-tread-1"))
    match = lay(replace(match, state=replace(match.state, hands=hands)), "7b").play(Stop())
    assert match.view(None).scores == (0, 5, 5)


def test_whirlwind_lasts_one_round():
    match = play(turning(Wind.WHIRLWIND), Draw(), Stop())
    assert match.to_act == 1
    assert lay(table("8*", direction=-1), "8*").view(None).direction == 1


def test_sea_breeze_ends_all_blockades():
    match = turning(Wind.SEA_BREEZE, blockaded=frozenset({1, 2}))
    assert (match.view(None).blockaded, match.view(None).hand_sizes) == (set(), (2, 2, 2))


def test_game_over_scores_all_hands():
    outcome = turning(Wind.GAME_OVER).outcome
    assert (outcome.scores, outcome.places) == ((15, 10, 10), (3, 1, 1))
    assert outcome.ending is Ending.CARD


def test_no_second_wind_after_the_bell():
    match = table("7b 9b", wind=Wind.SECOND_WIND).play(Bell())
    assert lay(match, "7b").play(Stop()).outcome.ending is Ending.BELL


@pytest.mark.parametrize("wind", Wind)
def test_after_going_out_only_three_take_effect(wind):
    match = turning(wind, "7b")
    scores = {Wind.GUST: (0, 15, 10), Wind.PRAIRIE_WIND: (0, 15, 15)}.get(wind, (0, 10, 10))
    assert events(match, RoundScored)[0].wind.wind is wind
    assert match.view(None).scores == scores
    assert (match.outcome is not None) == (wind is Wind.GAME_OVER)


def test_example_3():
    match = lay(table("7b", "Ke", draw="3s", wind=Wind.GUST), "7b")
    assert match.view(None).scores == (0, 15)


@pytest.mark.parametrize(
    ("late", "deal", "count"), [(False, 1, 16), (True, 1, 15), (True, 2, 15), (True, 3, 16)]
)
def test_an_empty_deck_is_shuffled_with_game_over_in_it_or_not(late, deal, count):
    match = turning(None, winds=(), deal=deal, options={"late_game_over": late})
    deck = Counter((match.state.last_wind.wind, *match.state.winds))
    assert (deck.total(), deck[Wind.GAME_OVER]) == (count, count - 15)
    assert deck <= Counter(WINDS)


def test_each_round_has_a_fresh_deck():
    assert turning(Wind.FAIR_SKIES, "7b").state.winds == ()
