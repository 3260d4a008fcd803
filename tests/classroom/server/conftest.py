import pytest

from tests.classroom.server.helpers import Probe


@pytest.fixture(scope="package")
def _shared_probe(new_data_folder):
    with Probe({"STATESIDE_SWEEP_SECONDS": 0.2}, copy_of=new_data_folder) as probe:
        yield probe


@pytest.fixture
def probe(_shared_probe):
    """One server for all the tests that leave it as they found it."""
    yield _shared_probe
    _shared_probe.hang_up()


@pytest.fixture
def own_probe(new_data_folder):
    with Probe({"STATESIDE_SWEEP_SECONDS": 3600}, copy_of=new_data_folder) as probe:
        yield probe
