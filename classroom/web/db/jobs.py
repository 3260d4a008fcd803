"""Long jobs write in short pieces, because SQLite has one writer for the whole school."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# SQLite keeps no queue. A writer that finds it busy sleeps and tries again, for about as long as
# it has waited so far and for 0.1 s at most. A pause as long as the last piece therefore gives
# everyone who waited for that piece another try.
PAUSE_MARGIN_SECONDS, LONGEST_PAUSE_SECONDS = 0.005, 0.11

# Only one job writes at a time. Otherwise two jobs would write during each other's pauses.
_turn = threading.RLock()
_pause_ends_at = 0.0


@contextmanager
def short_write() -> Iterator[None]:
    """A transaction for one piece of a long job. Keep it well under a quarter of a second.

    Inside another transaction the writer is held anyway, so a pause would only hold it longer.
    """
    global _pause_ends_at
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    with _turn:
        time.sleep(max(0.0, _pause_ends_at - time.monotonic()))
        began = time.monotonic()
        try:
            with transaction.atomic():
                yield
        finally:
            ended = time.monotonic()
            pause = min(ended - began + PAUSE_MARGIN_SECONDS, LONGEST_PAUSE_SECONDS)
            _pause_ends_at = ended + pause
