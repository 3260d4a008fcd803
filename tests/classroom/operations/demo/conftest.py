import pytest

from classroom.operations.demo import services
from classroom.operations.demo.simulation import term


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(services, "PAUSE_SECONDS", 0)


@pytest.fixture
def pretest_only(monkeypatch):
    """A term that is quick to make, for tests of what happens around it."""
    monkeypatch.setattr(term, "PLAN", term.PLAN[:1])


@pytest.fixture
def one_lesson(monkeypatch):
    """The Southwest, which is the smallest region."""
    monkeypatch.setattr(term, "PLAN", term.PLAN[6:7])
