import re

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.guides.script import LEARNER, OPPONENT
from classroom.activities.cards.tables.boards.options import OPTION_WORDS
from games.engine.codec import encode_move
from games.engine.options import Preset
from games.registry import GAMES
from tests.factories.lessons import plan_lesson, start_lesson
from tests.factories.people import EnrollmentFactory
from tests.games.test_conformance import cards_in
from tests.support.clients import child_client

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("game", GAMES)
LEARN = reverse("guides:learn", args=["capitals"])


@pytest.fixture
def child():
    return child_client(EnrollmentFactory())


@every_game
def test_a_guide_plays_the_lesson_rules_in_turn_and_the_child_comes_out_ahead(game):
    guide = BOARDS[game].guide
    match = guide.start()
    assert match.setup.options == GAMES[game].preset(Preset.LESSON)
    assert 3 <= len(guide.steps) <= 6

    movers = set()
    for beat in (beat for step in guide.steps for beat in step.beats):
        for seat, moves in ((LEARNER, filter(None, [beat.move])), (OPPONENT, beat.replies)):
            for move in moves:
                assert match.to_act == seat
                match = match.play(move)
                movers.add(seat)

    assert movers == {LEARNER, OPPONENT}
    assert match.state == guide.moments[-1].match.state
    mine, theirs = match.view(None).scores
    assert mine < theirs if game == "made-in-the-usa" else mine > theirs


@every_game
def test_a_guide_uses_each_card_of_the_deck_once(game):
    arranged = BOARDS[game].guide.start()
    real = arranged.rules.start(arranged.setup)
    assert sorted(c.id for c in cards_in(arranged.state)) == sorted(c.id for c in cards_in(real))


@every_game
def test_a_guide_is_short_and_writes_nothing(game, child):
    url = reverse("guides:learn", args=[game])
    page = child.get(url)
    with CaptureQueriesContext(connection) as queries:
        for moment in BOARDS[game].guide.moments[:-1]:
            assert all(len(sentence.split()) <= 16 for _, sentence in page.context["cues"])
            move = encode_move(moment.beat.move) if moment.beat.move else {}
            page = child.post(page.context["here"], move)

    assert "You’re ready to play!" in page.text
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_points_that_a_guide_names_come_from_the_engine(child):
    assert "add up to 68 points" in child.get(LEARN, {"at": 1}).text


@pytest.mark.parametrize(
    ("at", "move"),
    [
        (0, {"kind": "play", "card": "FL"}),
        (0, {"kind": "claim"}),
        (0, {}),
        (1, {"kind": "x"}),
        (7, {}),
    ],
)
def test_any_other_move_gets_a_nudge(child, at, move):
    reply = child.post(f"{LEARN}?at={at}", move)
    assert (reply.status_code, reply.text) == (422, "Good try! For now, follow the arrow.")


@pytest.mark.parametrize("at", ["-1", "99", "x", "9" * 5000])
def test_a_place_that_is_not_in_the_guide_starts_it_over(child, at):
    assert child.get(LEARN, {"at": at}).context["at"] == 0


@pytest.mark.parametrize(
    ("asked", "back"),
    [("/play/games/", "/play/games/"), ("//example.test/", "/play/"), ("javascript:1", "/play/")],
)
def test_a_guide_leads_back_only_to_this_site(child, asked, back):
    assert child.get(LEARN, {"next": asked}).context["back"] == back


@pytest.mark.parametrize("route", ["guides:learn", "guides:rules"])
def test_an_unknown_game_is_not_found(child, route):
    assert child.get(reverse(route, args=["chess"])).status_code == 404


def test_a_child_in_a_guide_is_present_and_the_lesson_comes_first():
    lesson = plan_lesson(2)
    latecomer = EnrollmentFactory(school_class=lesson.school_class)
    client = child_client(latecomer)

    stream = client.get(LEARN).context["stream"]
    assert lesson.session.attendances.filter(enrollment=latecomer).exists()
    assert "restart" not in client.get(stream).text

    lesson.start()
    assert "restart" in client.get(stream).text
    assert client.get(LEARN).url == reverse("student:home")


def test_the_pages_before_a_game_link_to_its_guide():
    lesson = plan_lesson(2, game="americana")
    assert reverse("guides:learn", args=["americana"]) in lesson.page_of(lesson.children[0])
    for route, key in (
        ("console:session", lesson.session.pk),
        ("cards:plan", lesson.school_class.pk),
        ("console:projector", lesson.school_class.pk),
    ):
        page = lesson.teacher.get(reverse(route, args=[key]))
        assert reverse("guides:show", args=["americana"]) in page.text


def test_a_guide_on_the_wall_gives_way_when_the_game_starts():
    lesson = plan_lesson(2, game="americana")
    wall = reverse("console:projector", args=[lesson.school_class.pk])
    link = re.search(r'href="([^"]+)">Show how to play', lesson.teacher.get(wall).text)[1]
    guide = lesson.teacher.get(link)
    assert f'data-stream="{reverse("console:stream", args=[lesson.school_class.pk])}"' in guide.text
    assert guide.context["back"] == wall
    assert plan_lesson(2).teacher.get(link).status_code == 404

    lesson.start()
    refreshed = lesson.teacher.get(guide.context["here"], headers={"HX-Request": "true"})
    assert refreshed["HX-Redirect"] == wall


@every_game
def test_the_help_names_the_key_that_takes_a_card_back(game, client):
    page = client.get(reverse("guides:rules", args=[game])).text
    is_spelled = game == "americana"
    assert ("Backspace" in page, "Escape" in page) == (is_spelled, not is_spelled)
    assert ("on the game’s list" in page) == is_spelled


@every_game
def test_the_rules_have_pictured_steps_and_need_no_context(game, client):
    sheet = render_to_string(BOARDS[game].rules_template)
    assert 3 <= sheet.count('class="rules__picture"') <= 4
    assert 'class="card' in sheet
    assert "Options that are on" not in sheet
    assert "Options that are on" in client.get(reverse("guides:rules", args=[game])).text


@every_game
def test_the_rules_at_a_table_name_just_the_options_that_are_on(game):
    flipped = {k: not v for k, v in GAMES[game].preset(Preset.LESSON).items() if type(v) is bool}
    lesson = start_lesson(2, game=game, changes=flipped)
    client = lesson.clients[lesson.children[0].pk]

    text = client.get(reverse("guides:table-rules", args=[lesson.table.pk])).text

    assert {key: f"<b>{OPTION_WORDS[key][0]}:</b>" in text for key in flipped} == flipped


def test_the_rules_at_a_table_give_its_own_target_and_focus():
    focus = ["CT", "MA", "ME", "NH", "RI", "VT"]
    lesson = start_lesson(2, changes={"target": 300, "focus": focus})
    url = reverse("guides:table-rules", args=[lesson.table.pk])

    text = lesson.clients[lesson.children[0].pk].get(url).text

    assert "<b>300</b>" in text
    assert "Its capital:" not in text
    assert "only 6 of the states" in text
    assert child_client(EnrollmentFactory()).get(url).status_code == 404
