import pytest

from tests.factories.people import EnrollmentFactory, SchoolClassFactory
from tests.support.clients import teacher_client


@pytest.fixture
def room(db):
    return SchoolClassFactory()


@pytest.fixture
def teacher(room):
    return teacher_client(room.teachers.get())


@pytest.fixture
def enroll(room):
    return lambda name: EnrollmentFactory(
        school_class=room, student__first_name=name, display_name=name
    )


@pytest.fixture
def ava(enroll):
    return enroll("Ava")
