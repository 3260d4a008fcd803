"""The system's limit on open files. Each child holds two sockets, and a Mac starts at 256."""

import sys
from contextlib import suppress

# macOS calls its hard limit infinite, but may refuse more than the second.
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
