import pytest
from django.contrib.sessions.models import Session

from tests.classroom.server.helpers import eventually


def test_the_welcome_page_loads_cleanly_beside_the_orm(server, new_page, db):
    page = new_page()

    page.goto(server.welcome_url)

    assert page.evaluate("typeof htmx") == "object"
    assert Session.objects.count() == 0


@pytest.mark.parametrize(
    ("mischief", "problem"),
    [
        ("setTimeout(() => { throw new Error('oops') })", "JS error"),
        ("document.body.setAttribute('style', 'color: red')", "CSP violation"),
        ("location = 'http://elsewhere.invalid/'", "another host"),
    ],
)
def test_the_fixture_notices_what_pages_may_not_do(probe, new_page, mischief, problem):
    page = new_page()
    page.route("http://elsewhere.invalid/", lambda route: route.fulfill(body="A stand-in"))
    page.goto(probe.welcome_url)

    page.evaluate(f"() => {{ {mischief} }}")

    eventually(lambda: page.wait_for_timeout(10) or new_page.problems)
    assert problem in new_page.problems[0]
    new_page.problems.clear()
