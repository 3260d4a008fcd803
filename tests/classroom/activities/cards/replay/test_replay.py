import json
import re

import pytest
from django.urls import reverse
from django.utils.html import escape

from classroom.activities.cards.games.registry import BOARDS
from classroom.activities.cards.tables.models import StoredMove, Table
from classroom.activities.cards.tables.services.moves import send_notice
from games.engine.moves import ChangeAids
from games.record import read_record
from games.registry import GAMES
from tests.factories.finished import finish
from tests.factories.lessons import start_lesson
from tests.factories.people import TeacherFactory
from tests.support.clients import teacher_client

pytestmark = pytest.mark.django_db


def frames_of(lesson):
    client, url = lesson.teacher, reverse("replay:replay", args=[lesson.table.pk])
    return lambda number: client.get(url, {"move": number}, headers={"HX-Request": "true"})


def give_aids(lesson):
    """Before the first move. A new start time makes the cache of live games deal again."""
    table = lesson.table
    table.setup["aids"] = [{"hints": True, "fewer_choices": True}] * table.setup["seats"]
    table.started_at = table.started_at.replace(year=2025, month=3, day=4)
    table.save()


@pytest.mark.parametrize("game", GAMES)
def test_every_move_has_a_sentence_and_nothing_that_is_a_seats_own(game):
    lesson = start_lesson(2, game=game, table_size=3)
    give_aids(lesson)
    frame = frames_of(lesson)
    for match in finish(lesson, 30):
        page, view = frame(match.number), match.view(None)
        assert page.context["view"] == view
        assert bool(page.context["captions"]) == bool(match.number)
        assert not re.search(r'id="hand|data-card=|data-move=|Your last|You took|None', page.text)
        private = [e for p in match.recent[-1:] for e in p.events if not e.visible_to(None)]
        for told in filter(None, (BOARDS[game].tell(event, view) for event in private)):
            assert escape(told.text) not in page.text


def test_next_score_stops_at_the_moves_that_say_why_they_scored():
    lesson = start_lesson(2, table_size=2)
    moves, frame = len(finish(lesson, 30)), frames_of(lesson)
    lines = {n: c.line for n in range(moves) for c in frame(n).context["captions"]}
    scored = {n: line for n, line in lines.items() if line.points > 0}
    page = lesson.teacher.get(reverse("replay:replay", args=[lesson.table.pk]))
    assert len(scored) > 3
    assert page.context["scoring_moves"] == " ".join(map(str, scored))
    assert all(escape(line.why) in frame(n).text for n, line in scored.items())


def test_the_end_names_the_winner_alone_even_where_lowest_wins():
    lesson = start_lesson(3, game="made-in-the-usa", table_size=3)
    last = finish(lesson, 20)[-1]
    captions = frames_of(lesson)(last.number).text.partition('id="captions"')[2]
    seats = list(lesson.table.seats.order_by("score"))
    assert f"{seats[0].name}</strong> won with {seats[0].score}!" in captions
    assert "Every card left in a hand costs" in captions
    assert seats[-1].name not in captions


def test_a_child_is_not_named_for_the_timers_move():
    lesson = start_lesson(2, table_size=2)
    finish(lesson, 2)
    lesson.table.moves.filter(number=1).update(maker=StoredMove.Maker.TIMER, enrollment=None)
    frame = frames_of(lesson)
    assert ["A bot, playing for" in frame(n).text for n in (1, 2)] == [True, False]


@pytest.mark.parametrize("number", ["-1", "4", "x", "", "9" * 5000])
def test_a_move_that_the_game_lacks_is_not_found(number):
    lesson = start_lesson(1)
    finish(lesson, 2)
    assert frames_of(lesson)(number).status_code == 404


@pytest.mark.parametrize("route", ["replay:replay", "replay:record"])
def test_only_the_classs_teacher_sees_a_game_and_only_once_it_is_over(route):
    lesson = start_lesson(1)
    url = reverse(route, args=[lesson.table.pk])
    assert lesson.teacher.get(url).status_code == 404
    finish(lesson, 2)
    assert lesson.teacher.get(url).status_code == 200
    assert teacher_client(TeacherFactory()).get(url).status_code == 404
    assert lesson.clients[lesson.children[0].pk].get(url).status_code == 302


@pytest.mark.parametrize("game", GAMES)
def test_a_download_has_no_child_and_no_aid_and_replays_to_the_same_end(game):
    lesson = start_lesson(3, game=game)
    give_aids(lesson)
    last = finish(lesson)[-1]
    assert last.setup.aids
    reply = lesson.teacher.get(reverse("replay:record", args=[lesson.table.pk]))
    assert json.loads(reply.content)["setup"]["aids"] == []
    assert not any(child.student.first_name in reply.text for child in lesson.children)
    record = read_record(reply.content)
    assert (record.scores, record.replay().outcome) == (last.outcome.scores, last.outcome)
    name = rf"{game}-2025-03-0\d-\d{{4}}-table-1-game-{lesson.table.pk}\.json"
    assert re.fullmatch(f'attachment; filename="{name}"', reply["Content-Disposition"])


def test_a_change_of_aids_is_in_neither_the_replay_nor_the_download():
    lesson = start_lesson(2, table_size=2)
    send_notice(Table.objects.all(), ChangeAids(0, hints=True, fewer_choices=True))
    last = finish(lesson, 4)[-1]
    shown, frame = last.number - 1, frames_of(lesson)
    page = lesson.teacher.get(reverse("replay:replay", args=[lesson.table.pk]))
    assert f'max="{shown}"' in page.text
    assert frame(1).context["mover"] is not None
    assert frame(shown).context["winners"]
    assert frame(shown + 1).status_code == 404
    download = lesson.teacher.get(reverse("replay:record", args=[lesson.table.pk]))
    assert "change-aids" not in download.text
    assert read_record(download.content).replay().outcome == last.outcome
