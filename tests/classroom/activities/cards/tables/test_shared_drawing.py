"""What is shared between seats, or kept from move to move, changes nothing that a seat is shown."""

from dataclasses import replace
from itertools import islice

import pytest
from django.utils import timezone

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.tables.boards import story
from classroom.activities.cards.tables.boards.render import TableDrawing, render_fragments
from classroom.activities.cards.tables.models import Seat, Table
from classroom.activities.cards.tables.selectors import Position
from classroom.people.rosters.models import Enrollment, Student
from games.engine.options import Preset
from games.engine.setup import Aids
from games.registry import GAMES
from games.rules.capitals import Play
from tests.games.tables import play, play_out, rig, start

LANGUAGES = ("en", "es", "en")


def position_for(match, names=("Ana", "<b>&%s{{", "Cy"), by_bots=()):
    table = Table(game=match.setup.game, paused_at=timezone.now(), recent_bot_moves=list(by_bots))
    children = [
        Enrollment(display_name=name, student=Student(language=language))
        for name, language in zip(names, LANGUAGES, strict=True)
    ]
    seats = [Seat(index=i, is_bot=False, enrollment=child) for i, child in enumerate(children)]
    return Position(table, seats, match)


@pytest.mark.parametrize("game", BOARDS)
@pytest.mark.fault(8)
def test_a_seat_is_shown_what_it_would_be_if_told_each_move_alone(game, monkeypatch):
    match = start(game, 3, **GAMES[game].preset(Preset.LESSON))
    setup = match.setup.with_aids(2, Aids(hints=True, fewer_choices=True))
    matches = islice(play_out(match.start(match.rules, setup), blunders=0.3), 80)
    positions = [position_for(match) for match in matches]
    together = [list(map(TableDrawing(each).fragments, range(3))) for each in positions]

    monkeypatch.setattr(story, "_cache", type(story._cache)())
    monkeypatch.setattr(story, "MAX_MOVES_CACHED", 0)
    monkeypatch.setattr(type(BOARDS[game]), "told_to_each", (object,))
    assert together == [[render_fragments(each, seat) for seat in range(3)] for each in positions]
    assert not story._cache
    assert "<b>&%s" not in str(together)


def test_a_line_that_was_told_follows_a_new_name_and_a_stand_in():
    match = play(rig(start("capitals", 3), "TX", "UT", "ME"), Play("TX"))

    def told(**changes):
        return render_fragments(position_for(match, **changes), 2)["story"]

    assert "<strong>Ana</strong> played Texas." in told()
    assert "<strong>Al</strong> played Texas." in told(names=("Al", "Bo", "Cy"))
    assert "<strong>A bot, playing for Ana,</strong> played Texas." in told(by_bots=[1])


def test_two_tables_at_the_same_move_have_their_own_stories():
    match = rig(start("capitals", 3), "TX OH", "UT", "ME")
    position = position_for(play(match, Play("TX")))
    assert "played Texas." in render_fragments(position, 2)["story"]
    other = replace(position, match=play(match, Play("OH")))
    assert "played Ohio." in render_fragments(other, 2)["story"]
