"""Removing the traces of deleted rows from SQLite's files. PostgreSQL is left to its own vacuum.

`secure_delete` zeroes a deleted row, but not its copies in the journal, nor those left behind
when the row was once moved from page to page.
"""

from pathlib import Path

from django.db import connection, transaction
from django.utils import timezone

from classroom.lessons.models import Step
from classroom.operations.privacy.models import Retention
from classroom.operations.privacy.selectors.holdings import all_holdings
from classroom.people.signin.models import SignIn
from classroom.web.db.journal import empty_journal

# A file this small is rewritten in about a tenth of a second.
QUICK_REWRITE_BYTES = 5_000_000


def scrub_after_commit() -> None:
    Retention.objects.update_or_create(pk=1, defaults={"needs_scrubbing": True})
    transaction.on_commit(scrub, robust=True)


def scrub() -> None:
    """Rewrite the database file if anything was erased. The hourly task retries if this cannot."""
    pending = Retention.objects.filter(needs_scrubbing=True)
    if connection.vendor != "sqlite" or connection.in_atomic_block or not pending.exists():
        return
    if _would_delay_children():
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


def _would_delay_children() -> bool:
    """VACUUM blocks every other write until it has rewritten the whole file."""
    if not SignIn.objects.filter(expires_at__gt=timezone.now()).exists():
        return False
    running = Step.objects.filter(started_at__isnull=False, finished_at=None)
    # Children may also be working outside a lesson, so a large file waits until all have left.
    if _bytes_in_use() > QUICK_REWRITE_BYTES or running.exists():
        return True
    return any(holdings.is_in_use() for holdings in all_holdings())


def _bytes_in_use() -> int:
    with connection.cursor() as cursor:
        pages, free_pages, page_size = (
            int(cursor.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free_pages) * page_size


def _empty_journal() -> bool:
    return empty_journal(Path(connection.settings_dict["NAME"]))
