"""Settings for several processes that share PostgreSQL and Redis.

No message here repeats a value, since each holds a password or a key.
"""

import re
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from classroom.config import environment
from classroom.server import datafolder
from classroom.server.errors import StartupError

REDIS_URL = r"rediss?://([^/?#]*@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?(/\d*)?(\?.*)?"
SHORTEST_KEY = 50
# One connection for each of a web process's nine request threads, and one for its main thread.
POOL_SIZE = 10
WAIT_SECONDS = 5
# By default, Celery accepts any certificate.
VERIFIED_TLS = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
# Without these, a thread would wait up to two hours for a database host that has gone offline.
KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
ESCAPES = "In the password, write any sign as its escape, such as %40 for @."
BROKER_OPTIONS = {
    "global_keyprefix": "stateside:",
    "socket_connect_timeout": 2,
    "socket_timeout": WAIT_SECONDS,
    "socket_keepalive": True,
    # This applies only to sending a task. A worker keeps trying to connect.
    "max_retries": 0,
}


def urls() -> tuple[str, str]:
    """DATABASE_URL and REDIS_URL, or two empty strings if neither is set."""
    postgresql, redis = environment.text("DATABASE_URL", ""), environment.text("REDIS_URL", "")
    if bool(postgresql) != bool(redis):
        raise StartupError(
            "Set both DATABASE_URL and REDIS_URL to run on PostgreSQL and Redis, "
            "or neither to keep the data in the data folder."
        )
    if postgresql and not postgresql.startswith(("postgresql://", "postgres://")):
        raise _bad_database_url()
    return postgresql, redis and _checked_redis_url(redis)


def _checked_redis_url(url: str) -> str:
    refusal = StartupError(f"REDIS_URL must look like redis://:PASSWORD@HOST:6379/0. {ESCAPES}")
    try:
        parts = urlsplit(url)
        if parts.port == 0 or not re.fullmatch(REDIS_URL, url):
            raise refusal
    except ValueError:
        raise refusal from None
    options = dict(parse_qsl(parts.query, keep_blank_values=True))
    # Celery reads the database's number only from the path.
    path = f"/{options.pop('db')}" if "db" in options else parts.path
    is_tls = parts.scheme == "rediss"
    are_usable = all(is_tls and name.startswith("ssl_") for name in options)
    if not (are_usable and re.fullmatch(r"(/[0-9]*)?", path)):
        raise StartupError(
            "REDIS_URL has an option that Celery cannot use. It may have db=NUMBER and, "
            "after rediss://, those that start with ssl_."
        )
    query = urlencode(VERIFIED_TLS | options) if is_tls else ""
    return parts._replace(path=path, query=query).geturl()


def secret_key(folder: Path) -> str:
    """STATESIDE_SECRET_KEY, or else the data folder's key, which one computer's processes share."""
    key = environment.text("STATESIDE_SECRET_KEY", "")
    if not key:
        with datafolder.startup_lock(folder):
            return datafolder.secret_key(folder)
    if len(key) < SHORTEST_KEY:
        raise StartupError(
            f"Set STATESIDE_SECRET_KEY to the same {SHORTEST_KEY} or more random characters for "
            "every process. `openssl rand -hex 32` makes such a key."
        )
    return key


def database(url: str) -> dict[str, Any]:
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise StartupError(
            "DATABASE_URL needs PostgreSQL's driver. Install Stateside with its `postgresql` "
            "extra, as in: pip install '.[postgresql]'"
        ) from None
    try:
        given = conninfo_to_dict(url)
    except ProgrammingError:
        raise _bad_database_url() from None
    # An unescaped @ or / makes part of the password parse as the host, port or database name.
    # Refuse it here, because connection errors would print those.
    is_misread = "@" in f"{given.get('host')}{given.get('dbname')}"
    if (
        "dbname" not in given
        or is_misread
        or not re.fullmatch(r"[\d,]*", str(given.get("port", "")))
    ):
        raise _bad_database_url()
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": given.pop("dbname"),
        **{name.upper(): given.pop(name, "") for name in ("user", "password", "host", "port")},
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "connect_timeout": WAIT_SECONDS,
            # Otherwise a web host that goes offline during a move would hold its class's lock for
            # hours.
            "options": "-c idle_in_transaction_session_timeout=60s",
            **KEEPALIVES,
            **given,
            # A restore uses this name to tell its own connections from a running server's.
            "application_name": f"stateside {secrets.token_hex(4)}",
            "pool": {
                "min_size": 1,
                "max_size": POOL_SIZE,
                "timeout": WAIT_SECONDS,
                # The pool doubles its wait after each failed attempt. A short timeout resets the
                # wait, so that a restarted database is found quickly.
                "reconnect_timeout": WAIT_SECONDS,
            },
        },
    }


def cache(url: str) -> dict[str, Any]:
    return {
        "BACKEND": "classroom.server.cache.FailSafeRedisCache",
        "LOCATION": url,
        "KEY_PREFIX": "stateside",
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }


def _bad_database_url() -> StartupError:
    return StartupError(
        f"DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME. {ESCAPES}"
    )
