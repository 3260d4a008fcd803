"""Makes deleted rows leave SQLite's files. PostgreSQL's own vacuum is its operator's business.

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
    """What it cannot finish now, the hourly task does."""
    pending = Retention.objects.filter(needs_scrubbing=True)
    if connection.vendor != "sqlite" or connection.in_atomic_block or not pending.exists():
        return
    if _would_hold_anyone_up():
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


def _would_hold_anyone_up() -> bool:
    """Rewriting the file cannot be done in pieces, and nothing else is written meanwhile."""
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
