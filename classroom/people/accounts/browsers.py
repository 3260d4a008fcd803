"""Tells browsers apart by a cookie, because a whole school may share one IP address.

The cookie holds a random name for the browser, and a mark (a keyed hash) for each secret, password
or class code that was entered correctly in it. Only the server can make or check a mark.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from ipaddress import IPv6Address, IPv6Network
from typing import Concatenate, ParamSpec

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import get_random_string, salted_hmac

from classroom.people.accounts.network import sender_address

P = ParamSpec("P")

COOKIE = "stateside_browser"
COOKIE_LIFETIME = timedelta(days=180)
BROWSER_KEY = "stateside.browser"
# A shared laptop is used by many children, but the cookie is sent with every move, so cap its size.
MARKS_KEPT = 40
MARK_LENGTH = 8


@dataclass
class Browser:
    name: str
    address: str
    marks: list[str]
    needs_cookie: bool = False

    def knows(self, fact: str) -> bool:
        return self._mark(fact) in self.marks

    def remember(self, fact: str) -> None:
        mark = self._mark(fact)
        self.marks = [mark, *(each for each in self.marks if each != mark)][:MARKS_KEPT]
        self.needs_cookie = True

    def _mark(self, fact: str) -> str:
        # The mark depends on the browser's name, so a guesser cannot keep the marks while changing
        # the name to reset its wrong tries.
        return keyed_hash(f"{self.name} {fact}")[:MARK_LENGTH]


def keyed_hash(text: str) -> str:
    return salted_hmac("stateside browsers", text, algorithm="sha256").hexdigest()


def browser_of(request: HttpRequest) -> Browser:
    """The request's browser. The view must be decorated with `recognizes_browser`."""
    browser: Browser = request.META[BROWSER_KEY]
    return browser


def recognizes_browser(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    @wraps(view)
    def recognizing(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        name, *marks = request.COOKIES.get(COOKIE, "").split(".")
        browser = request.META[BROWSER_KEY] = Browser(
            name or get_random_string(16), address_of(request), marks[:MARKS_KEPT], not name
        )
        response = view(request, *args, **kwargs)
        if browser.needs_cookie:
            response.set_cookie(
                COOKIE,
                ".".join([browser.name, *browser.marks]),
                max_age=COOKIE_LIFETIME,
                httponly=True,
                samesite="Lax",
                secure=settings.SESSION_COOKIE_SECURE,
            )
        return response

    return recognizing


def address_of(request: HttpRequest) -> str:
    address = sender_address(request)
    # One computer can take any address in its IPv6 network.
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)
