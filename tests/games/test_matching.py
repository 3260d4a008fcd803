from dataclasses import replace

import pytest

from classroom.activities.cards.guides.arranging import card, cards, dealt
from games.engine.codec import NOTICES, decode_move, decode_setup, encode_move, encode_setup
from games.engine.errors import SetupError
from games.engine.events import Claimed
from games.engine.moves import ChangeAids
from games.engine.setup import Aids
from games.matching import bot_share, facts_in_play, states_to_hint
from games.rules.capitals import Call, Claim, Pairing, Play
from games.rules.deck_game import hints_left
from games.rules.neighbors import Lay
from games.rules.neighbors_table import Placed
from geography.atlas import load_atlas
from geography.facts import Skill

SOUTHWEST = ("AZ", "NM", "OK", "TX")
FIFTY = tuple(load_atlas())


def hinting(match, *states):
    return match.play(ChangeAids.to(0, Aids(hinted=states)))


def capitals(*hinted, mine="TX/Denver FL/Boise"):
    match = dealt("capitals", mine=mine, theirs="CA/Lincoln", draw="", pile=cards("OH/Austin"))
    return hinting(match, *hinted)


def neighbors(*hinted):
    table = (Placed("UT", card("UT/Dover")),)
    match = dealt("neighbors", mine="AZ/Boston NM/Salem", theirs="ID/Albany", draw="", table=table)
    return hinting(match, *hinted)


def was_read(match):
    (claim,) = (event for event in match.recent[-1].events if isinstance(event, Claimed))
    return claim.hinted


def test_a_hint_is_only_on_its_own_seat_s_cards():
    match = capitals("TX", "OH", "CA")
    assert [match.view(seat).hinted for seat in (0, 1, None)] == [("TX",), (), ()]


def test_a_hint_that_is_used_is_no_evidence_and_fades():
    match = capitals("TX", "FL").play(Claim("TX", Pairing.TOP_GUEST))
    assert was_read(match)
    assert hints_left(match.state, 0) == {"FL"}


def test_a_miss_brings_a_hint_back():
    match = capitals()
    setup = match.state.setup.with_aids(0, Aids(hinted=("FL",), used=frozenset({"FL"})))
    match = replace(match, state=replace(match.state, setup=setup))
    match = match.play(Claim("FL", Pairing.TOP_GUEST))
    assert not was_read(match)
    assert hints_left(match.state, 0) == {"FL"}


@pytest.mark.parametrize(("played", "is_read"), [("FL", False), ("OH", True)])
def test_a_call_is_recall_unless_the_hand_showed_its_answer(played, is_read):
    match = capitals("OH", "FL", mine=f"{played}/Boise TX/Denver")
    assert was_read(match.play(Play(played)).play(Call("Columbus"))) is is_read


def test_in_build_the_country_only_a_hinted_card_is_read():
    match = neighbors("AZ")
    assert [clue.fits for clue in match.view(0).clues] == [("UT",)]
    match = match.play(Lay("AZ", "UT"))
    assert (was_read(match), match.view(0).scores[0]) == (True, 48)
    assert not was_read(match.play(Lay("NM", "AZ")))


def test_the_map_s_borders_go_once_half_of_the_states_have_no_hint():
    match = neighbors(*FIFTY[:26])
    assert [bool(match.view(seat).borders) for seat in (0, 1, None)] == [True, False, False]
    assert not match.play(Lay("AZ", "UT")).view(0).borders


@pytest.mark.parametrize(
    ("known", "hinted"), [("", "AZ NM OK TX"), ("AZ TX", "NM OK"), ("AZ OK TX", "")]
)
def test_hints_are_for_what_a_child_who_needs_them_does_not_know(known, hinted):
    recalled = {f"capital:{code}" for code in known.split()}
    assert states_to_hint(recalled, Skill.CAPITAL, SOUTHWEST) == tuple(hinted.split())


def test_a_set_with_no_borders_of_its_own_still_has_facts():
    assert states_to_hint((), Skill.BORDER, ("AK", "HI", "ME", "WA")) == ("ME", "WA")


def test_bots_know_more_beside_children_who_know_more_or_have_hints():
    everything = facts_in_play(Skill.CAPITAL, FIFTY)
    assert bot_share(capitals(), Skill.CAPITAL, {0: ()}) == pytest.approx(0.1)
    assert bot_share(capitals(), Skill.CAPITAL, {0: (), 1: everything}) == pytest.approx(0.55)
    assert bot_share(capitals(*FIFTY), Skill.CAPITAL, {0: ()}) == pytest.approx(0.505)


def test_hinted_states_are_stored_and_checked():
    notice = ChangeAids.to(1, Aids(hinted=FIFTY))
    assert decode_move(NOTICES, encode_move(notice)) == notice
    setup = capitals(*FIFTY).state.setup
    assert decode_setup(encode_setup(setup)) == setup
    with pytest.raises(SetupError):
        decode_setup(encode_setup(setup) | {"aids": [{"hinted": 7}, {}]})
