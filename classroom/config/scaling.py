"""Settings for several processes that share PostgreSQL and Redis.

No message here repeats a value, since each holds a password or a key.
"""

import re
import secrets
from pathlib import Path
from typing import Any

from classroom.config import datafolder, environment
from classroom.config.errors import StartupError

REDIS_URL = r"rediss?://([^/?#]*@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?(/\d*)?(\?.*)?"
SHORTEST_KEY = 50
# One for each thread of a web process.
POOL_SIZE = 9
WAIT_SECONDS = 5
BROKER_OPTIONS = {
    "global_keyprefix": "stateside:",
    "socket_connect_timeout": 2,
    "socket_timeout": WAIT_SECONDS,
    "socket_keepalive": True,
    # For sending a task. A worker goes on trying to connect.
    "max_retries": 0,
}


def urls() -> tuple[str, str]:
    """PostgreSQL's and Redis's, or two empty strings."""
    postgresql, redis = environment.text("DATABASE_URL", ""), environment.text("REDIS_URL", "")
    if bool(postgresql) != bool(redis):
        raise StartupError(
            "Set both DATABASE_URL and REDIS_URL to run on PostgreSQL and Redis, "
            "or neither to keep the data in the data folder."
        )
    if postgresql and not postgresql.startswith(("postgresql://", "postgres://")):
        raise _bad_database_url()
    if redis and not re.fullmatch(REDIS_URL, redis):
        raise StartupError("REDIS_URL must look like redis://:PASSWORD@HOST:6379/0.")
    return postgresql, redis


def secret_key(folder: Path) -> str:
    """The one that is set, or else the data folder's, which one computer's processes share."""
    key = environment.text("STATESIDE_SECRET_KEY", "")
    if not key:
        with datafolder.in_turn(folder):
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
    if "dbname" not in given:
        raise _bad_database_url()
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": given.pop("dbname"),
        **{name.upper(): given.pop(name, "") for name in ("user", "password", "host", "port")},
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "connect_timeout": WAIT_SECONDS,
            # A computer that vanishes in mid-move would hold its class's lock for hours.
            "options": "-c idle_in_transaction_session_timeout=60s",
            **given,
            # By this, a restore tells its own connections from a running server's.
            "application_name": f"stateside {secrets.token_hex(4)}",
            "pool": {
                "min_size": 1,
                "max_size": POOL_SIZE,
                "timeout": WAIT_SECONDS,
                # The waits between tries double, so starting over soon finds a restarted server.
                "reconnect_timeout": WAIT_SECONDS,
            },
        },
    }


def cache(url: str) -> dict[str, Any]:
    return {
        "BACKEND": "classroom.config.cache.ForgetfulRedisCache",
        "LOCATION": url,
        "KEY_PREFIX": "stateside",
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }


def _bad_database_url() -> StartupError:
    return StartupError("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME.")
