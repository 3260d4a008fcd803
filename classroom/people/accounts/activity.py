"""When a signed-in teacher last did something in this browser."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

SESSION_KEY = "active_at"
# Saving the session is a write, which not every click needs.
NOTE_EVERY = timedelta(minutes=1)


def last_active(request: HttpRequest) -> datetime:
    return datetime.fromtimestamp(request.session.get(SESSION_KEY, 0), UTC)


def note_activity(request: HttpRequest, **signal: Any) -> None:
    now = timezone.now()
    if abs(now - last_active(request)) >= NOTE_EVERY:
        request.session[SESSION_KEY] = now.timestamp()
