from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from tests.classroom.backups.conftest import run
from tests.classroom.backups.lesson import QUESTIONS, LiveLesson
from tests.classroom.config.helpers import eventually, stateside
from tests.support.http_people import HttpTeacher, query


def test_a_backup_taken_under_play_restores_to_the_same_dashboards(server, tmp_path):
    lesson, backup = LiveLesson(server), tmp_path / "backup.zip"

    def progress():
        return lesson.count("tables_storedmove"), lesson.count("quizzes_answer")

    def play():
        moves, answers = progress()
        is_quiz = answers < min(moves, QUESTIONS)
        if is_quiz or lesson.child_on_turn():
            assert (lesson.answer() if is_quiz else lesson.move()).is_success
        return progress(), lesson.dashboards()

    moments = dict(play() for _ in range(6))
    with ThreadPoolExecutor() as executor:
        backing_up = executor.submit(stateside, "backup", backup, data_dir=server.data_dir)
        while not backing_up.done():
            moments.update([play()])
    assert backing_up.result().returncode == 0, backing_up.result().stderr
    lesson.teacher.post("/teacher/", name="Made later", names="Ava M")

    refused = stateside("restore", backup, "--replace", data_dir=server.data_dir)
    assert (refused.returncode, "already running" in refused.stderr) == (1, True)
    server.kill()
    restored = stateside("restore", backup, "--replace", data_dir=server.data_dir)
    assert restored.returncode == 0, restored.stderr
    server.start()
    lesson.sign_teacher_in_again()

    assert lesson.count("rosters_schoolclass") == 1
    assert lesson.dashboards() == moments[progress()]
    assert len(set(map(str, moments.values()))) > 1
    assert lesson.child_on_turn() is None or lesson.move().status_code == 204


def test_it_backs_up_before_an_upgrade_and_each_day(server, tmp_path):
    HttpTeacher(server).first_run(["Ava M"])
    server.stop()
    shelf = server.data_dir / "backups"
    assert not shelf.exists()
    # As an earlier release would have left it.
    run(server.database_path, "DROP TABLE django_session")
    run(server.database_path, "DELETE FROM django_migrations WHERE app = 'sessions'")

    server.start()

    eventually(lambda: list(shelf.glob("*-daily.zip")))
    applied = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    (before,) = shelf.glob("*-before-upgrade.zip")
    with ZipFile(before) as archive:
        copy = archive.extract("database.sqlite3", tmp_path)
    assert (run(copy, applied), query(server, applied)) == ([(0,)], [(1,)])
    assert run(copy, "SELECT first_name FROM rosters_student") == [("Ava",)]


@pytest.mark.parametrize("command", ["serve", "migrate", "demo", "teacher list", "model rebuild"])
def test_a_database_from_a_newer_release_is_left_alone(stored, command):
    run(stored, "INSERT INTO django_migrations VALUES ('rosters', '9999_future')")
    before = stored.read_bytes()

    result = stateside(*command.split(), data_dir=stored.parent)

    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert "from a newer release" in result.stderr
    assert stored.read_bytes() == before
