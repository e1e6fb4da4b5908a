import shutil

import pytest

from tests.review.samples import build_sample
from thesaurus_builder import Project


@pytest.fixture(scope="session")
def built_sample(tmp_path_factory):
    return build_sample(tmp_path_factory.mktemp("sample")).folder.parent


@pytest.fixture
def project(built_sample, tmp_path):
    """As if built in `tmp_path`, with its documents and terms beside it."""
    return Project.open(shutil.copytree(built_sample, tmp_path, dirs_exist_ok=True) / "project")
