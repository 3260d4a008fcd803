import pytest

from games.engine.events import Claimed, PrivateEvent
from games.engine.moves import Bell, Halt
from games.engine.options import Preset
from games.engine.protocol import Ending
from games.engine.setup import Aids
from games.registry import GAMES
from games.rules.events import ClaimFailed, Dealt
from games.rules.hi_number import OrderCorrected, Pass, Passed, Play, TrickTaken
from tests.games.tables import (
    WILD,
    events,
    ids,
    play,
    play_out,
    public_events,
    refusal,
    rig,
    score,
    start,
)

# The first eight states, so that no refill can beat a card in these tests.
LOW_DRAW = "DE PA NJ CT MA MD SC NH"


def table(*hands, draw=LOW_DRAW, scores=None, **options):
    match = start("hi-number", len(hands), **options)
    return rig(match, *hands, draw=draw, scores=scores or (0,) * len(hands))


def hidden(*hands, **options):
    return table(*hands, hidden_numbers=True, **options)


def moves(match):
    return match.rules.legal_moves(match.view(match.to_act))


def test_example_1_a_player_who_passed_may_play_later():
    match = table("GA TX AK", "OH HI", "UT VA")
    match = play(match, Play("GA"), Play("OH"), Pass(), Play("TX"), Pass(), Play("UT"), Pass())
    assert (match.view(None).passed, score(match, 2)) == ((0,), 0)
    match = match.play(Pass())
    assert (match.view(None).scores, match.to_act) == ((0, 0, 94), 2)


def test_example_2_a_wild_goes_on_50():
    match = play(table("HI capitol", WILD), Play("HI"), Play(WILD), Pass())
    assert match.view(None).scores == (0, 75)


def test_example_3_a_wild_leaves_the_number_unchanged():
    match = play(table("TX IA FL", f"{WILD} AK"), Play("TX"), Play(WILD))
    assert refusal(match, Play("FL")) == "too-low"
    assert play(match, Play("IA"), Pass()).view(None).scores == (82, 0)


def test_a_led_wild_is_beaten_by_anything_even_a_wild():
    match = table(WILD, "DE capitol", draw="PA NJ").play(Play(WILD))
    assert moves(match) == [Play("DE"), Play("capitol"), Pass()]


def test_the_leader_must_play_and_may_play_any_card():
    match = table(f"GA HI {WILD}", "OH")
    assert moves(match) == [Play("GA"), Play("HI"), Play(WILD)]
    assert refusal(match, Pass()) == "must-lead"


def test_a_player_with_no_legal_card_passes_automatically():
    match = table("TX", "OH", "UT").play(Play("TX"))
    assert events(match, Passed) == [Passed(1, automatic=True)]
    assert (match.to_act, match.view(None).passed, match.turn) == (2, (1,), 2)


def test_a_card_that_nobody_can_beat_takes_the_trick_at_once_and_leads_again():
    match = table("HI", "OH", "UT").play(Play("HI"))
    assert [event.seat for event in events(match, Passed | TrickTaken)] == [1, 2, 0]
    view = match.view(None)
    assert (view.scores, view.to_act, view.trick, view.passed) == ((50, 0, 0), 0, (), ())
    assert ids(laid.card for laid in view.last_trick) == "HI"


def test_a_hand_is_refilled_after_every_card_and_the_new_card_counts():
    match = table("GA DE PA NJ CT", "OH", draw="TX MA MD SC NH VA").play(Play("GA"))
    assert ids(match.view(0).hand) == "DE PA NJ CT TX"
    assert moves(match.play(Play("OH"))) == [Play("TX"), Pass()]


def test_empty_hands_are_skipped_and_the_next_player_with_cards_leads():
    match = table("HI", "", "OH", draw="").play(Play("HI"))
    assert [event.seat for event in events(match, Passed)] == [2]
    assert (score(match), match.to_act) == (50, 2)


def test_the_last_card_of_a_deal_takes_its_trick_and_the_deck_is_dealt_afresh():
    match = play(table("OH", "TX", draw=""), Play("OH"), Play("TX"))
    view = match.view(None)
    assert (view.scores, view.deal, view.hand_sizes, view.last_trick) == ((0, 45), 2, (5, 5), ())
    assert match.to_act == events(match, Dealt)[0].first


def test_the_target_is_won_by_the_holder_of_the_trick_whoever_moved_last():
    outcome = play(table("TX", "UT", target=28), Play("TX"), Pass()).outcome
    assert (outcome.ending, outcome.winners) == (Ending.TARGET, (0,))


@pytest.mark.parametrize("rung_after", range(4))
def test_the_bell_finishes_the_trick(rung_after):
    trick = [Play("GA"), Play("OH"), Play("TX"), Pass()]
    trick.insert(rung_after, Bell())
    outcome = play(table("GA TX", "OH UT"), *trick).outcome
    assert (outcome.ending, outcome.scores) == (Ending.BELL, (49, 0))


def test_a_halt_leaves_the_trick_unscored():
    assert play(table("GA", "OH"), Play("GA"), Halt()).outcome.scores == (0, 0)


def test_open_numbers_are_no_evidence():
    matches = play_out(start("hi-number", 3, target=400), blunders=0.5)
    assert not [event for match in matches for event in events(match, PrivateEvent)]


@pytest.mark.parametrize("preset", Preset)
def test_no_preset_hides_the_numbers(preset):
    assert GAMES["hi-number"].preset(preset)["hidden_numbers"] is False


@pytest.mark.parametrize("hints", [False, True])
def test_hidden_numbers_never_pass_for_a_player_or_say_which_cards_would_do(hints):
    match = hidden("HI", "OH UT", aids=[Aids(), Aids(hints=hints)]).play(Play("HI"))
    assert moves(match) == [Play("OH"), Play("UT"), Pass()]
    assert [match.view(seat).numbers_shown for seat in (0, 1, None)] == [False, hints, False]


@pytest.mark.parametrize("hints", [False, True])
def test_following_is_a_claim_against_the_high_state(hints):
    match = hidden("OH TX", WILD, aids=[Aids(hints=hints), Aids()])
    match = play(match, Play("OH"), Play(WILD), Play("TX"))
    assert events(match, Claimed) == [Claimed(0, "statehood:TX", "OH", True, 2, hints)]


def test_a_lead_a_wild_a_card_on_a_led_wild_and_a_pass_claim_nothing():
    match = hidden(f"{WILD} capitol", "OH")
    for move in (Play(WILD), Play("OH"), Play("capitol"), Pass(), Play("DE")):
        match = match.play(move)
        assert events(match, PrivateEvent) == []


@pytest.mark.parametrize(("had", "paid"), [(50, 10), (4, 4)])
def test_a_wrong_claim_keeps_the_card_costs_10_and_passes(had, paid):
    match = play(hidden("TX", "OH", "UT", scores=(0, had, 0)), Play("TX"), Play("OH"))
    assert (score(match, 1), ids(match.view(1).hand)) == (had - paid, "OH")
    assert (match.to_act, match.view(None).passed) == (2, (1,))
    assert public_events(match) == [ClaimFailed(1, paid, None)]
    assert events(match, PrivateEvent) == [
        Claimed(1, "statehood:OH", "TX", False, 2, False),
        OrderCorrected(1, "OH", "TX"),
    ]


def test_a_wrong_claim_can_be_the_pass_that_ends_the_trick():
    match = play(hidden("TX", "OH", scores=(0, 30)), Play("TX"), Play("OH"))
    assert (match.view(None).scores, match.to_act) == ((28, 20), 0)
