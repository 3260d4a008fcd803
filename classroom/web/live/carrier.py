"""Chooses what delivers updates: the in-process hub, or Redis if there are several processes."""

from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

from classroom.web.live.hub import Hub, hub

if TYPE_CHECKING:
    from classroom.web.live.relay import Relay


def carrier() -> "Hub | Relay":
    return shared_relay() or hub


def shared_relay() -> "Relay | None":
    """None unless the site runs as several processes."""
    return _relay(settings.STATESIDE_REDIS_URL) if settings.STATESIDE_REDIS_URL else None


@cache
def _relay(url: str) -> "Relay":
    # Imported late, because the Redis client takes 7 MB that a single process does not need.
    from classroom.web.live.relay import Relay

    return Relay(url, hub)
