"""Wakes event streams from other threads, with one wake-up of the event loop for a whole batch."""

import asyncio
import threading
from collections import deque
from functools import lru_cache

_this_thread = threading.local()


def defer_wakeups() -> None:
    """Stop this thread from waking the loop. The loop must call `Waker.flush` after each of its
    jobs.
    """
    _this_thread.defers_wakeups = True


class Waker:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._due: deque[asyncio.Event] = deque()
        self._is_scheduled = False

    def set(self, event: asyncio.Event) -> None:
        """Have the loop set the event. Safe to call from any thread."""
        self._due.append(event)
        if not self._is_scheduled and not hasattr(_this_thread, "defers_wakeups"):
            self._is_scheduled = True
            self._loop.call_soon_threadsafe(self.flush)

    def flush(self) -> None:
        """Set the waiting events. Call this only on the loop's own thread."""
        # Clear the flag first, so that an event added after the loop below ends schedules another
        # flush.
        self._is_scheduled = False
        while self._due:
            self._due.popleft().set()


waker_of = lru_cache(maxsize=1)(Waker)
