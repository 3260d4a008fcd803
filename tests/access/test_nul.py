"""PostgreSQL raises an error at a NUL character, even in a search."""

import pytest

from tests.factories.lessons import start_lesson

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/join/A%00B/", "/join/A%00B/1/", "/welcome/a%00b/"])
def test_in_a_path(client, path):
    assert client.get(path).status_code < 500


def test_in_a_form(client):
    assert client.post("/", {"code": "A\0B"}).status_code < 500
    assert client.post("/teacher/sign-in/", {"username": "a\0", "password": "b"}).status_code < 500


def test_in_a_cookie(client):
    names = ("stateside_session", *start_lesson(1).clients.popitem()[1].cookies)
    # As a header, since newer Pythons refuse to make such a cookie.
    headers = {"Cookie": "; ".join(f'{name}="nothing but\\000text"' for name in names)}
    for path in ("/", "/play/", "/teacher/"):
        assert client.get(path, headers=headers).status_code < 500
