import pytest

from games.engine.events import Claimed, Missed
from games.engine.moves import Bell
from games.engine.protocol import Ending
from games.engine.setup import Aids
from games.rules.events import ClaimFailed
from games.rules.neighbors import Hint, Lay, LayWild, SetDown, Stop
from games.rules.neighbors_events import BorderCorrected, HintGiven, HintTaken, Laid, Stopped
from tests.games.tables import (
    WILD,
    cards,
    events,
    ids,
    placed,
    play,
    public_events,
    refusal,
    rig,
    score,
    start,
)

SOUTHWEST = ("AZ", "CA", "CO", "NM", "NV", "UT")


def table(hand, down="UT", other="FL AL", on=0, **setup):
    return rig(start("neighbors", **setup), hand, other, table=placed(down), scores=(on, 0))


def hidden(hand, down="UT", **setup):
    return table(hand, down, hidden_neighbors=True, **setup)


def on_table(match):
    return {entry.state: entry.card.id for entry in match.view(None).table}


class TestWorkedExamples:
    def test_arizona_new_mexico_and_texas_score_123(self):
        match = play(table("AZ NM TX OH"), Lay("AZ", "UT"), Lay("NM", "AZ"), Lay("TX", "NM"))
        assert (score(match), match.to_act) == (123, 0)
        match = match.play(Stop())
        assert (events(match, Stopped), match.to_act) == ([Stopped(0, 123)], 1)

    def test_a_wild_oklahoma_and_hawaii_score_71(self):
        moves = LayWild(WILD, "UT", "CO"), Lay("OK", "CO"), SetDown("HI")
        match = play(table("old-glory OK HI OH"), *moves)
        assert (score(match), match.to_act) == (71, 0)

    def test_colorado_and_then_ohio_by_utah_score_28(self):
        match = play(table("CO OH"), Lay("CO", "UT"), Lay("OH", "UT"))
        assert (score(match), match.to_act) == (28, 1)
        assert ids(match.view(0).hand) == "OH VT NH RI"
        assert public_events(match) == [ClaimFailed(0, 10, None)]


class TestLaying:
    def test_a_deal_opens_with_one_mainland_state(self):
        focus = ("AK", "HI", "AZ", "CO", "NM", "UT")
        openers = [start("neighbors", seed=str(n), focus=focus).view(None).table for n in range(40)]
        assert {entry.card.state for (entry,) in openers} == {"AZ", "CO", "NM", "UT"}

    @pytest.mark.parametrize(
        ("code", "beside", "color", "number"),
        [("AZ", "UT", "blue", 48), ("NJ", "NY", "black", 47), ("NV", "UT", "red", 46)],
    )
    def test_a_card_scores_its_largest_number(self, code, beside, color, number):
        match = table(code, beside).play(Lay(code, beside))
        laid = Laid(0, *cards(code), code, beside, color, number, False, number)
        assert (events(match, Laid), score(match)) == ([laid], number)

    def test_a_card_scores_once_however_many_states_it_touches(self):
        assert score(table("AZ", "UT NV CA NM").play(Lay("AZ", "UT"))) == 48

    def test_an_empty_hand_ends_the_turn(self):
        match = table("AZ").play(Lay("AZ", "UT"))
        assert (match.to_act, len(match.view(0).hand)) == (1, 4)

    @pytest.mark.parametrize(("code", "beside"), [("AZ", "CO"), ("NM", "UT"), ("IL", "MO")])
    def test_four_corners_and_rivers_count(self, code, beside):
        assert events(table(code, beside).play(Lay(code, beside)), Laid)

    @pytest.mark.parametrize(("code", "beside"), [("MI", "NY"), ("HI", "CA"), ("WA", "AK")])
    def test_sharing_an_ocean_or_a_lake_does_not(self, code, beside):
        assert events(table(code, beside).play(Lay(code, beside)), ClaimFailed)

    @pytest.mark.parametrize("pair", [("MI", "MN"), ("MI", "IL"), ("NY", "RI")])
    def test_a_border_in_water_is_handed_back(self, pair):
        for code, beside in (pair, pair[::-1]):
            match = table(f"{code} {WILD}", beside)
            assert refusal(match, Lay(code, beside)) == "water-border"
            assert refusal(match, LayWild(WILD, beside, code)) == "water-border"

    def test_the_target_wins_in_the_middle_of_a_turn(self):
        assert table("AZ NM", on=1730).play(Lay("AZ", "UT")).outcome.ending is Ending.TARGET

    def test_the_bell_lets_the_whole_turn_finish(self):
        match = play(table("AZ NM OH"), Lay("AZ", "UT"), Bell(), Lay("NM", "AZ"), Stop())
        assert (match.outcome.scores, match.outcome.ending) == ((95, 0), Ending.BELL)

    def test_a_second_copy_covers_the_first_and_scores_half(self):
        match = table("AZ-2", "UT AZ", focus=SOUTHWEST).play(Lay("AZ-2", "UT"))
        assert (score(match), on_table(match)) == (24, {"UT": "UT", "AZ": "AZ-2"})

    @pytest.mark.parametrize(
        ("move", "code"),
        [
            (Lay("FL", "UT"), "not-in-hand"),
            (Lay("AZ", "NM"), "not-on-table"),
            (Lay("UT-2", "UT"), "same-state"),
            (Lay(WILD, "UT"), "not-a-state-card"),
            (LayWild("AZ", "UT", "CO"), "not-a-wild"),
            (LayWild(WILD, "UT", "ZZ"), "unknown-state"),
            (LayWild(WILD, "UT", "WY"), "not-in-focus"),
            (LayWild(WILD, "UT", "NV"), "already-on-table"),
            (Stop(), "play-first"),
            (Hint("AZ"), "already-shown"),
        ],
    )
    def test_refusals(self, move, code):
        assert refusal(table("AZ UT-2 old-glory", "UT NV", focus=SOUTHWEST), move) == code


