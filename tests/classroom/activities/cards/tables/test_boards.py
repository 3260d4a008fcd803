from dataclasses import replace
from html import unescape

import pytest
from django.utils.html import strip_tags

from classroom.activities.cards.tables.boards.options import OPTION_WORDS
from classroom.activities.cards.tables.boards.refusals import explain
from classroom.activities.cards.tables.boards.registry import BOARDS
from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.selectors import position_of
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.errors import IllegalMoveError
from games.registry import GAMES
from games.rules.americana import Spell
from games.rules.capitals import Claim
from games.rules.neighbors import Hint, Lay, SetDown
from tests.factories.lessons import start_lesson
from tests.games.tables import cards, open_word, placed, play, play_out, rig, start

pytestmark = pytest.mark.django_db


def read(match, seat, part="story"):
    """What a seat reads in one part of its board."""
    lesson = start_lesson(match.setup.seats, game=match.setup.game, table_size=match.setup.seats)
    position = replace(position_of(lesson.table), match=match)
    return " ".join(unescape(strip_tags(render_fragments(position, seat)[part])).split())


def test_every_game_has_a_board_and_every_option_has_words():
    assert BOARDS.keys() == GAMES.keys()
    assert {option.key for game in GAMES.values() for option in game.options} == set(OPTION_WORDS)


@pytest.mark.parametrize("preset", ["lesson", "published"])
@pytest.mark.parametrize("game", BOARDS)
def test_every_position_says_whose_turn_it_is_and_what_to_do(game, preset):
    position = position_of(start_lesson(2, game=game, preset=preset, table_size=2).table)
    for match in list(play_out(position.match, blunders=0.3))[:-1][:150:3]:
        mover, other = (
            render_fragments(replace(position, match=match), seat)
            for seat in (match.to_act, 1 - match.to_act)
        )
        assert BOARDS[game].prompt(match.view(match.to_act)).split()[0] in mover["turn"]
        assert "Your turn!" in mover["turn"]
        tip = BOARDS[game].tip(match.view(match.to_act))
        assert tip in mover["turn"]
        assert tip not in other["turn"]
        assert f"{position.seats[match.to_act].name}’s turn." in other["turn"]


def test_a_capture_says_why_it_scored():
    match = rig(start("capitals"), "TX", "UT", pile=cards("ME OH/Austin"))
    match = play(match, Claim("TX", "top-guest"))
    reason = "took the pile! +68 Austin is the capital of Texas. Blue numbers: 23 + 17 + 28 = 68."
    assert read(match, 0) == f"You {reason}"
    assert read(match, 1).endswith(f"M. {reason}")


def test_a_border_says_which_number_scored_and_that_a_hint_halved_it():
    match = rig(start("neighbors", hidden_neighbors=True), "AZ OH", "ME", table=placed("UT"))
    story = read(play(match, Hint("AZ"), Lay("AZ", "UT")), 0)
    assert story.startswith(
        "You laid Arizona beside Utah. +24 Its biggest number is statehood, 48. The hint halves it."
    )


def test_a_wrong_border_is_corrected_in_private():
    match = rig(start("neighbors"), "CO OH", "ME", table=placed("UT"))
    match = play(match, Lay("CO", "UT"), Lay("OH", "UT"))
    assert read(match, 0).startswith(
        "Ohio doesn’t touch Utah. "
        "Ohio touches Indiana, Kentucky, Michigan, Pennsylvania and West Virginia."
    )
    assert "Ohio" not in read(match, 1)


def test_a_finished_word_shows_its_gloss_to_everyone():
    match = rig(start("americana"), "IA OH", "ME", words=(open_word(1, "OH", "OR HI"),))
    match = play(match, Spell(match.state.words[0].id, "IA OH", "IO"))
    gloss = match.view(0).lexicon.get("OHIO").gloss
    assert f"finished OHIO! +129 {gloss}" in read(match, 1)


def test_a_refusal_names_the_states():
    error = IllegalMoveError("water-border", state="MI", beside="MN")
    assert explain(error, "neighbors").startswith("Michigan and Minnesota meet only in the water")


def test_bots_are_labeled_and_names_stay_text():
    lesson = start_lesson(1, table_size=2)
    lesson.school_class.enrollments.update(display_name="<b>Al</b>")
    seats = render_fragments(position_of(lesson.table), 0)["seats"]
    assert "&lt;b&gt;Al&lt;/b&gt;" in seats
    assert seats.count(">Bot<") == 1


def test_a_correction_stays_until_the_seats_next_move():
    match = rig(start("neighbors", seats=6), "OH ME", table=placed("UT"))
    match = play(match, Lay("OH", "UT"))
    while match.to_act != 0:
        match = match.play(choose_move(match, Level.EXPERT))
    assert read(match, 0).startswith("Ohio doesn’t touch Utah.")
    assert "doesn’t touch" not in read(play(match, SetDown("ME")), 0)
