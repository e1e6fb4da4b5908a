from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus_builder.corpus import runs, sentences, shards
from thesaurus_builder.corpus.documents import Document, Paragraph

# Alike in their first 8 or 16 bytes, or but for their length.
pieces = st.sampled_from(["a", "é", "\0", "\ud800", "abcdefg", "abcdefgh", " ", " "])


@pytest.mark.parametrize("bits", [1, 20])
@given(st.lists(pieces, max_size=60).map("".join))
def test_the_numbered_runs_are_the_text_however_hashes_collide(bits, text):
    with patch.object(runs, "_MOST_BITS", bits):
        found, numbers = runs.distinct_runs(text)
    assert [found[number] for number in numbers] == text.split(" ")
    assert list(dict.fromkeys(found)) == list(dict.fromkeys(text.split(" ")))


@pytest.mark.parametrize("characters", [1, 7, 1000])
def test_a_vast_document_has_the_same_words_in_batches(characters, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", characters)
    document = Document("", (Paragraph("Net (gross) cost, net cost. The firm's cost."),))
    shard = shards.make_shard([document], "en")
    expected = "\n Net ( gross ) cost , net cost . \n The firm's cost . \n".split(" ")
    assert shard.spelled(0, len(shard.words)) == expected


@given(st.lists(st.text("ab dsU1.,'-é(?", min_size=1, max_size=60), min_size=1, max_size=4))
def test_offsets_lead_to_each_sentence_and_word(texts):
    texts = [" ".join(f"A{text}".split()) for text in texts]
    with patch.object(sentences, "MAX_SENTENCE_CHARACTERS", 9):
        shard = shards.make_shard([Document("", tuple(map(Paragraph, texts)))], "en")
    for text, numbers in zip(texts, pairwise(shard.paragraph_starts), strict=True):
        rebuilt = [" "] * len(text)
        for number in range(*numbers):
            first, following = shard.sentence_starts[number : number + 2]
            for place in range(first, following - 1):
                word = shard.spellings[shard.words[place]]
                start = shard.sentence_offsets[number] + shard.word_offsets[place]
                rebuilt[start : start + len(word)] = word
        assert "".join(rebuilt) == text
