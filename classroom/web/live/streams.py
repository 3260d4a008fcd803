"""Lets a view open an event stream, once it has checked who is asking."""

from collections.abc import Callable, Iterable

from django.http import HttpRequest, HttpResponse

from classroom.web.live.carrier import carrier
from classroom.web.live.hub import Subscription, Update

SUBSCRIPTION_KEY = "stateside.subscription"
CONTENT_TYPE = "text/event-stream"


def open_stream(
    request: HttpRequest,
    channels: Iterable[str],
    catch_up: Callable[[], Update] = lambda: Update(refresh=True),
) -> HttpResponse:
    """Answer with a stream of these channels, which `hold_streams` then keeps open.

    `catch_up` covers what the page missed while not connected. It runs after subscribing, so
    nothing falls between the two.
    """
    held = request.META.get("asgi.scope", {}).get(SUBSCRIPTION_KEY)
    if held is None:
        # A plain WSGI server cannot hold the socket. The page reconnects, which makes it a poll.
        return HttpResponse(encode(catch_up()), content_type=CONTENT_TYPE)
    subscription: Subscription = held
    carrier().subscribe(subscription, channels)
    subscription.deliver(catch_up())
    return HttpResponse(content_type=CONTENT_TYPE)


def encode(update: Update) -> bytes:
    events = []
    if update.covered is not None:
        events.append(_event("cover", "on" if update.covered else "off"))
    if update.restart:
        return b"".join([*events, _event("restart")])
    if update.fragments:
        events.append(_event("fragments", "".join(update.fragments.values())))
    if update.refresh:
        events.append(_event("refresh"))
    return b"".join(events)


def _event(name: str, data: str = "") -> bytes:
    # A line break would end the event's data. In HTML, a space means the same.
    line = data.replace("\r", " ").replace("\n", " ")
    return f"event: {name}\ndata: {line}\n\n".encode()


PING = _event("ping")