class TestSettingDown:
    def test_it_scores_nothing_and_ends_the_turn_and_others_may_build_on_it(self):
        match = table("GA AZ").play(SetDown("GA"))
        assert (score(match), match.to_act) == (0, 1)
        assert score(match.play(Lay("FL", "GA")), seat=1) == 27

    def test_not_after_a_score(self):
        match = table("AZ OH AK").play(Lay("AZ", "UT"))
        assert refusal(match, SetDown("OH")) == "already-scored"
        assert match.view(0).can_set_down == ("AK",)

    def test_alaska_and_hawaii_leave_the_turn_open(self):
        match = play(table("AK HI AZ OH"), SetDown("AK"), SetDown("HI"))
        assert score(match.play(Lay("AZ", "UT"))) == 48
        assert match.play(SetDown("OH")).to_act == match.play(Stop()).to_act == 1


class TestWilds:
    def test_the_real_card_covers_a_wild_and_scores(self):
        match = table("old-glory CO").play(LayWild(WILD, "UT", "CO"))
        assert on_table(match)["CO"] == WILD
        match = match.play(Lay("CO", "UT"))
        assert (score(match), on_table(match)) == (25 + 38, {"UT": "UT", "CO": "CO"})

    @pytest.mark.parametrize("move", [SetDown(WILD), LayWild(WILD, "UT", "OH")])
    def test_one_that_is_set_down_stands_for_nothing(self, move):
        match = table("old-glory CO").play(move)
        assert (on_table(match), match.to_act) == ({"UT": "UT"}, 1)
        assert ids(match.view(None).spare_wilds) == WILD


def test_a_wrong_claim_before_any_score_sets_the_card_down_and_is_corrected_privately():
    match = table("ME AZ", on=4).play(Lay("ME", "UT"))
    (maine,) = cards("ME")
    assert (score(match), match.to_act, list(on_table(match))) == (0, 1, ["UT", "ME"])
    assert public_events(match) == [ClaimFailed(0, 4, maine)]
    assert events(match, BorderCorrected) == [BorderCorrected(0, maine, "ME", "UT", ("NH",))]


