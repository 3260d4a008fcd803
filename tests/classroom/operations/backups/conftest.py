import io
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from classroom.operations.backups import daily
from classroom.operations.backups.stores import SQLiteStore


def back_up_if_due(path):
    daily.back_up_if_due(SQLiteStore(path))


def command(*arguments):
    return call_command(*map(str, arguments), stdout=io.StringIO())


def run(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql, parameters).fetchall()


def teachers(path):
    return [name for (name,) in run(path, "SELECT name FROM accounts_teacher")]


def make_database(path, *names):
    """As much of a database as backups look at."""
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE django_migrations (app, name);"
            "CREATE TABLE accounts_teacher (name); CREATE TABLE django_session (session_key);"
            "CREATE TABLE accounts_school (id); CREATE TABLE accounts_invitation (id)"
        )
        migrations = MigrationLoader(None).disk_migrations
        database.executemany("INSERT INTO django_migrations VALUES (?, ?)", migrations)
        database.executemany("INSERT INTO accounts_teacher VALUES (?)", zip(names))
    return path


@pytest.fixture
def stored(tmp_path, monkeypatch, settings):
    """The database that the commands work on."""
    path = make_database(tmp_path / "data" / "stateside.sqlite3", "Rivera")
    monkeypatch.setitem(connection.settings_dict, "NAME", path)
    settings.STATESIDE_DATA_DIR = path.parent
    return path
