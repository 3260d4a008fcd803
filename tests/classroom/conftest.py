import pytest

from tests.factories.people import SchoolClassFactory
from tests.support.clients import teacher_client


@pytest.fixture
def room(db):
    return SchoolClassFactory()


@pytest.fixture
def teacher(room):
    """A client, signed in as the room's teacher."""
    return teacher_client(room.teachers.get())
