import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from classroom.backups.daily import tend
from classroom.backups.files import SCRATCH_PREFIX
from classroom.backups.shelf import Kind, Shelf
from tests.classroom.backups.conftest import run

START = datetime(2026, 9, 1, 13, tzinfo=UTC)


@pytest.fixture
def clock():
    with time_machine.travel(START, tick=False) as clock:
        yield clock


def names(stored):
    return sorted(path.name for path in stored.parent.glob("backups/*"))


def test_one_a_day_and_only_the_newest_stay(stored, clock):
    for _half_day in range(28):
        tend(stored)
        clock.shift(timedelta(hours=12))

    assert names(stored) == [f"2026-09-{day:02}-010000Z-daily.zip" for day in range(6, 16)]


def test_dailies_do_not_push_out_other_kinds_but_age_does(stored, clock, settings):
    settings.STATESIDE_BACKUP_COUNT = 1
    others = [Shelf(stored).back_up(kind) for kind in Kind if kind is not Kind.DAILY]
    (own := stored.parent / "backups" / "my-own.zip").touch()
    for day in (1, 2, 29):
        clock.move_to(START + timedelta(days=day))
        tend(stored)
    assert all(path.exists() for path in others)

    clock.move_to(START + timedelta(days=30))
    tend(stored)

    assert names(stored) == ["2026-10-01-130000Z-daily.zip", own.name]


def test_old_backups_go_even_when_there_is_nothing_left_to_back_up(stored, clock):
    tend(stored)
    run(stored, "DELETE FROM accounts_teacher")
    clock.shift(timedelta(days=30))

    tend(stored)

    assert names(stored) == []


def test_a_damaged_database_does_not_cost_the_good_backups(stored, clock, caplog):
    tend(stored)
    stored.write_bytes(b"scribble" * 1000)
    clock.shift(timedelta(days=60))

    tend(stored)

    assert names(stored) == ["2026-09-01-130000Z-daily.zip"]
    assert "stateside restore" in caplog.text


def test_what_a_stopped_backup_left_is_cleared_away(stored, clock):
    Shelf(stored).prepare()
    old, under_way = (Shelf(stored).folder / f"{SCRATCH_PREFIX}{name}" for name in "ab")
    for scratch, age in [(old, 7200), (under_way, 60)]:
        scratch.mkdir()
        (scratch / "database.sqlite3").touch()
        os.utime(scratch, (0, START.timestamp() - age))

    tend(stored)

    assert (old.exists(), under_way.exists()) == (False, True)


def test_an_erased_name_leaves_the_database_and_its_journal(stored, settings):
    with closing(sqlite3.connect(stored, isolation_level=None)) as server:
        server.execute("PRAGMA secure_delete=OFF")
        server.executescript(settings.DATABASES["default"]["OPTIONS"]["init_command"])
        server.execute("INSERT INTO accounts_teacher VALUES ('Erased')")
        server.execute("DELETE FROM accounts_teacher WHERE name = 'Erased'")
        files = list(stored.parent.glob("*.sqlite3*"))
        assert any(b"Erased" in path.read_bytes() for path in files)

        tend(stored)

        assert not any(b"Erased" in path.read_bytes() for path in files)
