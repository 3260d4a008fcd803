"""Django on fixed pools of threads, each of which keeps its database connection."""

from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from classroom.live.asgi import Application, Message, Receive, Send

THREADS = 4
PASSWORD_PATHS = ("/welcome/", "/teacher/sign-in/")


def on_thread_pools(django: WSGIHandler) -> Application:
    """Hashing a password takes as long as dozens of moves, so it waits in a line of its own."""
    main, passwords = _pool(django, THREADS), _pool(django, 1)

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        hashes = scope.get("method") == "POST" and scope["path"].startswith(PASSWORD_PATHS)
        await (passwords if hashes else main)(scope, receive, send)

    return application


def _pool(django: Any, threads: int) -> Application:
    # With no limit on its queue, a thread never waits for a slow reader.
    return cast(Application, WSGIMiddleware(django, workers=threads, send_queue_size=0))
