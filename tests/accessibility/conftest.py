import pytest

from tests.accessibility.visitor import Visitor
from tests.support.server import HOST


@pytest.fixture
def visitor(new_page, live_server, transactional_db):
    page = new_page(reduced_motion="reduce")
    yield Visitor(page, f"http://{HOST}:{live_server.thread.port}")
    # No request may still be writing when the database is emptied.
    page.goto("about:blank")
