import pytest

from tests.ranking.samples import build_subjects, review_of_copy


@pytest.fixture(scope="session")
def subjects(tmp_path_factory):
    return build_subjects(tmp_path_factory.mktemp("subjects"))


@pytest.fixture
def review(subjects, tmp_path):
    return review_of_copy(subjects, tmp_path)


@pytest.fixture
def demo_review(sample_draft, tmp_path):
    """With the model, an outline and undrafted candidates."""
    return review_of_copy(sample_draft, tmp_path)
