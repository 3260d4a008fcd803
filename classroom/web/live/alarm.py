"""Waking streams from other threads. A move wakes several, and the event loop only once."""

import asyncio
import threading
from collections import deque
from functools import lru_cache

_this_thread = threading.local()


def ring_later() -> None:
    """For a thread after each of whose jobs the loop wakes anyway, and calls `Alarm.ring`."""
    _this_thread.rings_later = True


class Alarm:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._due: deque[asyncio.Event] = deque()
        self._is_ringing = False

    def set(self, event: asyncio.Event) -> None:
        """Safe to call from any thread."""
        self._due.append(event)
        if not self._is_ringing and not hasattr(_this_thread, "rings_later"):
            self._is_ringing = True
            self._loop.call_soon_threadsafe(self.ring)

    def ring(self) -> None:
        """Only on the loop's own thread."""
        # Cleared first: an event added after the last look below then rings anew.
        self._is_ringing = False
        while self._due:
            self._due.popleft().set()


alarm_of = lru_cache(maxsize=1)(Alarm)
