import pytest

from tests.factories.people import SchoolClassFactory
from tests.support.clients import teacher_client


@pytest.fixture
def room(db):
    return SchoolClassFactory(name='Sra. Peña 4/5 "B"')


@pytest.fixture
def teacher(room):
    return teacher_client(room.teachers.get())
