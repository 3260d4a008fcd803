"""Under the Lesson preset a card shows only what its game uses."""

import pytest
from django.utils.html import strip_tags

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.tables.boards.page import table_page_context
from classroom.learning.rewards.models import Profile
from classroom.web.ui.cards import Layout, render_card
from games.engine.options import Preset
from games.engine.setup import Aids
from games.registry import GAMES
from tests.factories.lessons import start_lesson
from tests.games.tables import cards, start

# Ohio is 17th in statehood, 34th in size and 6th in population. Its guest here is Austin.
USED = {
    "capitals": "Ohio 17 Whose capital? Austin",
    "neighbors": "Ohio +34",
    "match-em": "Ohio 34 Austin 6",
    "hi-number": "Ohio 17",
    "americana": "Ohio 17 Austin",
}


def ohio(game, preset, hints=False):
    view = start(game, aids=(Aids(hints=hints),) * 2, **GAMES[game].preset(preset)).view(0)
    face = BOARDS[game].face(view)
    return face, render_card(cards("OH/Austin")[0], face)


@pytest.mark.parametrize("game", USED)
def test_a_lesson_card_shows_only_what_the_game_uses(game):
    _, card = ohio(game, Preset.LESSON)
    assert strip_tags(card.replace("<", " <")).split() == USED[game].split()


@pytest.mark.parametrize("game", USED)
def test_a_hint_adds_only_what_the_game_is_about(game):
    _, card = ohio(game, Preset.LESSON, hints=True)
    assert ("Columbus" in card) == ("capital:OH" in card) == (game == "capitals")
    assert ("Indiana" in card) == ("border:OH" in card) == (game == "neighbors")


@pytest.mark.parametrize("game", USED)
def test_the_published_preset_keeps_the_published_face(game):
    face, card = ohio(game, Preset.PUBLISHED)
    assert face.layout is Layout.PUBLISHED
    for word in ("Columbus", "Indiana", "Austin", "People rank"):
        assert word in card


@pytest.mark.django_db
def test_a_child_sits_as_the_character_last_picked_and_a_bot_as_the_robot():
    lesson = start_lesson(1, table_size=2)
    seat = lesson.table.seats.get(is_bot=False)
    for picked in ("owl", "frog"):
        Profile.objects.update_or_create(
            student_id=seat.enrollment.student_id, defaults={"character": picked}
        )
        seats = table_page_context(seat)["fragments"]["seats"]
        assert f'#{picked}"' in seats
        assert '#robot"' in seats
