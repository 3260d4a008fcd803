"""Reads each request's body on the event loop, so that a slow client does not occupy a thread."""

import asyncio
from http import HTTPStatus

from django.utils.translation import gettext as _

from classroom.people.rosters.reading.limits import MAX_FILE_BYTES, file_too_large
from classroom.server.pools import pool_for
from classroom.web.live.asgi import Application, Message, Receive, Send
from classroom.web.pools import Pool

FRAMING_HEADERS = {b"content-length", b"transfer-encoding"}


class TooLargeError(Exception):
    pass


def read_bodies_first(inner: Application, *, max_bytes: int, max_seconds: float) -> Application:
    """Call `inner` only with a whole body, and refuse one that is too large or too slow."""

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await inner(scope, receive, send)
        # An upload may hold a file in addition to the usual limit for its form's fields.
        is_upload = pool_for(scope["method"], scope["path"]) is Pool.UPLOADS
        file_bytes = MAX_FILE_BYTES if is_upload else 0
        try:
            async with asyncio.timeout(max_seconds):
                body = await _read(scope, receive, max_bytes + file_bytes)
        except TooLargeError:
            message = _("That was too large to send. The limit is %(kilobytes)d KB.")
            message %= {"kilobytes": max_bytes // 1024}
            message = file_too_large() if file_bytes else message
            await _refuse(send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        except TimeoutError:
            message = _("That took too long to arrive. Please try again.")
            await _refuse(send, HTTPStatus.REQUEST_TIMEOUT, message)
        except ConnectionAbortedError:
            pass
        else:
            await inner(_with_length(scope, len(body)), _replay(body, receive), send)

    return application


async def _read(scope: Message, receive: Receive, max_bytes: int) -> bytes:
    # The server has checked that it is a number, but `int` refuses one of thousands of digits.
    if float(dict(scope["headers"]).get(b"content-length", 0)) > max_bytes:
        raise TooLargeError
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body += message.get("body", b"")
        if len(body) > max_bytes:
            raise TooLargeError
        if not message.get("more_body"):
            return bytes(body)


def _with_length(scope: Message, length: int) -> Message:
    """Set Content-Length, because Django treats a body without one, such as a chunked one, as
    empty.
    """
    headers = [header for header in scope["headers"] if header[0] not in FRAMING_HEADERS]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)]}


def _replay(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


async def _refuse(send: Send, status: HTTPStatus, message: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    # After a 413 the connection stays open and the rest of the body is discarded. Closing it while
    # the client is still sending could stop the client from reading this response.
    if status == HTTPStatus.REQUEST_TIMEOUT:
        headers.append((b"connection", b"close"))
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": message.encode()})
