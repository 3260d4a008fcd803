"""Turns, deals and endings, shown with State Capitals where any game would do."""

import pytest

from games.engine.events import BellRang
from games.engine.moves import AllowWord, Bell, Halt
from games.engine.protocol import Ending, Outcome
from games.rules.capitals import Claim, Play
from games.rules.events import Dealt
from tests.games.tables import cards, events, ids, play, refusal, rig, start


@pytest.mark.parametrize(("key", "size"), [("capitals", 5), ("neighbors", 4), ("americana", 5)])
def test_hand_size(key, size):
    assert start(key, seats=6).view(None).hand_sizes == (size,) * 6


def test_any_seat_may_be_first():
    assert {start("capitals", seats=4, seed=str(n)).to_act for n in range(30)} == {0, 1, 2, 3}


def test_the_hand_is_refilled_and_play_goes_left():
    match = rig(start("capitals", seats=3), "TX UT NV OR WA").play(Play("TX"))
    assert ids(match.view(0).hand) == "UT NV OR WA VT"
    assert (match.to_act, match.turn) == (1, 1)


def test_empty_hands_are_skipped():
    match = rig(start("capitals", seats=3), "TX UT", "", "NV", draw="")
    assert match.play(Play("TX")).to_act == 2
    assert play(match, Play("TX"), Play("NV")).to_act == 0


def test_a_new_deal_keeps_the_scores_and_moves_the_first_seat_left():
    fresh = start("capitals", seats=3)
    match = rig(fresh, "TX", "", "", draw="", scores=(5, 6, 7)).play(Play("TX"))
    first, view = (fresh.to_act + 1) % 3, match.view(None)
    assert events(match, Dealt) == [Dealt(2, first)]
    assert (view.deal, view.to_act, view.scores, view.hand_sizes) == (2, first, (5, 6, 7), (5,) * 3)
    assert view.draw_count + len(view.pile) == 56 - 15


def test_the_highest_score_wins_after_twenty_deals():
    def last_card_of(deal):
        return rig(start("capitals"), "TX", "", draw="", deal=deal, scores=(5, 6)).play(Play("TX"))

    assert last_card_of(19).outcome is None
    assert last_card_of(20).outcome == Outcome((5, 6), (2, 1), Ending.LAST_DEAL)


@pytest.mark.parametrize(("before", "over"), [(1730, False), (1731, True)])
def test_reaching_1776_wins(before, over):
    match = rig(start("capitals"), "TX", pile=cards("OH/Austin"), scores=(before, 0))
    outcome = match.play(Claim("TX", "top-guest")).outcome
    assert outcome == (Outcome((1776, 0), (1, 2), Ending.TARGET) if over else None)


def test_the_bell_lets_the_turn_finish_and_tied_players_share_the_win():
    match = rig(start("capitals", seats=3), "TX", scores=(9, 2, 9)).play(Bell())
    assert events(match, BellRang)
    assert (match.view(1).last_turn, match.to_act) == (True, 0)
    assert match.play(Bell()).recent[-1].events == ()
    outcome = match.play(Play("TX")).outcome
    assert outcome == Outcome((9, 2, 9), (1, 3, 1), Ending.BELL)
    assert outcome.winners == (0, 2)


def test_a_halt_ends_the_game_at_once():
    match = rig(start("capitals"), "TX", scores=(1, 2)).play(Halt())
    assert match.outcome == Outcome((1, 2), (2, 1), Ending.HALT)
    assert refusal(match, Play("TX")) == "game-over"


def test_a_game_without_words_ignores_an_allowed_word():
    match = start("capitals")
    assert match.play(AllowWord("Yosemite")).state == match.state
