from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.selectors import position_of
from classroom.learning.hooks.models import ClassHook
from games.engine.setup import Aids
from games.rules.capitals import Claim
from geography.hooks import load_hooks
from tests.classroom.activities.cards.tables.reading import markup, read
from tests.factories.lessons import start_lesson
from tests.games.tables import cards, play, rig, start

pytestmark = pytest.mark.django_db


def test_a_capture_says_why_it_scored():
    match = rig(start("capitals"), "TX", "UT", pile=cards("ME OH/Austin"))
    match = play(match, Claim("TX", "top-guest"))
    reason = "took the pile! +68 Austin is the capital of Texas. 23 + 17 + 28 = 68."
    assert read(match, 0) == f"You {reason}"
    assert read(match, 1).endswith(f"M. {reason}")


def test_a_line_and_a_correction_declare_the_capital_that_they_give_away():
    match = rig(start("capitals"), "TX NV", "UT", pile=cards("ME OH/Austin"))
    right, wrong = (play(match, Claim(card, "top-guest")) for card in ("TX", "NV"))
    assert 'data-shows="capital:TX"' in markup(right, 1)["story"]
    assert 'data-shows="capital:NV"' in markup(wrong, 0)["story"]
    assert "capital:NV" not in markup(wrong, 1)["story"]


def wrong_about_nevada():
    return play(
        rig(start("capitals"), "NV", "UT", pile=cards("OH/Austin")), Claim("NV", "top-guest")
    )


def test_a_correction_has_the_hook():
    story = read(wrong_about_nevada(), 0)
    assert story.startswith(
        f"Carson City is the capital of Nevada. {load_hooks()['NV'].sentence()}"
    )


def test_a_correction_has_the_teachers_own_hook_and_drawing_again_needs_no_query(
    django_assert_num_queries,
):
    lesson = start_lesson(2, game="capitals", table_size=2)
    ClassHook.objects.create(school_class=lesson.school_class, state="NV", sentence="<Cars> on!")
    position = replace(position_of(lesson.table), match=wrong_about_nevada())
    render_fragments(position, 1)
    with django_assert_num_queries(0):
        assert "&lt;Cars&gt; on!" in strip_tags(render_fragments(position, 0)["story"])


def test_a_hint_on_one_state_names_its_capital_in_the_hand_and_not_on_the_pile():
    match = start("capitals", hidden_capitals=True, aids=(Aids(hinted=("ME", "OH")), Aids()))
    board = markup(rig(match, "ME TX", "UT", pile=cards("OH/Boise")), 0)
    assert "Augusta" in board["hand"]
    assert "capital:ME" in board["hand"]
    assert "Austin" not in board["hand"]
    assert "capital:OH" not in board["table"]


def test_the_top_cards_twin_offers_its_one_sentence_once():
    match = rig(start("capitals"), "OH-2/Austin", "UT", pile=cards("OH/Austin"))
    assert read(match, 0, "table").count("Austin is the capital of Ohio") == 1
