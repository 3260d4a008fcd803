"""A backup each day. It has its own thread, because bots would wait behind it on the worker's."""

import logging
import threading
import time
from pathlib import Path

from django.utils import timezone

from classroom.backups import database
from classroom.backups.errors import BackupError, DamagedDatabaseError, explained
from classroom.backups.shelf import Kind, Shelf
from classroom.db.journal import empty_journal

CHECK_SECONDS = 600

logger = logging.getLogger(__name__)
# By database. In memory, since the disk may be what failed, and each start tries again.
_failures: dict[Path, str] = {}


def start_daily_backups(path: Path) -> None:
    threading.Thread(target=_keep_tending, args=[path], name="backups", daemon=True).start()


def failure(path: Path) -> str:
    """Why the latest try at the daily backup failed, if it did."""
    return _failures.get(path, "")


def tend(path: Path) -> None:
    """Make today's backup if there is none, and let go of what should no longer be kept."""
    shelf, today = Shelf(path), timezone.now().date()
    try:
        with explained(f"Cannot read the database {path}"):
            if database.holds_data(path):
                empty_journal(path)
            is_done = any(each.made_at.date() == today for each in shelf.kept(Kind.DAILY))
            if not is_done and database.holds_data(path):
                shelf.back_up(Kind.DAILY)
    except DamagedDatabaseError as error:
        # The old backups are now the only good copies, so they stay.
        _report(path, f"{error} Stop the server and run `stateside restore`.")
        return
    except BackupError as error:
        _report(path, f"{error} It will be tried again in {CHECK_SECONDS // 60} minutes.")
    else:
        _failures.pop(path, None)
    shelf.prune()


def _report(path: Path, cause: str) -> None:
    _failures[path] = cause
    logger.error("Today's backup failed. %s", cause)


def _keep_tending(path: Path) -> None:
    while True:
        try:
            tend(path)
        except Exception:
            logger.exception("Looking after the backups failed and will be tried again.")
        time.sleep(CHECK_SECONDS)
