import pytest

from tests.review.samples import build_sample


@pytest.fixture
def project(tmp_path):
    return build_sample(tmp_path)
