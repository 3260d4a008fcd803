"""Reading STATESIDE_* variables. An empty one counts as unset."""

import math
import os
import re
from pathlib import Path

from platformdirs import user_data_path

from classroom.server.errors import StartupError

HOST = r"(?:[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])"
USUAL_PORTS = {"http": 80, "https": 443}


def text(name: str, default: str) -> str:
    return os.environ.get(name, "").strip() or default


def seconds(name: str, default: float, *, least: float = 0, most: float = 3600) -> float:
    given = text(name, str(default))
    try:
        value = float(given)
    except ValueError:
        value = math.nan
    if not least <= value <= most:
        raise StartupError(
            f"{name} must be a number of seconds from {least:g} to {most:g}, not {given!r}."
        )
    return value


def flag(name: str) -> bool:
    given = text(name, "0")
    if given not in {"0", "1"}:
        raise StartupError(f"{name} must be 0 or 1, not {given!r}.")
    return given == "1"


def origin(name: str) -> str:
    """The variable as an origin, in the form that a browser sends, or "" if it is unset."""
    if not (given := text(name, "")):
        return ""
    found = re.fullmatch(rf"(https?)://({HOST})(?::([0-9]{{1,5}}))?/?", given.lower())
    if not found or not 0 < int(found[3] or 1) < 65536:
        raise StartupError(
            f"{name} must be an address with no path, such as https://cards.school.example, "
            f"not {given!r}."
        )
    scheme, host, port = found[1], found[2], int(found[3] or USUAL_PORTS[found[1]])
    return f"{scheme}://{host}" if port == USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"


def hosts(name: str) -> list[str]:
    given = text(name, "")
    found = given.lower().replace(",", " ").split()
    if not all(re.fullmatch(rf"\*|\.?{HOST}", host) for host in found):
        raise StartupError(
            f"{name} must be host names or IP addresses, with commas between them and no ports, "
            f"not {given!r}."
        )
    return found


def data_dir() -> Path:
    default = user_data_path("stateside", appauthor=False)
    # Unlike Path.expanduser, this leaves an unknown "~name" alone instead of raising.
    return Path(os.path.expanduser(text("STATESIDE_DATA_DIR", str(default)))).absolute()  # noqa: PTH111
