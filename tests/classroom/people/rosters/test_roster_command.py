import subprocess

import pytest
from django.core.management import CommandError, call_command

from tests.classroom.people.rosters.lists import SAMPLES, as_bytes, workbook
from tests.support.server import STATESIDE, clean_environment

HEADINGS = "first_name,last_name,school_id\n"
TWO_SHEETS = workbook([["Name"], ["Ava Miller"]], [["Name"], ["Ben Ortiz"]])


@pytest.fixture
def check(tmp_path, capsys):
    def run(content, *options):
        file = tmp_path / "list"
        file.write_bytes(as_bytes(content))
        call_command("roster", "check", str(file), *options)
        return capsys.readouterr().out

    return run


def run_for_real(file, folder):
    # Windows gives a redirected output this encoding.
    env = clean_environment(STATESIDE_DATA_DIR=folder / "data", PYTHONIOENCODING="cp1252")
    command = [*STATESIDE, "roster", "check", file]
    return subprocess.run(command, env=env, cwd=folder, capture_output=True, check=False)


def test_students_go_to_stdout_and_skipped_rows_to_stderr_and_nothing_is_left(tmp_path):
    done = run_for_real(SAMPLES / "canvas-gradebook.csv", tmp_path)
    lines = done.stdout.decode().splitlines()
    assert (done.returncode, len(lines)) == (0, 7)
    assert lines[:2] == [HEADINGS.strip(), "José,Peña,000120"]
    assert b"Skipped row 10 (Test Student)" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_refusal_exits_1_with_only_its_cause(tmp_path):
    done = run_for_real("missing.csv", tmp_path)
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"Cannot read missing.csv" in done.stderr


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", [], "empty"),
        ("Room 12\nFirst,Last\n", [], "No row.*only headings"),
        ("1,2\n3,4\n", [], "No row.*no name"),
        ("Apellidos y nombres\nPeña García José Luis", [], "No row.*No comma"),
        ("Miller,Ava\nOrtiz,Ben\n", [], "which column has the first names.*--columns"),
        pytest.param(TWO_SHEETS, [], "Period 1, Period 2.*--sheet", id="two sheets"),
        ("Name\nAva Miller", ["--sheet", "B"], "no sheet called B"),
        ("Name,Period\nAva Miller,1", ["--section", "2"], "no section 2"),
    ],
)
def test_a_file_without_names_or_an_ambiguous_one_is_refused(check, content, options, cause):
    with pytest.raises(CommandError, match=cause):
        check(content, *options)


def test_options_settle_what_is_ambiguous(check):
    ben = HEADINGS + "Ben,Ortiz,\n"
    assert check("Ortiz,Ben", "--columns", "last,first") == ben
    assert check(TWO_SHEETS, "--sheet", "Period 2") == ben
    assert check("Name,Period\nAva Miller,1\nBen Ortiz,2", "--section", "2") == ben
