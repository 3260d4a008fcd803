"""Every response forbids inline script and style, and no page needs them."""

import re
from pathlib import Path

import pytest
from django.conf import settings

from classroom.server.policy import CONTENT_SECURITY_POLICY
from tests.access.walk import Markup, walk
from tests.access.world import build_world

TEMPLATES = Path(settings.TEMPLATES[0]["DIRS"][0])
TEMPLATE_CODE = re.compile(r"\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}", re.S)


def inline_code(body):
    return [
        (tag, attrs)
        for tag, attrs in Markup(body).tags
        if tag == "style"
        or (tag == "script" and "src" not in attrs and attrs.get("type") != "application/json")
        or any(name == "style" or name.startswith(("on", "hx-on")) for name in attrs)
        or any((value or "").startswith(("javascript:", "js:")) for value in attrs.values())
    ]


def test_the_policy_allows_only_our_own_files():
    sources = {word for rule in CONTENT_SECURITY_POLICY.split(";") for word in rule.split()[1:]}

    assert CONTENT_SECURITY_POLICY.startswith("default-src 'self';")
    assert sources == {"'self'", "'none'"}


def test_no_template_has_inline_script_or_style():
    found = {
        path.relative_to(TEMPLATES): inline_code(TEMPLATE_CODE.sub(" ", source).encode())
        for path in (*TEMPLATES.rglob("*.html"), *TEMPLATES.rglob("*.jinja"))
        if (source := path.read_text(encoding="utf-8"))
    }

    assert Path("base.html") in found
    assert {path: tags for path, tags in found.items() if tags} == {}


@pytest.mark.django_db
def test_every_route_keeps_to_the_policy():
    world = build_world()
    clients = [world.clients[visitor] for visitor in ("owner", "child", "stranger")]
    for reply in walk(clients, world.arguments):
        # The server adds the policy to every response, so no view may send one of its own.
        assert "Content-Security-Policy" not in reply.headers, reply.where
        assert not (reply.is_markup and inline_code(reply.body)), reply.where


@pytest.mark.parametrize(
    "markup",
    ["<script>go()</script>", "<style></style>", '<p style="top:0">', '<a onclick="go()">'],
)
def test_the_check_would_notice(markup):
    assert inline_code(markup.encode())
