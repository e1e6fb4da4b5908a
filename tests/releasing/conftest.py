import pytest

from tests.releasing.samples import drafted, editor_at


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    return drafted(tmp_path_factory.mktemp("template"))


@pytest.fixture
def editor(template, tmp_path):
    return editor_at(template, tmp_path)
