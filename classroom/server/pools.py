"""Django on fixed pools of threads, each of which keeps its database connection."""

import re
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from classroom.server.bridge import whole_replies
from classroom.web.live.asgi import Application, Message, Receive, Send

THREADS = 3
PLAY_PATHS = re.compile(r"/tables/\d+/move/$|/practice/side/$|/play/check-in/$")
PASSWORD_PATHS = ("/welcome/", "/teacher/sign-in/")
UPLOAD_PATHS = re.compile(r"/teacher/.*/(students/import|gradebook)/$")
# With a year's answers to replay or delete, each of these takes seconds.
DELETING_PATHS = r"/teacher/.*/(delete|discard)/$"
LONG_JOB_PATHS = re.compile(
    rf"/teacher/(demo/|.*/export\.)|{UPLOAD_PATHS.pattern}|{DELETING_PATHS}"
)
LONG_JOB_THREADS = 2
DOWNLOAD_CHUNKS_AHEAD = 8


def on_thread_pools(django: WSGIHandler) -> Application:
    """Moves wait for no page. Password hashes and long jobs wait in lines of their own."""
    pages, passwords = whole_replies(django, THREADS, "page"), whole_replies(django, 1, "password")
    # SQLite has one writer, and a thread that finds it busy sleeps instead of queueing.
    play = whole_replies(django, THREADS if settings.STATESIDE_REDIS_URL else 1, "play")
    downloads = WSGIMiddleware(cast(Any, django), LONG_JOB_THREADS, DOWNLOAD_CHUNKS_AHEAD)
    long_jobs = cast(Application, downloads)

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        path, pool = scope["path"], pages
        if PLAY_PATHS.match(path):
            pool = play
        elif scope["method"] == "POST" and path.startswith(PASSWORD_PATHS):
            pool = passwords
        elif LONG_JOB_PATHS.match(path):
            pool = long_jobs
        await pool(scope, receive, send)

    return application
