"""The event loop that the web server runs on."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

RETRY_SECONDS = 0.01

Accepted = tuple[socket.socket, Any]


async def next_client(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """Accept the next connection, retrying after an error.

    On Windows, asyncio closes the listening socket for good if a client disconnects while it is
    being accepted.
    """
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(RETRY_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Accepted]:
            return asyncio.create_task(next_client(super().accept, listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # The loop would log each dropped connection. Uvicorn logs the site's own errors.
        if not isinstance(context.get("exception"), OSError):
            loop.default_exception_handler(context)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        # SelectorEventLoop is no alternative: on Windows it is limited to 512 sockets.
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop

else:
    import uvloop

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return uvloop.new_event_loop()
