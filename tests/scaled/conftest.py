import pytest

from tests.scaled.parts import PostgreSQL, Redis


@pytest.fixture(scope="module")
def postgresql():
    """Not the one that holds the test database, since these tests may stop it."""
    with PostgreSQL() as started:
        yield started


@pytest.fixture(scope="module")
def redis():
    with Redis() as started:
        yield started
