import pytest

from classroom.learning.sets.selectors import built_in_set
from classroom.learning.sets.services import start_studying
from tests.classroom.activities.learn.laptop import Laptop
from tests.factories.people import EnrollmentFactory


@pytest.fixture
def child(room):
    start_studying(room, built_in_set("northeast"))
    return EnrollmentFactory(school_class=room)


@pytest.fixture
def laptop(child):
    return Laptop(child)
