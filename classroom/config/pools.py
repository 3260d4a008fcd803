"""Django on fixed pools of threads, each of which keeps its database connection."""

import re
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from classroom.live.asgi import Application, Message, Receive, Send

THREADS = 4
PASSWORD_PATHS = ("/welcome/", "/teacher/sign-in/")
UPLOAD_PATHS = re.compile(r"/teacher/.*/(students/import|gradebook)/$")
LONG_JOB_PATHS = re.compile(rf"/teacher/(demo/|.*/export\.)|{UPLOAD_PATHS.pattern}")
LONG_JOB_THREADS = 2
DOWNLOAD_CHUNKS_AHEAD = 8


def on_thread_pools(django: WSGIHandler) -> Application:
    """Password hashes and long jobs take as long as many moves, so they wait in their own lines."""
    # With no limit on its queue, a thread never waits for a slow reader. A download's must.
    main, passwords = _pool(django, THREADS), _pool(django, 1)
    long_jobs = _pool(django, LONG_JOB_THREADS, DOWNLOAD_CHUNKS_AHEAD)

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        path, pool = scope.get("path", ""), main
        if scope.get("method") == "POST" and path.startswith(PASSWORD_PATHS):
            pool = passwords
        elif LONG_JOB_PATHS.match(path):
            pool = long_jobs
        await pool(scope, receive, send)

    return application


def _pool(django: Any, threads: int, queue_size: int = 0) -> Application:
    return cast(Application, WSGIMiddleware(django, workers=threads, send_queue_size=queue_size))
