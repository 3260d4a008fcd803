"""The /healthz endpoint, which checks the database, the worker and Redis."""

from http import HTTPStatus

from django.core.cache import cache
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from classroom.operations.backups import watch
from classroom.operations.backups.database import is_damage
from classroom.web.live.carrier import shared_relay

HEARTBEAT_KEY = "worker-heartbeat"
HEARTBEAT_LASTS_SECONDS = 10


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"web": True, "database": database_is_up(), "worker": worker_is_up()}
    if relay := shared_relay():
        parts["redis"] = relay.is_listening
    return JsonResponse(
        {part: "up" if is_up else "down" for part, is_up in parts.items()},
        status=HTTPStatus.OK if all(parts.values()) else HTTPStatus.SERVICE_UNAVAILABLE,
    )


def database_is_up() -> bool:
    if watch.trouble():
        return False
    try:
        with connection.cursor() as cursor:
            # SQLite would answer a bare SELECT 1 without reading its file.
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
            return cursor.fetchone() is not None
    except Error as error:
        if is_damage(error):
            watch.note_damage()
        return False


def worker_is_up() -> bool:
    """The heartbeat is an ordinary task, so this also detects a worker that is alive but stuck."""
    return HEARTBEAT_KEY in cache


def record_heartbeat() -> None:
    cache.set(HEARTBEAT_KEY, True, HEARTBEAT_LASTS_SECONDS)
