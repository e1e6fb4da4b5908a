import pytest

from tests.extending.samples import extend
from tests.releasing.samples import editor_at


@pytest.fixture(scope="session")
def extended(tmp_path_factory):
    return extend(tmp_path_factory.mktemp("extended")).folder


@pytest.fixture
def editor(extended, tmp_path):
    return editor_at(extended, tmp_path)
