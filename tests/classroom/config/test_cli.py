import subprocess
from importlib.metadata import version

import pytest

from classroom.server import datafolder
from tests.classroom.server.helpers import stateside
from tests.support.server import STATESIDE, clean_environment


@pytest.mark.slow
@pytest.mark.parametrize("command", ["help", "deck", "words", "simulate capitals --games 1 --json"])
def test_commands_that_store_nothing_leave_the_data_folder_alone(tmp_path, command):
    result = stateside(*command.split(), data_dir=tmp_path / "data")

    assert result.returncode == 0, result.stderr
    assert result.stdout
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
def test_migrate_makes_the_data_folder(tmp_path):
    result = stateside("migrate", data_dir=tmp_path / "data")

    assert result.returncode == 0, result.stderr
    assert (tmp_path / "data" / "stateside.sqlite3").stat().st_size > 0


@pytest.mark.slow
def test_the_version_is_statesides(tmp_path):
    assert stateside("--version", data_dir=tmp_path).stdout.strip() == version("stateside")


@pytest.mark.slow
def test_a_reader_may_stop_early(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    environment = clean_environment(STATESIDE_DATA_DIR=tmp_path)
    with subprocess.Popen([*STATESIDE, "words"], env=environment, **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_each_data_folder_has_its_own_lasting_key(tmp_path):
    key = datafolder.secret_key(tmp_path / "one")

    assert len(key) >= 50
    assert key == datafolder.secret_key(tmp_path / "one")
    assert key != datafolder.secret_key(tmp_path / "two")


def test_a_key_lost_to_a_power_cut_is_replaced(tmp_path):
    (tmp_path / "secret-key").touch()

    assert datafolder.secret_key(tmp_path) == (tmp_path / "secret-key").read_text() != ""
