import pytest

from games.engine.events import Claimed, Missed
from games.engine.moves import Bell
from games.engine.protocol import Ending
from games.engine.setup import Aids
from games.rules.capitals import (
    Call,
    CallFailed,
    CallWon,
    CapitalCorrected,
    Captured,
    Claim,
    Play,
    WildClaim,
)
from games.rules.events import ClaimFailed
from games.rules.pile import CardsTurned
from tests.games.tables import (
    WILD,
    cards,
    events,
    ids,
    play,
    public_events,
    refusal,
    rig,
    score,
    start,
)


def table(hand="TX NV/Columbus old-glory UT", pile="ME OH/Austin", on=0, draw=None, **setup):
    fields = {"pile": cards(pile), "scores": (on, 0)} | ({} if draw is None else {"draw": draw})
    return rig(start("capitals", **setup), hand, "FL capitol", **fields)


def wrong_city(match):
    return next(city for city in match.view(0).choices if city != "Columbus")


class TestWorkedExamples:
    def test_texas_claimed_for_austin_scores_68(self):
        match = table().play(Claim("TX", "top-guest"))
        (capture,) = events(match, Captured)
        assert score(match) == capture.points == 68
        assert (capture.state, capture.capital, capture.numbers) == ("TX", "Austin", (23, 17, 28))

    def test_nevada_with_columbus_claimed_for_ohio_scores_76(self):
        assert score(table().play(Claim("NV", "my-guest"))) == 76

    def test_a_wild_naming_columbus_scores_65(self):
        assert score(table().play(WildClaim(WILD, "Columbus"))) == 65

    def test_claiming_austin_for_nevada_drops_50_to_30(self):
        match = table(on=50).play(Claim("NV", "top-guest"))
        assert score(match) == 30
        assert ids(match.view(None).pile) == "ME OH NV"

    def test_playing_texas_plainly_is_a_missed_match_and_the_call_earns_10(self):
        match = table("TX UT", capital_call=True).play(Play("TX"))
        assert events(match, Missed) == [Missed(0, "capital:TX", hinted=True)]
        match = match.play(Call("Columbus"))
        assert score(match) == 10
        assert events(match, CallWon) == [CallWon(0, "OH", "Columbus", 10)]


class TestThePile:
    def test_a_plain_play_never_captures(self):
        match = table().play(Play("TX"))
        assert (score(match), ids(match.view(None).pile), match.to_act) == (0, "ME OH TX", 1)

    def test_a_wild_that_takes_nothing_slides_underneath(self):
        for move in (Play(WILD), WildClaim(WILD, wrong_city(table()))):
            view = table().play(move).view(None)
            assert (ids(view.pile), view.top.state) == ("old-glory ME OH", "OH")

    def test_cards_are_turned_before_the_refill_until_there_is_a_top_card(self):
        match = table("TX UT", draw="constitution VT NH").play(Claim("TX", "top-guest"))
        assert events(match, CardsTurned) == [CardsTurned(cards("constitution VT"))]
        assert (match.view(0).top.state, ids(match.view(0).hand)) == ("VT", "UT NH")

    def test_every_deal_opens_with_a_top_card(self):
        assert all(start("capitals", seed=str(n)).view(None).top for n in range(40))

    @pytest.mark.parametrize("draw", ["", "constitution"])
    def test_with_no_card_to_turn_the_player_just_lays_one(self, draw):
        match = table(draw=draw, capital_call=True).play(Claim("TX", "top-guest"))
        assert match.rules.legal_moves(match.view(1)) == [Play("FL"), Play("capitol")]
        assert refusal(match, Claim("FL", "my-guest")) == "no-top-card"
        view = match.play(Play("FL")).view(None)
        assert (view.top.state, view.calling, view.to_act) == ("FL", None, 0)


