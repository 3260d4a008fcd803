"""What a web process, a worker and beat all do as they start on PostgreSQL and Redis."""

import sys
from typing import Any

from celery.signals import setup_logging, task_failure
from django.conf import settings
from django.core.signals import got_request_exception
from django.db import OperationalError, connection
from redis import RedisError

from classroom.server import schema
from classroom.server.errors import StartupError
from classroom.server.logs import log_uncaught_errors
from classroom.web.live.carrier import shared_relay
from classroom.web.live.relay import Relay


def connect_to_shared_services() -> Relay:
    relay = shared_relay()
    if relay is None:
        raise StartupError(
            "This command needs DATABASE_URL and REDIS_URL. Without them, "
            "`stateside serve` runs its own worker and schedule."
        )
    try:
        relay.start_pulse()
    except RedisError as error:
        raise StartupError(f"Cannot use the Redis in REDIS_URL: {error}") from error
    schema.prepare_shared_database()
    connection.close()

    def after_failure(**details: Any) -> None:
        # The connection may have broken just after a commit. Then the change is stored but was
        # never published, so open pages must catch up.
        if isinstance(details.get("exception", sys.exception()), OperationalError):
            relay.note_missed_update()

    got_request_exception.connect(after_failure, weak=False)
    task_failure.connect(after_failure, weak=False)
    # Any receiver stops Celery from replacing our logging setup, which hides children's names.
    setup_logging.connect(lambda **details: None, weak=False)
    if not settings.STATESIDE_LOG_VALUES:
        log_uncaught_errors()
    return relay
