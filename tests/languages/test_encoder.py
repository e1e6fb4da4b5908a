import json
from pathlib import Path

import numpy as np
import pytest

from thesaurus_builder import ThesaurusBuilderError
from thesaurus_builder.models.download import ENGLISH, MULTILINGUAL, model_files
from thesaurus_builder.models.encoder import MultilingualEncoder, open_encoder
from thesaurus_builder.progress import SILENT

# Every eighth number, by benchmarks/peers/transformers_vectors.py.
EXPECTED = json.loads(Path(__file__).with_name("transformers-vectors.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def encoder():
    return open_encoder(language="de-AT")


def test_the_vectors_are_those_of_transformers(encoder):
    ours = encoder.own_vectors(list(EXPECTED))[:, ::8]
    assert np.abs(ours - list(EXPECTED.values())).max() < 5e-4


def test_a_vector_does_not_depend_on_its_batch(encoder):
    texts = [f"{word} {n}" for word in ("Steuer", "impôt") for n in range(20)]
    together = encoder.own_vectors(texts)
    encoder._known.clear()
    assert np.array_equal([encoder.own_vectors([text])[0] for text in texts[::7]], together[::7])


def test_projected_vectors_stand_near_the_english_translations(encoder):
    english = open_encoder().vectors(["horse", "disease", "river", "tax", "music"])
    for words in ("Pferd Krankheit Fluss Steuern Musik", "cheval maladie rivière impôt musique"):
        assert (encoder.vectors(words.split()) @ english.T).argmax(1).tolist() == [0, 1, 2, 3, 4]


def test_one_folder_holds_both_models(tmp_path):
    for model in (ENGLISH, MULTILINGUAL):
        (own := tmp_path / model.name.partition("/")[2]).mkdir()
        for name, path in zip(model.checksums, model_files(None, SILENT, model), strict=True):
            (own / Path(name).name).symlink_to(path)
    assert isinstance(open_encoder(tmp_path, language="fr"), MultilingualEncoder)
    assert not isinstance(open_encoder(tmp_path, language="en-GB"), MultilingualEncoder)
    with pytest.raises(ThesaurusBuilderError, match=r"has no model\.safetensors"):
        open_encoder(tmp_path / "all-MiniLM-L6-v2", language="fr")
