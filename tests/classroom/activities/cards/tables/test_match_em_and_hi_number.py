import re
from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from classroom.activities.cards.tables.boards.refusals import explain
from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.selectors import position_of
from classroom.learning.models import Observation
from games.engine.errors import IllegalMoveError
from games.engine.moves import Bell
from games.engine.setup import Aids
from games.rules.hi_number import Pass, Play
from games.rules.match_em import Pair, WildPair
from tests.classroom.activities.cards.tables.test_boards import read
from tests.factories.lessons import start_lesson
from tests.games.tables import ATLAS, WILD, cards, play, rig, start

pytestmark = pytest.mark.django_db


def markup(match, seat):
    lesson = start_lesson(match.setup.seats, game=match.setup.game, table_size=match.setup.seats)
    return render_fragments(replace(position_of(lesson.table), match=match), seat)


def match_em(*hands, pile="ME OH/Austin", **fields):
    return rig(start("match-em"), *hands, pile=cards(pile), **fields)


def hi_number(*hands, **options):
    return rig(start("hi-number", len(hands), **options), *hands, draw="")


def test_a_match_names_its_initials_and_colors_and_adds_up_card_by_card():
    match = match_em("NV/Olympia").play(Pair("NV", "guest", "state"))
    assert read(match, 0) == (
        "You took the pile! +119 Olympia and Ohio both begin with O. Points: 46 + 34 + 39 = 119."
    )
    assert (
        "Olympia + Ohio The number beside Ohio is black, so the whole pile counts black. "
        "The card with Olympia counts red. Nevada NV 46 46 Ohio OH +34 =80 Maine ME +39 =119"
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


def test_the_trick_the_number_to_beat_and_who_has_passed():
    match = play(hi_number("TX AK", WILD, "OH", "UT"), Play("TX"), Play(WILD))
    table, seats = read(match, 0, "table"), markup(match, 0)["seats"].split("</li>")
    assert "This trick is worth 53" in table
    assert "Number to beat 28 Texas" in table
    assert ["Passed" in seat for seat in seats[:4]] == [False, False, True, False]
    assert ["Winning" in seat for seat in seats[:4]] == [False, True, False, False]
    assert read(match, 2).startswith("You had no higher card, and passed.")


def test_a_taken_trick_is_added_up_and_stays_until_the_next_lead():
    match = play(hi_number("OH", "TX UT"), Bell(), Play("OH"), Play("TX"))
    assert "You took this trick for 45" in read(match, 1, "table")
    assert read(match, 1).startswith("You took the trick! +45 Blue numbers: 17 + 28 = 45.")
    assert "This is the last trick." in read(match, 1)


@pytest.mark.parametrize("opening", [(), (Play("TX"),), (Play(WILD),)])
def test_hidden_numbers_leave_no_trace_of_a_hand_cards_order(opening):
    match = play(hi_number(f"TX {WILD}", "WI AZ", hidden_numbers=True), *opening)
    hands = match.state.hands
    renumbered = (hands[0], tuple(replace(card, blue=1) for card in hands[1]))
    other = replace(match, state=replace(match.state, hands=renumbered))
    shown, changed = markup(match, 1), markup(other, 1)

    assert shown["hand"] == changed["hand"]
    assert re.findall(r'id="following".*', shown["table"]) == re.findall(
        r'id="following".*', changed["table"]
    )
    words = strip_tags(shown["hand"]) + str(re.findall(r'aria-label="[^"]*"', shown["hand"]))
    assert not re.search("30|48", words)
    assert "Statehood order hidden" in words


def test_hints_show_a_seat_its_hidden_numbers():
    match = hi_number("WI", "AZ", hidden_numbers=True, aids=[Aids(hints=True), Aids()])
    assert "Statehood order 30" in markup(match, 0)["hand"]


def test_a_wrong_order_is_corrected_in_private_with_both_states_on_the_map():
    match = play(hi_number("TX AK", "OH", "UT", hidden_numbers=True), Play("TX"), Play("OH"))
    assert read(match, 1).startswith("Ohio (number 17) joined the Union before Texas (number 28).")
    fact_map = re.search("<svg.*</svg>", markup(match, 1)["story"])[0]
    assert {"Ohio", "Texas"} <= set(re.findall(r"\w+", fact_map))
    assert "Ohio" not in "".join(markup(match, 0).values())


def test_a_hidden_number_claim_is_stored_and_a_pass_is_not():
    lesson = start_lesson(game="hi-number", changes={"hidden_numbers": True})
    lesson.play_until(lambda: lesson.match.view(None).claims)
    assert lesson.post(Pass()).status_code == 204
    view = lesson.match.view(lesson.match.to_act)
    card = next(card for card in view.hand if card.state)
    assert lesson.post(Play(card.id)).status_code == 204
    assert list(Observation.objects.values_list("fact", "answer", "correct", "choices")) == [
        (f"statehood:{card.state}", view.high.state, card.blue > view.high.blue, 2)
    ]
