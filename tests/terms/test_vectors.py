import shutil

import numpy as np
import pytest

from thesaurus_builder import Progress, ThesaurusBuilderError
from thesaurus_builder.models.download import model_files
from thesaurus_builder.models.encoder import open_encoder

TERMS = ["profit", "earnings", "femur", "cost of goods sold"]


def test_a_vector_shows_meaning_and_does_not_depend_on_its_batch():
    together = open_encoder().vectors(TERMS)
    assert together[0] @ together[1] > together[0] @ together[2] + 0.3
    assert np.array_equal(open_encoder().vectors(TERMS[:1]), together[:1])


def test_prefetching_changes_no_vector_and_caches_only_what_is_asked_for(tmp_path):
    texts = [f"{term} {number}" for term in TERMS for number in range(40)]
    encoder = open_encoder(cache=tmp_path)
    encoder.prefetch([*map(str.upper, texts[20:]), "never asked for"])
    plain = open_encoder().vectors(texts)
    assert np.array_equal(encoder.vectors(texts[::2]), plain[::2])
    assert np.array_equal(encoder.vectors(texts), plain)
    with np.load(next(tmp_path.glob("vectors-*"))) as stored:
        assert sorted(stored["texts"].tobytes().decode().split("\n")) == sorted(texts)


def test_the_model_is_read_from_a_folder_and_vectors_from_the_cache(tmp_path, monkeypatch):
    with pytest.raises(ThesaurusBuilderError, match="has no model"):
        open_encoder(tmp_path)
    model, tokenizer = model_files(None, Progress())
    shutil.copy(model, tmp_path)
    (tmp_path / tokenizer.name).write_bytes(tokenizer.read_bytes().replace(b"\n", b"\r\n"))
    vectors = open_encoder(tmp_path, tmp_path).vectors(TERMS)
    assert np.array_equal(vectors, open_encoder().vectors(TERMS))

    monkeypatch.setattr("onnxruntime.InferenceSession", None)
    assert np.array_equal(open_encoder(tmp_path, tmp_path).vectors(TERMS), vectors)


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json"])
def test_a_model_that_differs_in_one_byte_is_refused(tmp_path, name):
    for path in model_files(None, Progress()):
        shutil.copy(path, tmp_path)
    with (tmp_path / name).open("r+b") as file:
        file.seek(500_000)
        file.write(b"~")
    with pytest.raises(ThesaurusBuilderError, match=f"{name}.*checksum differs"):
        open_encoder(tmp_path)
