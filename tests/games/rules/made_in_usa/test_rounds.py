from collections import Counter
from dataclasses import replace

import pytest

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.moves import Bell, Halt
from games.engine.options import Preset
from games.engine.protocol import Ending
from games.registry import GAMES
from games.rules.made_in_usa import rounds
from games.rules.made_in_usa.cards import DECK, cost_of
from games.rules.made_in_usa.events import RoundDropped
from games.rules.made_in_usa.moves import Accept, Blockade, Draw, Lay, LayWild, Stop
from games.rules.made_in_usa.state import Phase
from tests.games.rules.made_in_usa.tables import KEY, cards, lay, legal, table
from tests.games.tables import play, start

SEVENTY = "4e Qe Ae blockade-1 wild-1"


def test_the_deck():
    kinds = {"suited": 52, "wild": 4, "blockade": 4, "lift": 4, "dont-tread": 2}
    assert Counter(card.kind for card in DECK) == kinds
    assert len(set(DECK)) == 66


def test_the_presets():
    switches = ("short_blockades", "easy_out", "late_game_over")
    for preset, on in ((Preset.PUBLISHED, False), (Preset.LESSON, True)):
        assert GAMES[KEY].preset(preset) == {"limit": 500} | dict.fromkeys(switches, on)


@pytest.mark.parametrize(("seats", "size"), list(enumerate([10, 9, 9, 8, 7, 7, 6, 6, 6], 2)))
def test_hand_sizes(seats, size):
    # Some deals need extra draws to find an opener.
    assert min(start(KEY, seats, str(seed)).view(None).hand_sizes for seed in range(5)) == (
        (size,) * seats
    )


@pytest.mark.parametrize(
    ("hands", "draw", "dealer", "opener", "sizes"),
    [
        (("wild-1", "wild-2", "7*"), "", 0, 2, [1, 1, 1]),
        (("wild-1", "2e", "wild-2"), "", 0, 2, [1, 1, 1]),
        (("wild-1", "2e", "wild-2"), "", 2, 0, [1, 1, 1]),
        (("wild-1", "2e", "3e"), "7*", 0, 0, [1, 1, 1]),
        (("2e", "3e", "4e"), "2s 3s 4s wild-1 7* 5s 6s", 0, 2, [3, 3, 3]),
        (("2e", "3e", "4e"), "2s wild-1", 0, 2, [1, 2, 2]),
    ],
)
def test_who_opens(hands, draw, dealer, opener, sizes):
    state = rounds.find_opener(table(*hands, draw=draw).state, dealer)
    assert (state.seat, list(map(len, state.hands))) == (opener, sizes)


def test_the_first_dealer_is_random_and_the_deal_moves_left(monkeypatch):
    dealers = []
    monkeypatch.setattr(rounds, "find_opener", lambda s, dealer: dealers.append(dealer) or s)
    rounds.next_round(rounds.next_round(start(KEY, 4).state))
    assert dealers == [(dealers[0] + step) % 4 for step in range(3)]
    for seed in range(30):
        start(KEY, 4, str(seed))
    assert set(dealers[3:]) == {0, 1, 2, 3}


def test_the_opener_must_open_and_may_keep_laying():
    match = table("7* 8* wild-1 lift-1", grid="", phase=Phase.OPEN)
    assert legal(match) == {Lay("stars-7", 0, 7)}
    assert {Lay("stars-8", 0, 8), Stop()} < legal(lay(match, "7*"))
    match = table("8* wild-1", grid="", phase=Phase.OPEN)
    assert legal(match) == {LayWild("wild-1", 0, 7, "stars")}


def test_what_cards_cost():
    costs = [card.cost for card in cards("2e 10e Je Ke Ae lift-1 dont-tread-1 wild-1")]
    assert costs == [5, 5, 10, 10, 15, 15, 15, 25]


def test_example_2():
    assert cost_of(cards(SEVENTY)) == 70
    match = lay(table("8*", SEVENTY, scores=(0, 430), blockaded=frozenset({1})), "8*")
    view = match.view(None)
    assert (view.scores, view.round, match.outcome) == ((0, 500), 2, None)
    assert (view.grid.placed, view.blockaded, view.phase) == ((), set(), Phase.OPEN)
    outcome = lay(table("8*", SEVENTY, scores=(0, 435)), "8*").outcome
    assert (outcome.scores, outcome.winners, outcome.ending) == ((0, 505), (0,), Ending.LIMIT)


def test_the_lowest_total_wins_under_a_lower_limit_whoever_went_out():
    match = table("8*", "2e", SEVENTY, scores=(40, 0, 0), options={"limit": 50})
    assert lay(match, "8*").outcome.places == (2, 1, 3)


def test_twenty_turns_without_a_card_are_a_stalemate():
    match = play(table("9b", "8* 2e", draw=""), *[Draw()] * 19)
    assert match.view(None).round == 1
    assert lay(match, "8*").play(Stop()).view(None).idle_turns == 0
    view = match.play(Draw()).view(None)
    assert (view.scores, view.round, view.last_round.stalemate) == ((5, 10), 2, True)


def test_the_bell_lets_the_turn_finish_and_scores_all_hands():
    match = play(table("blockade-1 8* Kb"), Blockade("blockade-1", 1), Bell(), Accept())
    outcome = lay(match, "8*").play(Stop()).outcome
    assert (outcome.scores, outcome.winners, outcome.ending) == ((10, 10), (0, 1), Ending.BELL)


def test_going_out_after_the_bell_deals_no_new_round():
    assert lay(table("8*").play(Bell()), "8*").outcome.scores == (0, 10)


def test_a_halt_between_rounds_leaves_the_new_hands_unscored():
    between = lay(table("8*"), "8*")
    assert between.state.deal == 2
    assert between.play(Halt()).outcome.scores == between.view(0).scores


def after_the_bell(match):
    match = match.play(Bell())
    while match.outcome is None:
        match = match.play(choose_move(match, Level.REGULAR))
    return match


def test_a_bell_just_after_a_deal_scores_none_of_the_new_hands():
    between = lay(table("8*"), "8*")
    over = after_the_bell(between)
    assert (over.outcome.scores, over.outcome.ending) == ((0, 10), Ending.BELL)
    assert over.recent[-1].events[-1] == RoundDropped(2)


def test_a_round_counts_from_the_moment_that_everyone_has_had_a_turn():
    match = table("8* Kb", "9* 3e", yet_to_play=frozenset({0, 1}))
    match = lay(match, "8*").play(Stop())
    assert match.play(Halt()).outcome.scores == (0, 0)
    assert lay(match.play(Bell()), "9*").play(Stop()).outcome.scores == (10, 5)


def test_a_game_stored_under_version_1_still_scores_the_new_hands():
    match = table("8*")
    old = replace(match.setup, rules_version=1)
    between = lay(replace(match, setup=old, state=replace(match.state, setup=old)), "8*")
    assert between.play(Halt()).outcome.scores == (0, 10)
    assert after_the_bell(between).outcome.scores[0] > 0


def test_a_halt_scores_all_hands_at_once():
    match = table(SEVENTY, scores=(5, 20))
    assert match.view(0).scores == (5, 20)
    assert match.play(Halt()).outcome.scores == (75, 30)