class TestWrongClaims:
    def test_the_table_learns_only_what_was_paid(self):
        match = table(on=15).play(Claim("UT", "my-guest"))
        assert score(match) == 0
        assert public_events(match) == [ClaimFailed(0, 15, *cards("UT"))]
        (correction,) = events(match, CapitalCorrected)
        assert correction == CapitalCorrected(0, "OH", capital="Columbus", answer="Pierre")
        assert [correction.visible_to(seat) for seat in (0, 1)] == [True, False]

    def test_a_wild_pays_the_same_and_does_not_tell_the_city_it_named(self):
        match = table(on=50)
        match = match.play(WildClaim(WILD, wrong_city(match)))
        assert public_events(match) == [ClaimFailed(0, 20, *cards(WILD))]

    @pytest.mark.parametrize(
        ("move", "code"),
        [
            (Play("FL"), "not-in-hand"),
            (Claim("TX", "both"), "unknown-pairing"),
            (Claim(WILD, "my-guest"), "not-a-state-card"),
            (WildClaim("TX", "Columbus"), "not-a-wild"),
            (WildClaim(WILD, "Paris"), "not-a-choice"),
            (Call("Columbus"), "no-call"),
        ],
    )
    def test_refusals(self, move, code):
        assert refusal(table(), move) == code


class TestCapitalCall:
    def test_the_turn_and_the_refill_wait_for_the_answer(self):
        match = table("TX UT", capital_call=True).play(Play("UT"))
        assert (match.to_act, ids(match.view(0).hand)) == (0, "TX")
        assert match.view(None).calling.state == "OH"
        assert refusal(match, Play("TX")) == "call-first"

    def test_a_wrong_answer_costs_nothing(self):
        match = table(on=50, capital_call=True).play(Play("UT"))
        city = wrong_city(match)
        match = match.play(Call(city))
        assert (score(match), match.to_act) == (50, 1)
        assert public_events(match) == [CallFailed(0)]
        assert events(match, Claimed) == [Claimed(0, "capital:OH", city, False, 4, True)]
        assert events(match, CapitalCorrected)

    @pytest.mark.parametrize("move", [Play(WILD), Claim("UT", "my-guest"), Claim("NV", "my-guest")])
    def test_only_a_plain_state_card_earns_one(self, move):
        assert table(capital_call=True).play(move).to_act == 1

    def test_the_bell_waits_for_it(self):
        match = play(table(capital_call=True), Bell(), Play("UT"), Call("Columbus"))
        assert (match.outcome.scores, match.outcome.ending) == ((10, 0), Ending.BELL)

    def test_it_can_reach_a_lower_target(self):
        match = play(table(on=90, capital_call=True, target=100), Play("UT"), Call("Columbus"))
        assert match.outcome.ending is Ending.TARGET


class TestEvidence:
    @pytest.mark.parametrize(
        ("move", "evidence"),
        [
            (Claim("TX", "top-guest"), ("capital:TX", "Austin", True, 49)),
            (Claim("NV", "top-guest"), ("capital:NV", "Austin", False, 49)),
            (Claim("NV", "my-guest"), ("capital:OH", "Columbus", True, 49)),
            (WildClaim(WILD, "Columbus"), ("capital:OH", "Columbus", True, 4)),
        ],
    )
    def test_is_about_the_state_in_the_pairing(self, move, evidence):
        match = table(hidden_capitals=True).play(move)
        assert events(match, Claimed) == [Claimed(0, *evidence, hinted=False)]

    def test_a_seat_with_hints_reads_the_capital(self):
        match = table(hidden_capitals=True, aids=(Aids(hints=True), Aids()))
        assert [match.view(seat).capitals_shown for seat in (0, 1, None)] == [True, False, False]
        assert events(match.play(Claim("TX", "top-guest")), Claimed)[0].hinted

    def test_each_match_in_the_hand_is_missed_once(self):
        match = table("TX TX-2 NV/Columbus UT", hidden_capitals=True).play(Play("UT"))
        assert events(match, Missed) == [Missed(0, f"capital:{s}", False) for s in ("TX", "OH")]

    def test_a_wild_is_not_a_missed_match(self):
        assert events(table("UT old-glory").play(Play("UT")), Missed) == []


class TestWhoSeesChoices:
    def test_only_the_seat_to_act_and_only_with_a_use_for_them(self):
        assert [len(table().view(seat).choices) for seat in (0, 1, None)] == [4, 0, 0]
        assert table("TX").view(0).choices == ()

    def test_a_wild_and_a_call_offer_the_same(self):
        match = table(capital_call=True)
        assert match.view(0).choices == match.play(Play("UT")).view(0).choices

    def test_fewer_choices_are_counted_in_the_evidence(self):
        match = table(aids=(Aids(fewer_choices=True), Aids()))
        assert events(match.play(WildClaim(WILD, "Columbus")), Claimed)[0].choices == 2
