"""What a slow, dead or broken client can make the server hold."""

import asyncio
import socket
from contextlib import suppress

import pytest
import uvicorn
from uvicorn.server import ServerState

from classroom.server.protocol import MAX_HEAD_BYTES, MAX_UNANSWERED, BoundedProtocol
from tests.support.loops import off_this_thread

REQUEST = b"GET / HTTP/1.1\r\nHost: here\r\n\r\n"


async def answer(scope, receive, send):
    await send({"type": "http.response.start", "status": 204, "headers": []})
    await send({"type": "http.response.body"})


async def hold(scope, receive, send):
    while (await receive())["type"] != "http.disconnect":
        pass


def exchange(sent, application, idle_seconds=120):
    """All that the server says, once it has closed the connection and its requests have ended."""

    async def talk():
        config = uvicorn.Config(application, log_config=None, timeout_keep_alive=idle_seconds)
        state, loop, heard = ServerState(), asyncio.get_running_loop(), b""
        ours, theirs = socket.socketpair()
        ours.setblocking(False)
        await loop.connect_accepted_socket(lambda: BoundedProtocol(config, state, {}), theirs)
        async with asyncio.timeout(30):
            with ours, suppress(ConnectionError):
                await loop.sock_sendall(ours, sent)
                while chunk := await loop.sock_recv(ours, 4096):
                    heard += chunk
            await asyncio.gather(*state.tasks)
        return heard

    return off_this_thread(asyncio.run, talk())


def test_headers_that_never_end_are_refused():
    heard = exchange(b"GET / HTTP/1.1\r\nCookie: " + b"x" * MAX_HEAD_BYTES, answer)
    assert heard.endswith(b"headers pass 64 KB.")


@pytest.mark.parametrize(
    "head",
    [
        b"GET / HTTP/1.1\r\nCookie: " + b"x" * MAX_HEAD_BYTES,
        b"GET / HTTP/1.1" + b"\r\nCookie: 0123456789" * 6000,
        b"GET /" + b"x" * 40_000 + b" HTTP/1.1\r\nCookie: " + b"x" * 40_000,
    ],
    ids=["one", "many", "path"],
)
def test_headers_past_the_limit_are_refused_though_they_come_whole(head):
    assert exchange(head + b"\r\n\r\n", answer).endswith(b"headers pass 64 KB.")


def test_headers_just_inside_the_limit_are_answered():
    head = b"GET / HTTP/1.0\r\nCookie: ".ljust(MAX_HEAD_BYTES - 4, b"x")
    assert b" 204 " in exchange(head + b"\r\n\r\n", answer)


def test_a_few_requests_sent_at_once_are_all_answered():
    assert exchange(REQUEST * MAX_UNANSWERED, answer, 0.5).count(b" 204 ") == MAX_UNANSWERED


def test_requests_piled_up_behind_a_stream_end_it():
    assert b" 400 " in exchange(REQUEST * 1000, hold)


@pytest.mark.parametrize(
    ("sent", "answers"), [(b"", 0), (REQUEST[:9], 0), (REQUEST + REQUEST[:9], 1)]
)
def test_a_connection_that_falls_silent_is_closed(sent, answers):
    assert exchange(sent, answer, idle_seconds=0.5).count(b" 204 ") == answers
