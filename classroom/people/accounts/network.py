"""Where a request comes from, and whether a teacher's pages may be sent there."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

import psutil
from django.conf import settings
from django.http import HttpRequest

Address = IPv4Address | IPv6Address

SENDER_HEADERS = ("X-Forwarded-For", "X-Real-IP")
OTHER_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-Host", "X-Forwarded-Proto")


def may_serve_teachers(request: HttpRequest) -> bool:
    """Passwords, cookies and grades do not cross a network unencrypted, unless the school asks."""
    return is_open_to_other_computers(request) or is_from_this_computer(request)


def is_open_to_other_computers(request: HttpRequest) -> bool:
    return request.is_secure() or settings.STATESIDE_ALLOW_HTTP_TEACHERS


def sender_address(request: HttpRequest) -> Address | None:
    """The visitor's address, which a whole school may share."""
    # Behind HTTPS the peer is our own proxy, which puts the visitor's address last.
    forwarded = request.headers.get("X-Forwarded-For") if settings.SECURE_PROXY_SSL_HEADER else ""
    return _parse((forwarded or request.META.get("REMOTE_ADDR", "")).rpartition(",")[2])


def is_from_this_computer(request: HttpRequest) -> bool:
    """Proxy headers can be forged, so they can make the answer False but never True."""
    relayed_for = [
        sender
        for header in SENDER_HEADERS
        if header in request.headers
        for sender in request.headers[header].split(",")
    ]
    if not relayed_for and any(header in request.headers for header in OTHER_PROXY_HEADERS):
        return False
    senders = {_parse(text) for text in (request.META.get("REMOTE_ADDR", ""), *relayed_for)}
    beyond_loopback = {sender for sender in senders if not (sender and sender.is_loopback)}
    return not beyond_loopback or beyond_loopback <= _own_addresses(request)


def _own_addresses(request: HttpRequest) -> set[Address]:
    """Read each time, since a laptop's addresses change as it moves between networks."""
    # SERVER_NAME is our end of this connection, and not what the Host header says.
    found = [request.META.get("SERVER_NAME", "")]
    with suppress(OSError):
        found += [entry.address for entries in psutil.net_if_addrs().values() for entry in entries]
    return {address for text in found if (address := _parse(text))}


def _parse(text: str) -> Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    # A server that listens on IPv6 sees an IPv4 peer as ::ffff:192.168.1.20.
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
