"""Quotations are cut at stored offsets, so they stay right when the splitting of text changes."""

import re
import shutil
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ROOT
from thesaurus_builder import Project
from thesaurus_builder.corpus import sentences, shards
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.stream import term_stream
from thesaurus_builder.index.vocabulary import Term, Vocabulary

TERMS = ["bilge pump", "café", "hull"]
TEXT = (
    "Dr. Ames (the owner) checks, as ever, the bilge pumps; the hull is dry. A café sells one.\n"
    "It's a well-known 𝛑-shaped hull: no bilge pump fits it. See No. 5, e.g. the café."
)
WORDS = [*TERMS, "(hull),", "“café”", "U.S.", "e.g.", "It", "ends.", "𝛑", "l'eau", "x" * 40, "1.5"]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=20).map(" ".join)
corpora = st.lists(st.lists(texts, min_size=1, max_size=3), min_size=1, max_size=4)


def marked(concordance):
    """Each sentence, with what spells its terms."""
    found = []
    for number in range(concordance.stream.paragraph_starts[-1]):
        text = concordance.sentence(number).text
        found.append((text, [text[m.start : m.end] for m in concordance.mentions(number)]))
    return found


def searched(texts):
    return [(text, re.findall("bilge pumps?|café|hull", text)) for text in texts]


@given(corpora, st.sampled_from([5, 60, 10**6]))
def test_sentences_and_mentions_are_those_that_a_search_finds(corpus, shard_size):
    documents = [Document("a", tuple(map(Paragraph, own))) for own in corpus]
    vocabulary = Vocabulary("en", tuple(map(Term, TERMS)), len(TERMS))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shards, "SHARD_CHARACTERS", shard_size)
        stream = term_stream(shards.make_shards(documents, "en"), vocabulary)
    split = [s for own in corpus for text in own for s in sentences.split_sentences(text, "en")]
    assert marked(Concordance(vocabulary, stream, documents)) == searched(split)


def test_offsets_hold_in_a_very_long_paragraph_without_full_stops():
    documents = [Document("a", (Paragraph("the hull and " * 9000 + "a café"),))]
    vocabulary = Vocabulary("en", tuple(map(Term, TERMS)), len(TERMS))
    stream = term_stream(shards.make_shards(documents, "en"), vocabulary)
    split = sentences.split_sentences(documents[0].paragraphs[0].text, "en")
    assert marked(Concordance(vocabulary, stream, documents)) == searched(split)


def change_the_splitter(monkeypatch):
    """Sentences also end at semicolons and colons, and a hyphen or apostrophe divides words."""
    split = partial(re.split, "(?<=[;:]) ")
    monkeypatch.setattr(
        shards,
        "split_sentences",
        lambda *text: [part for one in sentences.split_sentences(*text) for part in split(one)],
    )
    monkeypatch.setattr(shards, "WORD", re.compile(r"\w+|[^ ]"))


@pytest.mark.parametrize("cache_deleted", [False, True])
def test_quotations_outlive_a_change_of_the_splitter(draft, monkeypatch, cache_deleted):
    project = draft(TEXT, terms=TERMS)
    before = marked(project.concordance)
    assert before[0][1] == ["bilge pumps", "hull"]
    change_the_splitter(monkeypatch)
    if cache_deleted:
        shutil.rmtree(project.folder / "cache")
    after = marked(Project.open(project.folder).concordance)
    assert len(after) == (6 if cache_deleted else 4)
    assert after == searched(text for text, _ in after)
    assert " ".join(text for text, _ in after) == " ".join(text for text, _ in before)


def test_a_stream_that_the_last_release_kept_is_made_again(tmp_path, monkeypatch):
    """It had no offsets."""
    shutil.unpack_archive(ROOT / "tests/store/stores/version-2.zip", tmp_path)
    project = Project.open(tmp_path)
    names = "terms", "sentences", "starts", "ends", "paragraph_starts", "document_starts"
    old = {name: getattr(project.stream, name) for name in names}
    np.savez(tmp_path / "cache/stream.npz", build=project.build_id, **old)
    change_the_splitter(monkeypatch)
    concordance = Project.open(tmp_path).concordance
    cash = project.vocabulary.labels.index("cash")
    spelled = [
        concordance.sentence(number).text[mention.start : mention.end].lower()
        for number in concordance.sentences_with(cash)
        for mention in concordance.mentions(number)
        if mention.term == cash
    ]
    assert spelled == ["cash"] * project.vocabulary.terms[cash].frequency != []
