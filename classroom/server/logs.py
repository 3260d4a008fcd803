"""Keeps variable values out of the log, because any of them could be a child's name."""

import logging
import re
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Mapping
from typing import Any

from classroom.web.disk import disk_is_full, error_chain

DISK_FULL = "The disk is full, so nothing new can be saved. Free some space and play will go on."
DISK_FULL_EVERY_SECONDS = 60
# The fields of Celery's task-failure message that are safe to log. The others hold the error's text
# and the task's arguments.
TASK_FIELDS = {"name", "id", "description"}
PLACEHOLDER = re.compile(r"%(?:\((?P<name>\w+)\))?[-+#\d.]*[a-z]")
WITHHELD = "[withheld]"

logger = logging.getLogger(__name__)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = _error_of(record)
        if disk_is_full(error):
            message = DISK_FULL
        else:
            message = "\n".join([_message(record), *map(_trace, reversed(error_chain(error)))])
        bare = {"msg": message, "args": (), "exc_info": None, "exc_text": None}
        return super().format(logging.makeLogRecord(vars(record) | bare))


class DiskFullOnce(logging.Filter):
    """Logs a full disk once a minute: every write fails, and the log may be on the same disk."""

    quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if not disk_is_full(_error_of(record)):
            return True
        if time.monotonic() < self.quiet_until:
            return False
        self.quiet_until = time.monotonic() + DISK_FULL_EVERY_SECONDS
        return True


def log_uncaught_errors() -> None:
    """Send uncaught errors and warnings to the log. Python would print them with their values."""

    def log_error(report: Any) -> None:
        logger.error("An error was not caught.", exc_info=report.exc_value)

    def log_warning(message: Any, category: type, filename: str, lineno: int, *rest: Any) -> None:
        logger.warning("%s at %s, line %d", category.__name__, filename, lineno)

    threading.excepthook = sys.unraisablehook = log_error
    warnings.showwarning = log_warning  # type: ignore[assignment]
    # Otherwise `logging` prints a record that it failed to write, including its arguments.
    logging.raiseExceptions = False


def _error_of(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _message(record: logging.LogRecord) -> str:
    if record.name.startswith("classroom."):
        return record.getMessage()
    if request := getattr(record, "request", None):
        # Log the route instead of the path, which may hold a token or a class's code.
        match = getattr(request, "resolver_match", None)
        where = f"/{match.route}" if match else "an unknown route"
        return f"Status {getattr(record, 'status_code', 500)} at {where}"
    if not isinstance(record.msg, str):
        return WITHHELD
    fields = record.args if isinstance(record.args, Mapping) else {}

    def fill(place: re.Match[str]) -> str:
        is_safe = record.name == "celery.app.trace" and place["name"] in TASK_FIELDS
        return str(fields.get(place["name"])) if is_safe else WITHHELD

    # Keep only the first line, because asyncio lists values on the later ones.
    return PLACEHOLDER.sub(fill, record.msg.partition("\n")[0])


def _trace(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "errno", None)
    kind = type(error).__qualname__ + (f" ({code})" if code else "")
    return f"Traceback (most recent call last):\n{frames}{kind}"
