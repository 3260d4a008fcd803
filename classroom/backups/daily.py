"""A backup each day. It has its own thread, because bots would wait behind it on the worker's."""

import logging
import threading
import time
from pathlib import Path

from django.utils import timezone

from classroom.backups import database
from classroom.backups.errors import BackupError, DamagedDatabaseError, explained
from classroom.backups.shelf import Kind, Shelf

CHECK_SECONDS = 600

logger = logging.getLogger(__name__)


def start_daily_backups(path: Path) -> None:
    threading.Thread(target=_keep_tending, args=[path], name="backups", daemon=True).start()


def tend(path: Path) -> None:
    """Make today's backup if there is none, and let go of what should no longer be kept."""
    shelf, today = Shelf(path), timezone.now().date()
    try:
        with explained(f"Cannot read the database {path}"):
            database.empty_journal(path)
            is_done = any(each.made_at.date() == today for each in shelf.kept(Kind.DAILY))
            if not is_done and database.holds_data(path):
                shelf.back_up(Kind.DAILY)
    except DamagedDatabaseError as error:
        # The old backups are now the only good copies, so they stay.
        logger.error("%s Stop the server and run `stateside restore`.", str(error))
        return
    except BackupError as error:
        logger.error("Today's backup failed and will be tried again. %s", str(error))
    shelf.prune()


def _keep_tending(path: Path) -> None:
    while True:
        try:
            tend(path)
        except Exception:
            logger.exception("Looking after the backups failed and will be tried again.")
        time.sleep(CHECK_SECONDS)
