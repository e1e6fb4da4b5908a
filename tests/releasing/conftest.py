import pytest

from tests.releasing.samples import desk_at, drafted


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    return drafted(tmp_path_factory.mktemp("template"))


@pytest.fixture
def desk(template, tmp_path):
    return desk_at(template, tmp_path)
