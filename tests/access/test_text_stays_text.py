"""A name that holds markup, quotes or a formula is only ever a name."""

import csv
import io
import json
from datetime import timedelta
from functools import partial
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.utils import timezone
from openpyxl import load_workbook

from classroom.activities.quizzes.models import Answer
from classroom.learning.models import Observation
from classroom.people.rosters.models import JoinRequest
from games.registry import GAMES
from tests.access.test_every_url import ARGUMENTS
from tests.access.walk import ROUTES, Markup, walk
from tests.access.world import build_world
from tests.factories.finished import finish
from tests.factories.lessons import plan_lesson

pytestmark = pytest.mark.django_db

MARK = "zq"
FORMULA = "=1+1"
NAME = f"""{FORMULA}" {MARK} ' {MARK} <{MARK}>"""
TYPED_FIELDS = {"display_name", "first_name", "invitee", "last_name", "name", "school_id", "title"}
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ROUTES_OF_A_GAME = {"student:home", "console:projector"} | {
    route for route, names in ARGUMENTS.items() if {"session_id", "table_id"} & set(names)
}


def rename_everything():
    for model in apps.get_models():
        fields = TYPED_FIELDS & {field.name for field in model._meta.fields if field.max_length}
        if fields and model.__module__.startswith("classroom."):
            for pk in model.objects.values_list("pk", flat=True):
                model.objects.filter(pk=pk).update(**dict.fromkeys(fields, f"{NAME}{pk}"))


def texts_in(kind, body):
    """What a reader of this file sees. Fails if a name has become anything else."""
    if kind in {"text/html", "text/event-stream", "image/svg+xml"}:
        markup = Markup(body)
        assert not [tag for tag, attrs in markup.tags if any(MARK in n for n in (tag, *attrs))]
        assert not [text for text in markup.texts if f"&lt;{MARK}" in text], "Escaped twice"
        return markup.texts
    if kind == "text/csv":
        cells = [cell for row in csv.reader(io.StringIO(body.decode("utf-8-sig"))) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(FORMULA)]
        return cells
    if kind == XLSX:
        book = load_workbook(io.BytesIO(body))
        cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
        assert not [cell for cell in cells if cell.data_type == "f"]
        return [str(cell.value) for cell in cells]
    if kind == "application/zip":
        kinds = {"csv": "text/csv", "html": "text/html", "json": "application/json", "xlsx": XLSX}
        with ZipFile(io.BytesIO(body)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        return [t for n, file in files.items() for t in texts_in(kinds.get(n.split(".")[-1]), file)]
    if kind == "application/json":
        return [str(json.loads(body))]
    # Browsers take these as they are. Any other kind needs a check above.
    assert kind in {"text/plain", "application/pdf"} or not body, kind
    return []


def routes_that_show_the_name(clients, arguments, routes=ROUTES):
    showing = set()
    for reply in walk(clients, arguments, routes):
        try:
            texts = texts_in(reply.kind, reply.body)
            assert f"<{MARK}" not in reply.headers.get("Content-Disposition", "")
            assert reply.headers.get("Content-Disposition", "").count('"') in (0, 2)
        except AssertionError as error:
            error.add_note(reply.where)
            raise
        if any(NAME in text for text in texts):
            showing.add(reply.route)
    return showing


def test_on_every_route():
    world = build_world()
    JoinRequest.objects.create(
        school_class_id=world.arguments["class_id"],
        first_name="New",
        last_initial="<",
        expires_at=timezone.now() + timedelta(hours=1),
    )
    rename_everything()
    # As if the child had typed it for an answer.
    Answer.objects.update(response=[NAME], correct=False)
    Observation.objects.update(answer=NAME, correct=False)
    clients = [world.clients[visitor] for visitor in ("owner", "child", "stranger")]

    assert routes_that_show_the_name(clients, world.arguments) >= {
        *("signin:names", "student:home", "rosters:cards", "reports:parent-page"),
        *("reports:class-export", "reports:session-export", "quizzes:export"),
    }


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_before_during_and_after_each_game(game):
    lesson = plan_lesson(3, game=game)
    rename_everything()
    clients = [lesson.teacher, lesson.clients[lesson.children[0].pk]]
    arguments = {"class_id": lesson.school_class.pk, "session_id": lesson.session.pk}
    showing = partial(routes_that_show_the_name, clients, arguments, ROUTES_OF_A_GAME)
    assert {"console:session", "console:projector"} <= showing()

    lesson.start()
    lesson.play_until(lambda: lesson.table.move_count >= 4)
    arguments["table_id"] = lesson.table.pk
    assert {"student:home", "tables:stream"} <= showing()

    finish(lesson, most_moves=12)
    assert {"student:home", "replay:replay"} <= showing()


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("text/html", f"<p>{NAME}</p>"),
        ("text/html", f"<p title='{FORMULA} ' {MARK}'>"),
        ("text/event-stream", f"data: <p>&amp;lt;{MARK}&amp;gt;</p>"),
        ("text/csv", f"Ava,{FORMULA}"),
    ],
)
def test_the_check_would_notice(kind, body):
    with pytest.raises(AssertionError):
        texts_in(kind, body.encode())
