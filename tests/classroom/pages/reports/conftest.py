import pytest

from tests.factories.people import SchoolClassFactory


@pytest.fixture
def room(db):
    return SchoolClassFactory(name='Sra. Peña 4/5 "B"')
