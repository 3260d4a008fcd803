"""Every reply of every route, to the teacher and to the child, so that a new route is covered."""

import re
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser

from django.db import transaction
from django.urls import reverse

from tests.access.test_every_url import ARGUMENTS

FORMATS = ("csv", "xlsx")
# Making the demo class takes many seconds, and leads only to pages that are walked anyway.
ROUTES = ARGUMENTS.keys() - {"demo:add"}
DOWNLOAD_LINK = re.compile(r'href="(/[^"]*\.(?:csv|json|xlsx|zip)\b[^"]*)"')


@dataclass
class Reply:
    route: str
    where: str
    headers: dict
    body: bytes

    @property
    def kind(self):
        return self.headers.get("Content-Type", "").partition(";")[0]

    @property
    def is_markup(self):
        return self.kind in {"text/html", "text/event-stream", "image/svg+xml"}


class Markup(HTMLParser):
    """The tags, attributes and text that a browser would find."""

    def __init__(self, body):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(body.decode())
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self.texts.extend(value for _name, value in attrs if value)

    def handle_data(self, data):
        self.texts.append(data)


def walk(clients, arguments, routes=ROUTES):
    """Tries each route that these arguments fill, and the downloads that its page offers."""
    for client in clients:
        seen = set()
        for route, url in _urls(arguments, routes):
            for method in ("get", "post"):
                reply = _fetch(client, method, route, url)
                yield reply
                links = DOWNLOAD_LINK.findall(reply.body.decode()) if reply.is_markup else []
                for link in sorted(set(links) - seen):
                    seen.add(link)
                    yield _fetch(client, "get", route, unescape(link))


def _urls(arguments, routes):
    for route in sorted(routes):
        names = ARGUMENTS[route]
        for each in FORMATS if "format" in names else [None]:
            values = arguments | {"format": each}
            if values.keys() >= set(names):
                yield route, reverse(route, kwargs={name: values[name] for name in names})


def _fetch(client, method, route, url):
    """Follows redirects, since the next page shows what was done. Then undoes it."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        response = getattr(client, method)(url, follow=True)
        body = response.getvalue()
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return Reply(route, f"{method.upper()} {url}", response.headers, body)
