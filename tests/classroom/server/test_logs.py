import logging
import sqlite3
from contextlib import suppress

import httpx
import pytest

from classroom.server.logs import DiskFullOnce, RedactingFormatter
from tests.classroom.operations.backups.lesson import NAMES, LiveLesson
from tests.classroom.server.helpers import Probe, eventually
from tests.support.http_people import PASSWORD, query

NAME, TOKEN = NAMES[0], "a-link-token"
NEW_NAME = "Thessaly Marchbanks"
SIGNS = {
    "view": "Status 500 at /probe/leak/<way>/<token>",
    "task": "Task tests.classroom.server.probe.tasks.leak[",
    "thread": "An error was not caught.",
    "commit": "on_commit()",
    "download": "Exception in ASGI application",
    "warning": "UserWarning at ",
}


@pytest.fixture(scope="module")
def discreet(new_data_folder):
    with Probe({"STATESIDE_LOG_VALUES": ""}, copy_of=new_data_folder) as probe:
        yield probe


@pytest.mark.parametrize("way", SIGNS)
def test_the_log_says_where_but_not_with_what(discreet, way):
    start = len(discreet.output)

    with suppress(httpx.TransportError):
        url = f"/probe/leak/{way}/{TOKEN}?name={NAME}"
        discreet.http.post(url, data={"text": NAME}, headers={"Connection": "close"})

    eventually(lambda: SIGNS[way] in discreet.output[start:])
    logged = discreet.output[start:]
    assert way == "warning" or all(
        s in logged for s in ("in leak\n", "\nValueError", "\nLookupError")
    )
    assert NAME.split()[0] not in logged
    assert TOKEN not in logged


def test_a_lesson_that_goes_wrong_logs_no_name_or_secret(discreet):
    lesson = LiveLesson(discreet)
    child, start = lesson.children[1], len(discreet.output)
    # Now the database itself refuses, with a child's name in its message.
    for table in ("tables_storedmove", "quizzes_answer", "signin_signin", "rosters_student"):
        refuse = f"SELECT RAISE(ABORT, '{NAME}')"
        query(discreet, f"CREATE TRIGGER no_{table} BEFORE INSERT ON {table} BEGIN {refuse}; END")

    replies = [
        lesson.move(),
        lesson.answer(),
        child.post(f"/join/{child.code}/{child.enrollment_id}/", secret=child.secret),
        # A name that the teacher already has would be asked about first.
        lesson.teacher.post("/teacher/", name="Room 13", names=NEW_NAME),
    ]

    assert [reply.status_code for reply in replies] == [500] * 4
    logged = discreet.output[start:]
    assert logged.count("IntegrityError (SQLITE_CONSTRAINT_TRIGGER)") == 4
    cookies = [*child.http.cookies.values(), *lesson.teacher.http.cookies.values()]
    for private in (*" ".join(NAMES).split(), *NEW_NAME.split(), PASSWORD, *cookies):
        assert private not in discreet.output
    assert f"/{child.code}/" not in logged


def record_of(name, message, *args, error=None):
    exc_info = error and (type(error), error, None)
    return logging.LogRecord(name, logging.ERROR, "", 0, message, args, exc_info)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            record_of("kombu", "Timer: %r after %5.2f s", NAME, 1),
            "Timer: [withheld] after [withheld] s",
        ),
        (record_of("asyncio", f"Never retrieved\nfuture: {NAME}"), "Never retrieved"),
        (record_of("library", KeyError(NAME)), "[withheld]"),
        (record_of("library", "%(name)s", {"name": NAME}), "[withheld]"),
    ],
)
def test_a_librarys_values_are_withheld(record, expected):
    assert RedactingFormatter().format(record) == expected


def test_a_full_disk_is_reported_once_and_hides_no_other_error():
    full = sqlite3.OperationalError()
    full.sqlite_errorcode = sqlite3.SQLITE_FULL
    once = DiskFullOnce()

    passed = [once.filter(record_of("x", "", error=each)) for each in (full, full, KeyError())]

    assert passed == [True, False, True]
