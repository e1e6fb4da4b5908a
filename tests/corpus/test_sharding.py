"""Shards that reuse the last build's are just those that would be made from the text."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.samples import PROSE, write
from thesaurus_builder.arrays import Tally, find
from thesaurus_builder.cache.entries import Cache
from thesaurus_builder.corpus import contents, shards, spool
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.file_types.catalogue import READERS
from thesaurus_builder.corpus.reading import read_corpus
from thesaurus_builder.corpus.sharding import Sharder
from thesaurus_builder.corpus.splicing import spliced
from thesaurus_builder.language.tagging import make_tagged_shard
from thesaurus_builder.workers import ALONE

WORDS = "The a cash flows is called ( VAT ) , . or and of such as running “ ” 12 this".split()
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join)
paragraphs = st.lists(st.builds(Paragraph, sentences, st.booleans()), min_size=1, max_size=3)
documents = st.lists(paragraphs.map(lambda some: Document("", tuple(some))), min_size=1, max_size=4)
make = partial(make_tagged_shard, language="en")


def plain(shard):
    return {name: list(values) for name, values in vars(shard).items()}


@given(documents, documents, st.lists(st.integers(0, 99), min_size=1, max_size=8))
def test_a_spliced_shard_is_that_of_its_documents(first, second, choices):
    every = first + second
    chosen = [choice % len(every) for choice in choices]
    expected = make([every[number] for number in chosen])
    assert plain(spliced([make(first), make(second)], chosen)) == plain(expected)


@pytest.fixture
def shard_up(tmp_path, monkeypatch):
    """Gives the names of the files that had to be read, and of those that had to be split."""
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 1000)
    monkeypatch.setattr(contents, "WORTH_KEEPING", 0)
    monkeypatch.setattr(spool, "IN_MEMORY_BYTES", 100)
    reader = READERS[".txt"]

    def shard_up():
        read, split = [], []
        monkeypatch.setitem(READERS, ".txt", lambda s, x: read.append(s.name) or reader(s, x))
        reading = read_corpus([tmp_path / "corpus"], cache=tmp_path / "cache/documents")

        def watched(some):
            split.extend(document.id for document in some)
            return make(some)

        found = list(Sharder(watched, Cache(tmp_path / "cache/shards")).shards(reading, ALONE))
        monkeypatch.setitem(READERS, ".txt", reader)
        fresh = list(read_corpus([tmp_path / "corpus"]).documents)
        ranges = shards.shard_ranges(sum(len(p.text) for p in d.paragraphs) for d in fresh)
        assert list(reading.documents) == fresh
        assert list(map(plain, found)) == [plain(make(fresh[r.start : r.stop])) for r in ranges]
        assert len(list((tmp_path / "cache/shards").iterdir())) == len(found) + 1 > 3
        return read, split

    write(tmp_path / "corpus", {f"{n}0.txt": f"{PROSE[n % 2]} Part {n}." for n in range(1, 25)})
    assert [len(names) for names in shard_up()] == [24, 24]
    return shard_up


def test_only_what_is_new_or_changed_is_read_and_split_again(tmp_path, shard_up):
    assert shard_up() == ([], [])
    write(tmp_path / "corpus", {"15.txt": PROSE[0] + " New.", "200.txt": PROSE[1] + " Changed."})
    (tmp_path / "corpus/90.txt").unlink()
    assert shard_up() == (["15.txt", "200.txt"], ["15.txt", "200.txt"])
    (tmp_path / "corpus/10.txt").rename(tmp_path / "corpus/999.txt")
    assert shard_up() == (["999.txt"], [])


def test_damaged_files_of_the_cache_are_replaced(tmp_path, shard_up):
    for path in (tmp_path / "cache").rglob("*.npz"):
        data = bytearray(path.read_bytes())
        data[-3000::50] = bytes(len(data[-3000::50]))
        path.write_bytes(data)
    assert [len(names) for names in shard_up()] == [24, 24]
    assert shard_up() == ([], [])


def test_what_other_code_kept_is_not_used(monkeypatch, shard_up):
    monkeypatch.setattr("thesaurus_builder.cache.fingerprints.code_version", lambda: "next")
    assert [len(names) for names in shard_up()] == [24, 24]


hashes = st.lists(st.integers(0, 2**64 - 1) | st.integers(0, 5), max_size=30)


@given(hashes, hashes)
def test_finding_and_tallying_hashes_agree_with_lists(known, others):
    known, wanted = sorted(known), others + known
    found = find(np.array(known, np.uint64), np.array(wanted, np.uint64))
    assert found.tolist() == [known.index(one) if one in known else -1 for one in wanted]
    tally = Tally()
    for some in (known, others):
        tally.add(np.array(some, np.uint64), np.ones(len(some), int))
    keys, counts = (values.tolist() for values in tally.totals())
    assert (keys, counts) == (sorted(set(wanted)), list(map(wanted.count, keys)))
