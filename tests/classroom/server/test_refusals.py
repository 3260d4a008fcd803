import errno
import socket
from pathlib import Path

import pytest

from classroom.server import datafolder
from classroom.server.errors import StartupError
from classroom.server.port import listen
from tests.classroom.server.helpers import stateside
from tests.support.server import HOST


def assert_refused(result, *causes):
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for cause in causes:
        assert str(cause) in result.stderr


@pytest.mark.slow
def test_a_taken_port(tmp_path):
    with socket.create_server((HOST, 0)) as taken:
        port = taken.getsockname()[1]
        result = stateside("serve", "--port", str(port), data_dir=tmp_path / "data")

    assert_refused(result, f"Port {port} is already in use", "STATESIDE_PORT")
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("STATESIDE_PORT", "eighty"),
        ("STATESIDE_HOST", "my laptop"),
        ("STATESIDE_BOT_PACE", "nan"),
        ("STATESIDE_BOT_PACE", "fast"),
        ("STATESIDE_SWEEP_SECONDS", "0"),
        ("STATESIDE_URL", "cards.school.example"),
        ("STATESIDE_ALLOWED_HOSTS", "cards.school.example:8000"),
        ("STATESIDE_LOG_VALUES", "please"),
        ("STATESIDE_ALLOW_HTTP_TEACHERS", "maybe"),
    ],
)
def test_a_bad_variable(tmp_path, name, value):
    assert_refused(stateside("serve", data_dir=tmp_path, **{name: value}), name, repr(value))


@pytest.mark.parametrize("port", ["0", "65536", "-1", "80.5", "", "²", "9" * 5000])
def test_what_is_not_a_port(port):
    with pytest.raises(StartupError, match="from 1 to 65535"):
        listen(HOST, port)


@pytest.mark.parametrize(
    ("code", "advice"),
    [(errno.EADDRNOTAVAIL, "not an address of this computer"), (errno.EACCES, "another port")],
)
def test_an_address_that_the_system_refuses(monkeypatch, code, advice):
    def refuse(self, address):
        raise OSError(code, "Refused")

    monkeypatch.setattr(socket.socket, "bind", refuse)
    with pytest.raises(StartupError, match=advice):
        listen(HOST, "80")


@pytest.mark.slow
def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"

    assert_refused(stateside("serve", data_dir=folder), folder, "STATESIDE_DATA_DIR")


def test_a_read_only_data_folder(tmp_path, monkeypatch):
    # Modes would not stop root, who runs the tests in CI.
    def refuse(path, **options):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "touch", refuse)
    with pytest.raises(StartupError, match=r"Cannot write to the data folder .*Permission denied"):
        datafolder.prepare(tmp_path)


@pytest.mark.slow
def test_a_damaged_database_is_left_as_it_is(tmp_path):
    database = tmp_path / "stateside.sqlite3"
    database.write_text("not a database" * 100)

    assert_refused(stateside("serve", data_dir=tmp_path), database, "not a database")
    assert database.read_text() == "not a database" * 100


def test_a_second_server_on_the_same_data(probe):
    for _attempt in range(2):
        result = stateside("serve", data_dir=probe.data_dir)
        assert_refused(result, "already running", probe.data_dir)

    assert probe.http.get("/healthz").status_code == 200
