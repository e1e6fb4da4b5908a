"""What a review reads of a build's pairs and vectors."""

import shutil

import numpy as np
import pytest

from thesaurus_builder import Project


@pytest.fixture
def copy(sample_draft, tmp_path):
    return shutil.copytree(sample_draft.folder, tmp_path / "copy")


def test_a_pair_has_its_probabilities_and_features(sample_draft):
    rank, scores = sample_draft.vocabulary.labels.index, sample_draft.term_scores
    up = scores.pair(rank("intangible asset"), rank("asset"))
    down = scores.pair(rank("asset"), rank("intangible asset"))
    assert up.broader > 0.3 > 0.05 > down.broader
    assert (up.features["head"], down.features["head"]) == (1, 0)
    assert scores.pair(rank("asset"), rank("asset")) is None
    assert np.allclose(np.linalg.norm(scores.vectors, axis=1), 1, atol=0.01)


@pytest.mark.parametrize("harm", ["deleted", "damaged"])
def test_the_scores_are_the_same_without_the_cache(sample_draft, copy, harm):
    if harm == "deleted":
        shutil.rmtree(copy / "cache")
    else:
        (copy / "cache" / "term-scores.npz").write_bytes(b"PK")
    np.testing.assert_equal(
        Project.open(copy).term_scores.arrays(), sample_draft.term_scores.arrays()
    )
    assert (copy / "cache" / "term-scores.npz").stat().st_size > 1000


def test_scores_made_without_the_builds_model_are_not_kept(copy, monkeypatch):
    shutil.rmtree(copy / "cache")
    with monkeypatch.context() as patch:
        patch.setattr("thesaurus_builder.project.scores.is_downloaded", lambda model: False)
        assert Project.open(copy).term_scores.vectors is None
    assert Project.open(copy).term_scores.vectors is not None
