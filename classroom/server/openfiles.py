"""Raises the limit on open files. Each child uses two sockets, and macOS allows 256 by default."""

import sys
from contextlib import suppress

# The limits to try, in order. macOS reports no hard limit, but may refuse more than 10,240.
OPEN_FILES = (65_536, 10_240)


def allow_many_open_files() -> None:
    """Raise the soft limit as far as the hard one allows. Windows has neither."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= allowed:
            return
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return
