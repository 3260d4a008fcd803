"""The server as a proxy sees it. Only headers name the site: every request goes to loopback."""

import re
from urllib.parse import urlsplit

import pytest

from classroom.config import environment
from classroom.config.management.commands.serve import Command
from classroom.server.errors import StartupError
from tests.classroom.server.helpers import Probe, stateside
from tests.support.http_people import PASSWORD

HOST = "cards.school.example"
SITE = f"https://{HOST}"
FORWARDED = {"Host": HOST, "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def proxied(new_data_folder):
    env = {"STATESIDE_URL": SITE, "STATESIDE_ALLOWED_HOSTS": "web.internal.example"}
    with Probe(env, copy_of=new_data_folder) as probe:
        yield probe


@pytest.mark.slow
def test_djangos_deployment_check_is_clean(tmp_path):
    result = stateside(
        "check", "--deploy", "--fail-level", "DEBUG", data_dir=tmp_path, STATESIDE_URL=SITE
    )

    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr


def test_it_listens_only_for_a_proxy_on_the_same_computer(settings, monkeypatch):
    monkeypatch.delenv("STATESIDE_HOST", raising=False)
    settings.SECURE_SSL_REDIRECT = True

    parser = Command().create_parser("stateside", "serve")

    assert parser.get_default("host") == "127.0.0.1"


@pytest.mark.parametrize("host", [HOST, "127.0.0.1:8000", "web.internal.example"])
def test_students_get_the_public_address_whatever_host_the_proxy_sends(proxied, host):
    state = proxied.http.get("/probe/state", headers=FORWARDED | {"Host": host}).json()

    assert state["address"] == SITE
    assert f"Students open:\n    {SITE}\n" in proxied.output


def test_plain_http_goes_to_https_except_for_the_health_check(proxied):
    reply = proxied.http.get("/teacher/")

    assert (reply.status_code, reply.headers["location"]) == (301, f"{SITE}/teacher/")
    assert proxied.http.get("/healthz").status_code == 200


def test_another_host_is_refused(proxied):
    reply = proxied.http.get("/", headers=FORWARDED | {"Host": "other.example"})

    assert reply.status_code == 400


def test_a_teacher_signs_up_through_the_proxy_and_gets_secure_cookies(proxied):
    assert proxied.welcome_url.startswith(f"{SITE}/welcome/")
    path = urlsplit(proxied.welcome_url).path
    page = proxied.http.get(path, headers=FORWARDED)
    form = {
        "csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1],
        "username": "r",
        "name": "Ms. R",
        "time_zone": "UTC",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }
    headers = FORWARDED | {"Cookie": f"stateside_csrf={page.cookies['stateside_csrf']}"}

    foreign = proxied.http.post(path, data=form, headers=headers | {"Origin": f"http://{HOST}"})
    reply = proxied.http.post(path, data=form, headers=headers | {"Origin": SITE})

    assert (foreign.status_code, reply.status_code) == (403, 302)
    assert {cookie.name: cookie.secure for cookie in reply.cookies.jar} == {
        "stateside_browser": True,
        "stateside_csrf": True,
        "stateside_session": True,
    }
    assert reply.headers["strict-transport-security"].startswith("max-age=31536000")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (" HTTPS://Cards.School.Example:443/ ", SITE),
        (f"{SITE}:8443", f"{SITE}:8443"),
        ("http://room12:80", "http://room12"),
        ("http://[fd00::5]:8000", "http://[fd00::5]:8000"),
        ("", ""),
    ],
)
def test_an_address_is_spelled_as_a_browser_would(monkeypatch, given, expected):
    monkeypatch.setenv("STATESIDE_URL", given)

    assert environment.origin("STATESIDE_URL") == expected


@pytest.mark.parametrize(
    "given", [f"{SITE}/games", f"{SITE}:0", f"{SITE}:70000", "https://", "ftp://a", "https://a@b"]
)
def test_what_is_not_an_address(monkeypatch, given):
    monkeypatch.setenv("STATESIDE_URL", given)

    with pytest.raises(StartupError, match="no path"):
        environment.origin("STATESIDE_URL")
