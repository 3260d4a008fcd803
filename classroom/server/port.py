"""Opening the server's port."""

import errno
import ipaddress
import os
import socket

from classroom.server.errors import StartupError

DEFAULT_HOST = "0.0.0.0"
DEFAULT_PORT = "8000"
PORTS = range(1, 65536)
# After a restart, every open page reconnects before the server is ready. This matches uvicorn's
# default backlog.
BACKLOG = 2048


def listen(host: str, port: str) -> socket.socket:
    address, number = _address(host), _port(port)
    try:
        return _open(address, number)
    except OSError as error:
        raise StartupError(_explain(error, host, number)) from error


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    try:
        return ipaddress.ip_address("127.0.0.1" if host.lower() == "localhost" else host)
    except ValueError:
        raise StartupError(
            "The host (--host or STATESIDE_HOST) must be an IP address of this computer, "
            f"such as 127.0.0.1, or 0.0.0.0 for all of them, not {host!r}."
        ) from None


def _port(port: str) -> int:
    if port.isdecimal() and len(port) <= len(str(PORTS[-1])) and int(port) in PORTS:
        return int(port)
    raise StartupError(
        f"The port (--port or STATESIDE_PORT) must be a number from 1 to 65535, not {port!r}."
    )


def _open(address: ipaddress.IPv4Address | ipaddress.IPv6Address, port: int) -> socket.socket:
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    # asyncio disables Nagle's algorithm only if IPPROTO_TCP is given. Left on, it delays each
    # response by 40 ms.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # This allows a quick restart. On Windows it would allow taking a port that is in use.
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        if address.version == 6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, False)
        listener.bind((str(address), port))
        listener.listen(BACKLOG)
    except OSError:
        listener.close()
        raise
    return listener


def _explain(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use. If Stateside is not running already, "
            "choose another port with --port or STATESIDE_PORT."
        )
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{host} is not an address of this computer. Change --host or STATESIDE_HOST."
    return (
        f"Cannot listen on {host}, port {port}: {error.strerror}. "
        "Choose another port with --port or STATESIDE_PORT."
    )
