"""State Capitals and Build the Country on a set of states."""

from dataclasses import replace

import pytest

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.events import Claimed
from games.engine.moves import Bell
from games.engine.setup import Aids
from games.rules.neighbors import Hint, Lay, LayWild, SetDown, Stop
from games.rules.neighbors_events import CardSetDown, Laid, MapCleared, MapFinished
from games.rules.options import focus_on
from tests.games.tables import ATLAS, WILD, events, placed, play, rig, score, start

SOUTHWEST = ("AZ", "NM", "OK", "TX")
SCATTERED = ("FL", "HI", "ME", "NH", "WA")
ISLANDS = ("AK", "CA", "HI", "OR")


def table(hand, down, focus=SOUTHWEST, **setup):
    match = start("neighbors", focus=focus, hidden_neighbors=True, **setup)
    return rig(match, hand, table=placed(down))


def on_map(match):
    return [each.state for each in match.view(None).table]


def test_any_states_make_a_focus():
    assert focus_on(reversed(SOUTHWEST)) == SOUTHWEST
    assert focus_on(["ME"]) == ("MA", "ME", "NH", "VT")
    assert focus_on(ATLAS) == focus_on([]) == ()


def test_a_state_already_on_the_map_scores_half_once_and_is_map_reading():
    match = table("AZ-2 TX", "NM AZ")
    assert match.view(0).repeats == ("AZ-2",)
    for after in (match.play(Lay("AZ-2", "NM")), play(match, Hint("AZ-2"), Lay("AZ-2", "NM"))):
        assert score(after) == 24
        assert events(after, Laid)[0].repeat
        assert events(after, Claimed)[0].hinted
    assert not events(match.play(Lay("TX", "NM")), Claimed)[0].hinted


def test_finishing_the_map_pays_once_and_the_next_begins_when_the_turn_ends():
    match = table("TX NM-2 OK-2", "AZ NM OK").play(Lay("TX", "OK"))
    assert events(match, MapFinished) == [MapFinished(0, SOUTHWEST, 20)]
    assert score(match) == 28 + 20
    match = match.play(Lay("NM-2", "TX"))
    assert (score(match), len(on_map(match))) == (48 + 24, 4)
    match = match.play(Stop())
    assert (events(match, MapCleared), on_map(match)) == ([MapCleared("NM")], ["NM"])


def test_a_wild_can_finish_the_map_and_a_card_set_down_earns_no_bonus():
    match = table("TX old-glory", "AZ NM OK")
    assert score(match.play(LayWild(WILD, "OK", "TX"))) == 25 + 20
    after = match.play(SetDown("TX"))
    assert (score(after), on_map(after)) == (0, ["TX"])


def test_the_last_map_stays_on_the_table():
    assert len(on_map(play(table("TX", "AZ NM OK"), Bell(), Lay("TX", "OK")))) == 4


def test_alaska_and_hawaii_score_and_the_map_does_not_wait_for_them():
    match = table("OR HI AK", "CA", ISLANDS).play(Lay("OR", "CA"))
    assert events(match, MapFinished) == [MapFinished(0, ("CA", "OR"), 10)]
    after = match.play(SetDown("HI"))
    assert score(after) - score(match) == events(after, CardSetDown)[0].points == 25
    assert on_map(after.play(Stop())) == ["OR"]


@pytest.mark.parametrize("seed", "abcde")
def test_each_piece_of_a_broken_set_has_a_landmark_to_build_on(seed):
    match = table("FL ME", "WA", SCATTERED, seed=seed)
    landmarks = set(match.view(0).landmarks)
    assert landmarks.isdisjoint(SCATTERED)
    for beside in ({"AL", "GA"}, {"MA", "VT"}, {"ID", "OR"}):
        assert len(landmarks & beside) == 1
    (south,) = landmarks & {"AL", "GA"}
    assert Lay("FL", south) in match.rules.legal_moves(match.view(0))
    assert score(match.play(Lay("FL", south))) == 27


def test_a_connected_set_has_no_landmarks():
    assert start("neighbors", focus=ISLANDS).view(0).landmarks == ()


def test_only_a_seat_with_hints_is_given_the_borders():
    match = table("TX", "NM", aids=(Aids(hints=True), Aids()))
    assert match.view(0).borders == (("AZ", "NM"), ("NM", "OK"), ("NM", "TX"), ("OK", "TX"))
    assert match.view(1).borders == match.view(None).borders == ()
    assert match.view(1).states == SOUTHWEST


def test_a_bot_that_knows_nothing_still_reads_the_map():
    assert choose_move(table("TX AZ-2", "NM AZ"), Level.BEGINNER, share=0) == Lay("AZ-2", "NM")
    assert choose_move(table("TX", "NM AZ"), Level.BEGINNER, share=0) == SetDown("TX")


def test_the_first_rules_and_the_whole_deck_have_none_of_this():
    match = table("AZ-2 HI", "UT AZ", ("AZ", "CO", "HI", "NM", "NV", "UT"))
    old = replace(match, state=replace(match.state, setup=replace(match.setup, rules_version=1)))
    for each in (old, table("AZ-2 HI", "UT AZ", ()), table("AZ-2 HI", "UT AZ", tuple(ATLAS))):
        assert score(play(each, Lay("AZ-2", "UT"), SetDown("HI"))) == 48
