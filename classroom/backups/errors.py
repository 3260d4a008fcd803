from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Error as SQLiteError

from classroom.ui.disk import cause_of


class BackupError(Exception):
    """The message tells the person at the keyboard what is wrong."""


class DamagedDatabaseError(BackupError):
    """The file is not a sound SQLite database."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn the system's refusals into this sentence, with their cause."""
    try:
        yield
    except (OSError, SQLiteError) as error:
        raise BackupError(f"{failure}: {cause_of(error)}.") from error
