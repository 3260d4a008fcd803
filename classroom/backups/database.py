"""An SQLite file by its path, without the models: its schema may be older or newer than theirs."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from classroom.backups.errors import DamagedDatabaseError
from classroom.db import journal

DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
JOURNAL_SUFFIXES = ("-wal", "-shm", "-journal")
TABLES_WITH_DATA = {"accounts_teacher", "rosters_schoolclass"}


def database_path() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def connect(path: Path, wait: float = journal.WAIT_SECONDS) -> Iterator[sqlite3.Connection]:
    try:
        with journal.connect(path, wait) as database:
            yield database
    except sqlite3.DatabaseError as error:
        # The low byte is the code without its detail.
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in DAMAGE:
            raise DamagedDatabaseError(f"The database {path} is damaged: {error}.") from error
        raise


def snapshot(path: Path, copy: Path) -> None:
    """Copy one moment of the database. Writers go on meanwhile, and deleted rows stay behind."""
    copy.touch(mode=0o600, exist_ok=False)
    with connect(path) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    with connect(copy) as database:
        # A session's key would sign whoever holds the copy in to the running server.
        if "django_session" in _tables(database):
            database.executescript("PRAGMA secure_delete=ON; DELETE FROM django_session")
    if not is_sound(copy):
        raise DamagedDatabaseError(f"The database {path} is damaged: it fails SQLite's check.")


def unsee_warnings(path: Path) -> None:
    """A teacher may have kept a class since this copy was made, so they must be asked again."""
    with connect(path) as database:
        if "privacy_expiry" in _tables(database):
            database.execute("UPDATE privacy_expiry SET is_shown = 0 WHERE is_shown")


def is_sound(path: Path) -> bool:
    try:
        with connect(path) as database:
            return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except DamagedDatabaseError:
        return False


def holds_data(path: Path) -> bool:
    """Whether there is a teacher or a class to lose."""
    if not path.exists():
        return False
    with connect(path) as database:
        tables = _tables(database) & TABLES_WITH_DATA
        return any(database.execute(f"SELECT 1 FROM {name} LIMIT 1").fetchall() for name in tables)


def applied_migrations(path: Path) -> set[tuple[str, str]]:
    if not path.exists():
        return set()
    with connect(path) as database:
        if "django_migrations" not in _tables(database):
            return set()
        return set(database.execute("SELECT app, name FROM django_migrations"))


def is_from_a_newer_release(applied: set[tuple[str, str]]) -> bool:
    ours = MigrationLoader(None).disk_migrations
    squashed = {old for migration in ours.values() for old in migration.replaces}
    return bool(applied - ours.keys() - squashed)


def journals(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in JOURNAL_SUFFIXES]


def _tables(database: sqlite3.Connection) -> set[str]:
    rows = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in rows}
