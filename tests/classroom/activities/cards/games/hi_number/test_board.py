import re
from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from classroom.learning.models import Observation
from games.engine.moves import Bell
from games.engine.setup import Aids
from games.rules.hi_number import Pass, Play
from tests.classroom.activities.cards.tables.reading import markup, read
from tests.factories.lessons import start_lesson
from tests.games.tables import WILD, play, rig, start

pytestmark = pytest.mark.django_db


def hi_number(*hands, **options):
    return rig(start("hi-number", len(hands), **options), *hands, draw="")


def test_the_trick_the_number_to_beat_and_who_has_passed():
    match = play(hi_number("TX AK", WILD, "OH", "UT"), Play("TX"), Play(WILD))
    table, seats = read(match, 0, "table"), markup(match, 0)["seats"].split("</li>")
    assert "This pile is worth 53" in table
    assert "Number to beat 28 Texas" in table
    assert ["Passed" in seat for seat in seats[:4]] == [False, False, True, False]
    assert ["Winning" in seat for seat in seats[:4]] == [False, True, False, False]
    assert read(match, 2).startswith("You had no higher card, and passed.")


def test_a_taken_trick_is_added_up_and_stays_until_the_next_lead():
    match = play(hi_number("OH", "TX UT"), Bell(), Play("OH"), Play("TX"))
    assert "You took this pile for 45" in read(match, 1, "table")
    assert read(match, 1).startswith("You took the pile! +45 17 + 28 = 45.")
    assert "This is the last pile." in read(match, 1)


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
