from dataclasses import replace

import pytest

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.tables.boards.options import OPTION_WORDS
from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.selectors import position_of
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.registry import GAMES
from games.rules.neighbors import Lay, SetDown
from tests.classroom.activities.cards.tables.reading import read
from tests.factories.lessons import start_lesson
from tests.games.tables import placed, play, play_out, rig, start

pytestmark = pytest.mark.django_db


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
