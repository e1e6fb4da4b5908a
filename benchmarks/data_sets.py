"""Where the benchmark data are, and the judge that scores a draft against them."""

import importlib.util
import json
import sys
from functools import cache
from pathlib import Path

from thesaurus_builder.corpus.reading import read_corpus
from thesaurus_builder.models.fitted import SHIPPED

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"
WORK = Path(__file__).with_name("work")

REFERENCES = {
    "stw": DATA / "references" / "stw.ttl.gz",
    "uat": DATA / "references" / "uat.rdf.gz",
    "mesh": DATA / "references" / "mesh.ttl.gz",
    "nasa": DATA / "references" / "nasa.ttl.gz",
    "eurovoc": DATA / "thesauri" / "eurovoc.ttl.gz",
    "plos": DATA / "thesauri" / "plos.ttl.gz",
}
"""The thesauri that drafts are scored against."""
FOLDS = {
    "accounting": "stw",
    "economics": "stw",
    "astronomy": "uat",
    "aeronautics": "nasa",
    "anatomy": "mesh",
    "politics": "eurovoc",
    "health": "plos",
    "law-de": "stw",
}
"""Each data set's reference, which the weights that draft it are fitted without."""
FITTING_TEXTS = ("economics", "astronomy", "anatomy")
"""The texts with a glossary whose licences allow shipped weights to be fitted on them."""


@cache
def judge():
    spec = importlib.util.spec_from_file_location("judge", SHARED / "tools" / "judge.py")
    sys.modules["judge"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@cache
def reference(name, language="en"):
    """One of `REFERENCES`, or any other of the thesauri to fit on."""
    path = REFERENCES.get(name, DATA / "thesauri" / f"{name}.ttl.gz")
    return judge().read_reference(path, language)


def concepts_of(source, labels):
    """A reference's concept for each label, as the judge finds it; empty if there is none."""
    exact = {label.lower(): concept for concept, label in source.preferred.items()}
    loose = source.concepts_by_label()
    return [exact.get(label.lower()) or loose.get(judge().key(label), "") for label in labels]


def language_of(data_set):
    return json.loads((DATA / data_set / "about.json").read_text(encoding="utf-8"))["language"]


def listed(data_set, name):
    return (DATA / data_set / name).read_text(encoding="utf-8").splitlines()


def weights_folder(without):
    """The weights fitted without a reference; with all of them, those that ship."""
    return WORK / "weights" / f"without-{without}" if without else SHIPPED


@cache
def documents(data_set):
    return read_corpus(
        [DATA / data_set / "corpus"], language_of(data_set), deduplicate=False
    ).documents
