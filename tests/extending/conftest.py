import pytest

from tests.extending.samples import extend
from tests.releasing.samples import desk_at


@pytest.fixture(scope="session")
def extended(tmp_path_factory):
    return extend(tmp_path_factory.mktemp("extended")).folder


@pytest.fixture
def desk(extended, tmp_path):
    return desk_at(extended, tmp_path)
