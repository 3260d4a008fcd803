"""Uvicorn's HTTP protocol, with limits on header size, pipelining and idle time.

This uses uvicorn's internals, so pyproject.toml gives uvicorn an upper bound.
"""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

MAX_HEAD_BYTES = 64 * 1024
TOO_LARGE = f"The request's headers pass {MAX_HEAD_BYTES // 1024} KB."
# The limit on pipelined requests. Browsers do not pipeline, so they never reach it.
MAX_UNANSWERED = 8


class BoundedProtocol(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head_bytes = 0
        self._unanswered: list[RequestResponseCycle] = []
        self._close_if_idle()

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(TOO_LARGE)
        self._close_if_idle()

    def send_400_response(self, msg: str) -> None:
        """Say so if the headers are too large. Uvicorn has one message for every error."""
        super().send_400_response(TOO_LARGE if self._head_bytes > MAX_HEAD_BYTES else msg)

    def on_headers_complete(self) -> None:
        # Measure again, because `data_received` misses headers that arrive complete in one packet.
        lines = (len(name) + len(b": \r\n") + len(value) for name, value in self.headers)
        self._head_bytes = len(self.url) + sum(lines)
        if self._head_bytes > MAX_HEAD_BYTES:
            raise ValueError(TOO_LARGE)
        self._head_bytes = 0
        self._unanswered = [each for each in self._unanswered if not each.response_complete]
        if len(self._unanswered) >= MAX_UNANSWERED:
            # Raising stops the parser, and uvicorn then closes the connection.
            raise ValueError("Too many requests wait for an answer.")
        super().on_headers_complete()
        self._unanswered.append(self.cycle)

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def connection_lost(self, exc: Exception | None) -> None:
        # Uvicorn reports the disconnect only to the last pipelined request, so an earlier event
        # stream would never end.
        for cycle in self._unanswered:
            if not cycle.response_complete:
                cycle.disconnected = True
                cycle.message_event.set()
        self._unset_keepalive_if_required()
        super().connection_lost(exc)

    def _close_if_idle(self) -> None:
        """Start the idle timer. Uvicorn's does not run while it waits for a request's headers."""
        if self.cycle is None or self.cycle.response_complete:
            self._unset_keepalive_if_required()
            self.timeout_keep_alive_task = self.loop.call_later(
                self.timeout_keep_alive, self.timeout_keep_alive_handler
            )
