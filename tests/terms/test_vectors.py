import shutil

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from tests.support import run
from thesaurus_builder import ThesaurusBuilderError
from thesaurus_builder.models.encoder import MODEL, open_encoder
from thesaurus_builder.workflows.demo import sample_folder

TERMS = ["profit", "earnings", "femur", "cost of goods sold"]


def test_a_vector_shows_meaning_and_does_not_depend_on_its_batch():
    together = open_encoder().vectors(TERMS)
    assert together[0] @ together[1] > together[0] @ together[2] + 0.3
    assert np.array_equal(open_encoder().vectors(TERMS[:1]), together[:1])


def test_the_model_is_read_from_a_folder_and_vectors_from_the_cache(tmp_path):
    with pytest.raises(ThesaurusBuilderError, match="has no model"):
        open_encoder(tmp_path)
    for name in ("onnx/model.onnx", "tokenizer.json"):
        shutil.copy(hf_hub_download(MODEL, name), tmp_path)
    vectors = open_encoder(tmp_path, tmp_path).vectors(TERMS)
    assert np.array_equal(vectors, open_encoder().vectors(TERMS))

    (tmp_path / "tokenizer.json").write_text("damaged")
    assert np.array_equal(open_encoder(tmp_path, tmp_path).vectors(TERMS), vectors)
    with pytest.raises(ThesaurusBuilderError, match="not a whole copy"):
        open_encoder(tmp_path, tmp_path).vectors(["a new term"])


def test_offline_the_build_works_and_says_what_it_lacks(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub")}
    result = run("build", sample_folder() / "documents", "--project", tmp_path / "p", **offline)
    assert result.returncode == 0 and "Drafted" in result.stdout
    assert "could not be downloaded" in result.stderr and "without term vectors" in result.stderr
