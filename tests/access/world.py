"""One class in the middle of a game, and five kinds of visitor."""

from dataclasses import dataclass

from django.test import Client

from classroom.tables.services.opening import open_try_out
from classroom.words.models import ClassWord
from tests.factories.lessons import GamePlanFactory, start_lesson
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client, teacher_client

VISITORS = ("owner", "other teacher", "child", "other child", "stranger")


@dataclass
class World:
    clients: dict
    arguments: dict
    """A value for each argument that a route takes."""


def build_world():
    lesson = start_lesson(2, game="americana")
    school_class, child = lesson.school_class, lesson.children[0]
    school_class.teachers.update(is_administrator=True)
    outsider = EnrollmentFactory()
    try_out = open_try_out(school_class.teachers.get(), school_class, GamePlanFactory())
    clients = (
        lesson.teacher,
        teacher_client(outsider.school_class.teachers.get()),
        lesson.clients[child.pk],
        child_client(outsider),
        Client(),
    )
    arguments = {
        "class_id": school_class.pk,
        "code": school_class.code,
        "enrollment_id": child.pk,
        "session_id": lesson.session.pk,
        "table_id": lesson.table.pk,
        "try_out_id": try_out.pk,
        "token": "not-the-token",
        "word_id": ClassWord.objects.create(school_class=school_class, letters="SPRINGDALE").pk,
    }
    return World(dict(zip(VISITORS, clients, strict=True)), arguments)
