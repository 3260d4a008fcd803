import pytest

from tests.factories.people import SchoolClassFactory


@pytest.fixture
def school_class(db):
    return SchoolClassFactory()


@pytest.fixture
def teacher(school_class):
    return school_class.teachers.get()