class TestHiddenNeighbors:
    def test_no_card_shows_where_it_fits(self):
        assert hidden("AZ OH").view(0).clues == ()
        assert [clue.fits for clue in table("AZ OH").view(0).clues] == [("UT",), ()]

    def test_the_moves_on_offer_do_not_tell_right_from_wrong(self):
        match = hidden("AZ OH")
        assert {Lay("AZ", "UT"), Lay("OH", "UT")} <= set(match.rules.legal_moves(match.view(0)))

    def test_a_hint_shows_one_card_to_its_holder(self):
        match = hidden("NM OH").play(Hint("NM"))
        (clue,) = match.view(0).clues
        assert (clue.card.id, clue.fits, clue.halved) == ("NM", ("UT",), True)
        assert clue.neighbors == events(match, HintGiven)[0].neighbors
        assert clue.neighbors == ("AZ", "CO", "OK", "TX", "UT")
        assert (public_events(match), match.view(1).clues) == ([HintTaken(0)], ())

    def test_one_hint_a_turn_and_none_for_a_wild(self):
        assert refusal(hidden("old-glory"), Hint(WILD)) == "not-a-state-card"
        match = hidden("NM OH ME").play(Hint("NM"))
        assert refusal(match, Hint("OH")) == "one-hint-a-turn"
        match = play(match, SetDown("ME"), SetDown("FL"))
        assert refusal(match, Hint("NM")) == "already-shown"
        assert len(match.play(Hint("OH")).view(0).clues) == 2

    def test_the_card_scores_half_rounded_up_even_on_a_later_turn(self):
        match = play(hidden("NM OH"), Hint("NM"), SetDown("OH"), SetDown("FL"), Lay("NM", "UT"))
        (laid,) = events(match, Laid)
        assert (laid.number, laid.halved, laid.points, score(match)) == (47, True, 24, 24)
        assert events(match, Claimed)[0].hinted

    def test_a_hint_does_not_outlast_its_deal(self):
        match = rig(start("neighbors", hidden_neighbors=True), "NM", "", draw="")
        assert play(match, Hint("NM"), SetDown("NM")).state.hints == ()

    def test_a_seat_with_the_hints_aid_sees_neighbors_and_scores_in_full(self):
        match = hidden("AZ", aids=(Aids(hints=True), Aids()))
        assert [len(match.view(seat).clues) for seat in (0, 1)] == [1, 0]
        match = match.play(Lay("AZ", "UT"))
        assert (score(match), events(match, Claimed)[0].hinted) == (48, True)


class TestEvidence:
    @pytest.mark.parametrize(("code", "correct"), [("AZ", True), ("OH", False)])
    def test_a_hidden_claim_is_recall_of_the_claimed_pair(self, code, correct):
        match = hidden("AZ OH", "UT ME TX").play(Lay(code, "UT"))
        assert events(match, Claimed) == [Claimed(0, f"border:{code}-UT", "UT", correct, 3, False)]

    def test_shown_neighbors_wilds_and_copies_of_a_hinted_card_are_map_reading(self):
        for match in (
            table("AZ").play(Lay("AZ", "UT")),
            hidden(WILD).play(LayWild(WILD, "UT", "AZ")),
            play(hidden("AZ AZ-2", focus=SOUTHWEST), Hint("AZ"), Lay("AZ-2", "UT")),
        ):
            assert events(match, Claimed) == [Claimed(0, "border:AZ-UT", "UT", True, 2, True)]

    @pytest.mark.parametrize(
        "moves", [[SetDown("OH")], [SetDown("ID")], [Lay("AZ", "UT"), Stop()]], ids=str
    )
    def test_ending_a_turn_with_a_state_that_fits_is_a_missed_match(self, moves):
        missed = events(play(hidden("ID OH AZ"), *moves), Missed)
        assert Missed(0, "border:ID-UT", hinted=False) in missed

    def test_nothing_is_missed_when_nothing_fits(self):
        assert events(hidden("OH old-glory").play(SetDown("OH")), Missed) == []
