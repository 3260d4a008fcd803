"""Reading STATESIDE_* variables. An empty one counts as unset."""

import math
import os
from pathlib import Path

from platformdirs import user_data_path

from classroom.config.errors import StartupError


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


def data_dir() -> Path:
    default = user_data_path("stateside", appauthor=False)
    # Unlike Path.expanduser, this leaves an unknown "~name" alone instead of raising.
    return Path(os.path.expanduser(text("STATESIDE_DATA_DIR", str(default)))).absolute()  # noqa: PTH111
