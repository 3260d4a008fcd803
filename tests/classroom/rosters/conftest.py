import pytest

from tests.factories.people import SchoolClassFactory
from tests.support.clients import teacher_client


@pytest.fixture
def room(db):
    return SchoolClassFactory()


@pytest.fixture
def teacher(room):
    return teacher_client(room.teachers.get())
