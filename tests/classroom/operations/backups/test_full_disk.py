"""A limit on the size of a process's files stands in for the disk: writes past it fail."""

import sqlite3
import sys
from contextlib import closing, contextmanager
from random import Random
from unittest import mock

import psutil
import pytest
from django.core.management import CommandError

from classroom.server import datafolder
from classroom.server.errors import StartupError
from classroom.server.logs import DISK_FULL
from classroom.web.disk import disk_is_full
from tests.classroom.operations.backups.conftest import back_up_if_due, command, run, teachers
from tests.classroom.operations.backups.lesson import LiveLesson
from tests.classroom.server.helpers import eventually
from tests.support.http_people import query

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="Needs Linux's limits on a process.")

# Room for the log, but not for one page of the database's journal.
NO_ROOM = 4096
# Room for the journal's index, but not for a copy of the `crowded` database.
LITTLE_ROOM = 100_000
SERVER_ENV = {"STATESIDE_LOG_VALUES": 0, "PYTHONDONTWRITEBYTECODE": 1}


@contextmanager
def room_for(size, pid=None):
    process = psutil.Process(pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (size, hard))
    try:
        # Python would keep a cut-off .pyc file, and break every later import of that module.
        with mock.patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


def assert_told(reply):
    assert reply.status_code == 507
    assert "That was not saved: the disk is full" in reply.text


def assert_sound(server):
    assert query(server, "PRAGMA integrity_check") == [("ok",)]
    assert query(server, "PRAGMA foreign_key_check") == []
    moves = query(server, "SELECT number FROM tables_storedmove ORDER BY number")
    ((count,),) = query(server, "SELECT move_count FROM tables_table")
    assert moves == [(number,) for number in range(1, count + 1)]


@pytest.mark.server_env(**SERVER_ENV)
def test_moves_answers_and_forms_are_refused_until_there_is_room(server):
    lesson = LiveLesson(server)
    assert lesson.move().is_success
    assert lesson.answer().is_success
    before = lesson.dashboards()

    with room_for(NO_ROOM, server.pid):
        assert_told(lesson.move())
        assert_told(lesson.answer())
        page = lesson.teacher.post("/teacher/", name="Room 13", names="Ava M")
        assert_told(page)
        assert page.headers["content-type"].startswith("text/html")
        assert lesson.dashboards() == before
        assert lesson.teacher.http.get(lesson.teacher.session_path).status_code == 200

    assert lesson.move().is_success
    assert lesson.answer().is_success
    server.kill()
    counts = [
        lesson.count(t) for t in ("tables_storedmove", "quizzes_answer", "rosters_schoolclass")
    ]
    assert counts == [2, 2, 1]
    assert DISK_FULL in server.output
    assert_sound(server)


@pytest.mark.server_env(**SERVER_ENV, STATESIDE_SWEEP_SECONDS=0.2)
def test_the_worker_plays_on_by_itself_when_there_is_room(server):
    lesson = LiveLesson(server)

    with room_for(NO_ROOM, server.pid):
        query(server, "UPDATE tables_seat SET is_bot = 1")
        query(server, "UPDATE tables_table SET move_due_at = started_at")
        eventually(lambda: DISK_FULL in server.output)
        assert lesson.count("tables_storedmove") == 0

    eventually(lambda: lesson.count("tables_storedmove") > 3)
    server.kill()
    assert_sound(server)


def test_sqlites_own_word_for_a_full_disk():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count=1")
        with pytest.raises(sqlite3.OperationalError) as full:
            database.execute("CREATE TABLE more (name)")
        with pytest.raises(sqlite3.OperationalError) as other:
            database.execute("SELECT * FROM nothing_there")

    assert disk_is_full(full.value)
    assert not disk_is_full(other.value)


@pytest.fixture
def crowded(stored):
    run(stored, "CREATE TABLE filler AS SELECT ? AS bytes", Random(1).randbytes(2 * LITTLE_ROOM))
    return stored


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_backup_leaves_the_last_one_whole(crowded, tmp_path):
    backup = tmp_path / "backup.zip"
    command("backup", backup)
    before = files_in(tmp_path)

    with pytest.raises(CommandError, match="the disk is full"), room_for(LITTLE_ROOM):
        command("backup", backup)

    assert files_in(tmp_path) == before


@pytest.mark.parametrize("too_big", ["the backup", "what it replaces"])
def test_a_restore_changes_nothing_until_there_is_room(stored, tmp_path, too_big):
    backup = tmp_path / "backup.zip"
    grow = ("CREATE TABLE filler AS SELECT ?", Random(1).randbytes(2 * LITTLE_ROOM))
    if too_big == "the backup":
        run(stored, *grow)
    command("backup", backup)
    if too_big == "what it replaces":
        run(stored, *grow)
    run(stored, "INSERT INTO accounts_teacher VALUES ('Okafor')")
    (stored.parent / datafolder.LOCK_FILE).touch()
    before = files_in(tmp_path)

    with pytest.raises(CommandError, match="the disk is full"), room_for(LITTLE_ROOM):
        command("restore", backup, "--replace")
    assert files_in(tmp_path) == before

    command("restore", backup, "--replace")
    assert teachers(stored) == ["Rivera"]


def test_the_daily_backup_is_tried_again(crowded, caplog):
    with room_for(LITTLE_ROOM):
        back_up_if_due(crowded)
    assert "the disk is full" in caplog.text
    assert not list(crowded.parent.glob("backups/*"))

    back_up_if_due(crowded)
    assert len(list(crowded.parent.glob("backups/*-daily.zip"))) == 1


def test_no_upgrade_without_room_for_its_backup(crowded):
    run(crowded, "DELETE FROM django_migrations WHERE app = 'sessions'")

    with pytest.raises(StartupError, match="the disk is full"), room_for(LITTLE_ROOM):
        command("migrate")


def test_a_start_on_a_full_disk(tmp_path):
    with pytest.raises(StartupError, match="is full"), room_for(0):
        datafolder.secret_key(tmp_path)

    assert len(datafolder.secret_key(tmp_path)) >= 50
