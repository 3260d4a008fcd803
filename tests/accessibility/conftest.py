import pytest

from tests.accessibility.site import site, stand_in_for_streams
from tests.accessibility.visitor import Visitor
from tests.support.axe import keep_ready
from tests.support.browser import LAPTOP, Pages


@pytest.fixture(scope="package")
def _shared(browser):
    pages = Pages(browser)
    page = pages(reduced_motion="reduce")
    stand_in_for_streams(page)
    keep_ready(page)
    yield page, pages.problems
    pages.close()


@pytest.fixture
def page(_shared):
    """One page for all these tests, which keeps its cache and its compiled scripts."""
    page, problems = _shared
    page.set_viewport_size(LAPTOP)
    yield page
    site().leave(page)
    page.context.clear_cookies()
    found, problems[:] = problems.copy(), []
    assert not found, "\n".join(found)


@pytest.fixture
def visitor(transactional_db, page):
    """In this order, so that the page has stopped asking before the database is emptied."""
    return Visitor(page)
