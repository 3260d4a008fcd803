from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Error as SQLiteError

from django.db import Error as DjangoDatabaseError

from classroom.web.ui.disk import cause_of


class BackupError(Exception):
    """The message tells the person at the keyboard what is wrong."""


class DamagedDatabaseError(BackupError):
    """The file is not a sound SQLite database."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn the system's refusals into this sentence, with their cause."""
    try:
        yield
    except (OSError, SQLiteError, DjangoDatabaseError) as error:
        # PostgreSQL's later lines may quote a row.
        cause = cause_of(error).partition("\n")[0]
        raise BackupError(f"{failure}: {cause}.") from error
