import pytest

from games.rules.made_in_usa.moves import Accept, Blockade, DontTread, Draw, Lay, Lift, Stop
from games.rules.made_in_usa.state import Phase
from tests.games.rules.made_in_usa.tables import card, cards, hand, lay, legal, table, wild
from tests.games.tables import play, public_events, refusal

AIM = Blockade("blockade-1", 1)
PASS = (Draw(), Stop())


def blockaded(second_hand, **fields):
    """Seat 1's turn, under a Blockade."""
    return play(table("blockade-1 9b", second_hand, **fields), AIM, Accept(), *PASS)


def test_a_player_may_draw_by_choice_and_only_that_card_may_follow():
    match = table("8* 9b", draw="6*").play(Draw())
    assert legal(match) == {Lay("stars-6", 0, 6), Stop()}
    assert refusal(match, Lay("stars-8", 0, 8)) == "not-now"
    assert (match.view(0).drawn, match.view(1).drawn) == ("stars-6", "")
    assert lay(match, "6*").to_act == 1


def test_a_drawn_card_that_takes_a_wild_still_ends_the_turn():
    match = wild(table("wild-1 9b", draw="8*"), 0, 8, "stars")
    match = lay(play(match, Stop(), Draw()), "8*")
    assert (match.to_act, hand(match, 1)) == (0, cards("2e 3e wild-1"))


def test_a_drawn_event_cannot_follow():
    assert legal(table("9b", draw="lift-1").play(Draw())) == {Stop()}


def test_a_draw_from_an_empty_pile_is_skipped():
    match = table("9b", draw="").play(Draw())
    assert (match.to_act, hand(match)) == (1, cards("9b"))


def test_one_event_begins_a_turn_goes_beneath_the_pile_and_does_not_spare_the_draw():
    match = table("lift-1 lift-2 blockade-1 9b").play(Lift("lift-1"))
    assert match.state.draw[-1] == card("lift-1")
    assert legal(match) == {Draw()}
    assert refusal(lay(table("8* lift-1"), "8*"), Lift("lift-1")) == "not-now"


def test_an_event_that_empties_the_hand_goes_out():
    assert table("lift-1").play(Lift("lift-1")).view(None).scores == (0, 10)


def test_a_last_blockade_is_answered_before_the_round_ends():
    match = table("blockade-1", "dont-tread-1 2e").play(AIM)
    assert match.play(DontTread("dont-tread-1")).view(None).scores == (0, 5)


def test_being_asked_reveals_nothing():
    with_it, without = (table("blockade-1 9b", h).play(AIM) for h in ("dont-tread-1", "2e"))
    assert with_it.to_act == without.to_act == 1
    assert (with_it.view(0), with_it.view(None)) == (without.view(0), without.view(None))
    assert legal(with_it) == {DontTread("dont-tread-1"), Accept()}
    assert legal(without) == {Accept()}
    assert public_events(with_it.play(Accept())) == public_events(without.play(Accept()))


def test_dont_tread_on_me_cancels_and_the_turn_goes_on():
    match = play(table("blockade-1 8*", "dont-tread-1 2e"), AIM, DontTread("dont-tread-1"))
    assert (match.to_act, match.turn, match.view(None).blockaded) == (0, 0, set())
    assert match.state.draw[-2:] == cards("blockade-1 dont-tread-1")


def test_dont_tread_on_me_can_empty_a_hand():
    match = play(table("blockade-1 8*", "dont-tread-1"), AIM, DontTread("dont-tread-1"))
    assert match.view(None).scores == (5, 0)


@pytest.mark.parametrize("target", [0, 2, 3, -1])
def test_a_blockade_needs_an_opponent_who_is_free(target):
    match = table("blockade-1", "2e", "3e", blockaded=frozenset({2}))
    assert refusal(match, Blockade("blockade-1", target)) == "not-a-target"
    assert legal(match) == {AIM, Draw()}


def test_a_blockaded_player_draws_and_stops_until_it_is_lifted():
    match = blockaded("8*")
    assert (hand(match, 1), legal(match)) == (cards("8* 3s"), {Stop()})
    assert play(match, Stop(), *PASS).view(1).phase is Phase.BLOCKADED


def test_a_short_blockade_lasts_one_turn():
    match = blockaded("8*", options={"short_blockades": True})
    assert legal(match) == {Stop()}
    assert play(match, Stop(), *PASS).view(1).phase is Phase.BEGIN


def test_lift_blockade_even_if_just_drawn_frees_the_turn_and_is_its_event():
    match = blockaded("8* blockade-2", draw="2s lift-1").play(Lift("lift-1"))
    assert not match.view(None).blockaded
    assert legal(match) == {Lay("stars-8", 0, 8), Draw()}


def test_dont_tread_on_me_stops_you_going_out():
    match = table("8* dont-tread-1")
    assert refusal(match, DontTread("dont-tread-1")) == "not-now"
    assert hand(lay(match, "8*").play(Stop())) == cards("dont-tread-1")


def test_easy_out_discards_it():
    match = table("8* dont-tread-1 dont-tread-2", options={"easy_out": True})
    assert lay(match, "8*").view(None).scores == (0, 10)
