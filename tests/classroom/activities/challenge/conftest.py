import pytest

from classroom.learning.sets.selectors import built_in_set
from classroom.learning.sets.services import start_studying
from tests.classroom.activities.challenge.player import Player
from tests.factories.people import EnrollmentFactory


@pytest.fixture
def player(db):
    child = EnrollmentFactory()
    start_studying(child.school_class, built_in_set("southwest"))
    return Player(child)
