import re
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from classroom.web.db import journal
from classroom.web.ui.catalogs import ROOT
from tests.classroom.server.helpers import eventually


@pytest.fixture
def path(tmp_path):
    # A path with signs that mean something in an address.
    return tmp_path / "100% #1?.sqlite3"


@pytest.fixture
def writer(path):
    path.touch()
    with journal.connect(path) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; CREATE TABLE children (name);"
            "INSERT INTO children VALUES ('Zephyrine')"
        )
        yield database


def safeguards(database):
    names = ("wal_autocheckpoint", "fullfsync", "synchronous")
    return [database.execute(f"PRAGMA {name}").fetchone()[0] for name in names]


@pytest.mark.sqlite
def test_no_connection_checkpoints_by_itself_or_skips_the_drives_cache(db, writer):
    assert safeguards(writer) == safeguards(connection.cursor()) == [0, 1, 2]


def test_no_other_module_connects_or_checkpoints():
    found = [
        file.name
        for file in (ROOT / "classroom").rglob("*.py")
        if re.search(r"sqlite3\.connect|wal_checkpoint", file.read_text("utf-8"))
    ]
    assert found == ["journal.py"]


def test_no_page_is_moved_while_another_connection_writes(path, writer):
    writer.execute("BEGIN IMMEDIATE")
    assert not journal.checkpoint(path, wait=0)
    assert not journal.empty_journal(path, wait=0)
    assert b"Zephyrine" not in path.read_bytes()

    writer.execute("COMMIT")
    assert journal.checkpoint(path)
    assert b"Zephyrine" in path.read_bytes()


def test_an_erased_row_leaves_the_log_once_no_reader_needs_it(path, writer):
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM children").fetchall()
        writer.execute("DELETE FROM children")
        assert not journal.empty_journal(path, wait=0)

    assert journal.empty_journal(path)
    assert not any(b"Zephyrine" in file.read_bytes() for file in path.parent.iterdir())


@pytest.mark.sqlite
def test_a_long_log_is_checkpointed_in_the_background(db, path):
    other = type(connection.copy())(connection.settings_dict | {"NAME": path}, "other")
    with closing(other), other.cursor() as cursor:
        cursor.execute("CREATE TABLE filler AS SELECT zeroblob(%s)", [journal.LIMIT_BYTES])

        eventually(lambda: path.stat().st_size > journal.LIMIT_BYTES)
        cursor.execute("INSERT INTO filler VALUES (1)")

        assert journal.log_path(path).stat().st_size <= journal.LIMIT_BYTES
