import re

import pytest

from classroom.activities.cards.tables.boards.refusals import explain
from games.engine.errors import IllegalMoveError
from games.rules.match_em import Pair, WildPair
from tests.classroom.activities.cards.tables.reading import markup, read
from tests.games.tables import ATLAS, WILD, cards, play, rig, start

pytestmark = pytest.mark.django_db


def match_em(*hands, pile="ME OH/Austin", **fields):
    return rig(start("match-em"), *hands, pile=cards(pile), **fields)


def test_a_match_names_its_initials_and_colors_and_adds_up_card_by_card():
    match = match_em("NV/Olympia").play(Pair("NV", "guest", "state"))
    assert read(match, 0) == (
        "You took the pile! +119 Olympia and Ohio both begin with O. Points: 46 + 34 + 39 = 119."
    )
    assert (
        "Olympia + Ohio Ohio makes the pile count black. "
        "Olympia counts red. Nevada NV 46 46 Ohio OH +34 =80 Maine ME +39 =119"
    ) in read(match, 1, "table")


def test_a_large_pile_is_still_added_up_card_by_card():
    match = match_em(WILD, pile=" ".join(ATLAS)).play(WildPair(WILD, "state"))
    totals = re.findall(r"=(\d+)", read(match, 0, "table"))
    assert (len(totals), totals[-1]) == (50, str(25 + sum(range(1, 51))))
    assert read(match, 0).endswith("A wild matches Wyoming. All 51 cards make 1300.")


def test_a_childs_own_sum_stays_while_others_take_piles():
    match = play(match_em("OR", "VA"), *(Pair(card, "state", "state") for card in ("OR", "VA")))
    assert "Your last match: Oregon + Ohio" in read(match, 0, "table")
    assert "Your last match: Virginia + Vermont" in read(match, 1, "table")


def test_every_pair_is_offered_and_a_match_looks_like_the_rest():
    buttons = re.findall(r'<button id="pair-[^>]*>', markup(match_em("OR"), 0)["table"])
    assert len(buttons) == 4
    assert len({re.sub("state|guest", "", button) for button in buttons}) == 1


def test_a_mismatch_names_the_words():
    with pytest.raises(IllegalMoveError) as caught:
        match_em("OR").play(Pair("OR", "state", "guest"))
    assert explain(caught.value, "match-em").startswith("Oregon and Austin begin with different")
