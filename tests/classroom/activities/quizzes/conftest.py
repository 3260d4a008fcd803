import pytest

from tests.factories.people import EnrollmentFactory


@pytest.fixture
def enroll(room):
    return lambda name: EnrollmentFactory(
        school_class=room, student__first_name=name, display_name=name
    )


@pytest.fixture
def ava(enroll):
    return enroll("Ava")
