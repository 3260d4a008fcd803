"""Runs Django's WSGI application on a thread pool, for responses that are not streamed.

a2wsgi switches between the thread and the event loop for the body and for each part of the
response, which costs as much as a move does. This switches once in each direction. Streamed
downloads still go through a2wsgi.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponseBase

from classroom.web.live.asgi import Application, Message, Receive, Send
from classroom.web.live.waker import defer_wakeups, waker_of

CYCLIC_ATTRIBUTES = ("user", "auser", "htmx", "_messages")


class CycleBreakingHandler(WSGIHandler):
    """Breaks a request's reference cycles, so that it is freed without the garbage collector."""

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        response = super().get_response(request)
        if not response.streaming:
            for name in CYCLIC_ATTRIBUTES:
                vars(request).pop(name, None)
        return response


def wsgi_to_asgi(django: WSGIHandler, threads: int, name: str) -> Application:
    """The request's body must arrive in one message, as it does after `read_bodies_first`."""
    pool = ThreadPoolExecutor(threads, name, initializer=defer_wakeups)

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        body = (await receive())["body"]
        loop = asyncio.get_running_loop()
        try:
            head, content = await loop.run_in_executor(pool, _respond, django, scope, body)
        finally:
            waker_of(loop).flush()
        await send(head)
        await send({"type": "http.response.body", "body": content})

    return application


def _respond(django: WSGIHandler, scope: Message, body: bytes) -> tuple[Message, bytes]:
    head: Message = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        head["status"] = int(status[:3])
        head["headers"] = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]

    environ: Any = build_environ(cast(Any, scope), cast(Any, io.BytesIO(body)))
    response: Any = django(environ, start_response)
    try:
        return head, b"".join(response)
    finally:
        response.close()
