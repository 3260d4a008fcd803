"""Makes deleted rows leave SQLite's files. PostgreSQL's own vacuum is its operator's business.

`secure_delete` zeroes a deleted row, but not its copies in the journal, nor those left behind
when the row was once moved from page to page.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils import timezone

from classroom.privacy.models import Retention
from classroom.sessions.models import Step
from classroom.signin.models import SignIn
from classroom.tables.selectors import tables_in_play

# Writers wait behind a checkpoint, so it must not wait long behind a download or a backup.
PATIENCE_MS = 500


def scrub_after_commit() -> None:
    Retention.objects.update_or_create(pk=1, defaults={"needs_scrubbing": True})
    transaction.on_commit(scrub, robust=True)


def scrub() -> None:
    """What it cannot finish now, the hourly task does."""
    pending = Retention.objects.filter(needs_scrubbing=True)
    if connection.vendor != "sqlite" or connection.in_atomic_block or not pending.exists():
        return
    # Rewriting the file holds up every move for as long as it takes.
    if _anyone_is_playing():
        _empty_journal()
        return
    # Cleared first, so that an erasure meanwhile is not forgotten.
    pending.update(needs_scrubbing=False)
    is_done = False
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        is_done = _empty_journal()
    finally:
        if not is_done:
            Retention.objects.update(needs_scrubbing=True)


def _anyone_is_playing() -> bool:
    """A lesson that was paused or never ended does not count, once its children are gone."""
    if not SignIn.objects.filter(expires_at__gt=timezone.now()).exists():
        return False
    running = Step.objects.filter(started_at__isnull=False, finished_at=None)
    return tables_in_play().exists() or running.exists()


def _empty_journal() -> bool:
    with _impatience(), connection.cursor() as cursor:
        was_blocked = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    return not was_blocked


@contextmanager
def _impatience() -> Iterator[None]:
    with connection.cursor() as cursor:
        usual = cursor.execute("PRAGMA busy_timeout").fetchone()[0]
        cursor.execute(f"PRAGMA busy_timeout={PATIENCE_MS}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
