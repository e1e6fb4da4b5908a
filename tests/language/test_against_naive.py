"""What is found in a shard by shortcuts, against searching all of its text."""

import re
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from thesaurus_builder.arrays import leftmost
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.sentences import WORD
from thesaurus_builder.corpus.shards import make_shard
from thesaurus_builder.corpus.spellings import Spellings, spelling_counts
from thesaurus_builder.language import cues, language_for, tagging
from thesaurus_builder.language.addresses import outside_prose
from thesaurus_builder.language.folding import Folding, hashes_of
from thesaurus_builder.language.tagging import spelling_hashes, tagged
from thesaurus_builder.terms.usage import measure_usage
from thesaurus_builder.workers import ALONE

WORDINGS = {
    "en": """is|are|is a|is an|is the|the|term|the term|called|is also called|also|more|or|and|a
    |which|that|means|thatch|refers to|known as|such as|e.g.|includes|can be|loosely|defined as
    |This|Its|one of|very|aka|a.k.a.|is-a|them""",
    "de": """im|nach|engeren|Sinn|ist|ist die|eine|bezeichnet|man als|so genannte|auch|auch als|oder
    |und|sowie|wie|zum Beispiel|z. B.|z.B.|kurz|Dieser|wird|definiert als|der""",
    "fr": """est|est l'|une|le|l'|terme|aussi|appelées|dit|on appelle|ou|et|telles que|comme|Cette
    |désigne|est définie comme|les|correspond à""",
    "nl": "is|een|of",
}
MARKS = [",", "(", ")", "( GDP )", "—", ":", "?", ".", "“", "”", '"', "cash", "Éclair"]


def texts_of(pieces):
    paragraphs = st.lists(st.sampled_from(pieces), min_size=1, max_size=40).map(" ".join)
    return st.lists(paragraphs, min_size=1, max_size=4)


def shard_of(texts, language="en"):
    return make_shard([Document("", tuple(map(Paragraph, texts)))], language)


def words_in(shard):
    return shard.spelled(0, len(shard.words))


@pytest.mark.parametrize("code", WORDINGS)
@given(data=st.data())
def test_cues_are_those_that_a_search_of_the_whole_text_finds(code, data):
    wordings = [one.strip() for one in WORDINGS[code].split("|")]
    shard = shard_of(data.draw(texts_of(wordings + MARKS)), code)
    text, language = " ".join(words_in(shard)), language_for(code)
    found = cues.find_cues(shard, language)
    for cue, pattern in cues._patterns(language).items():
        matches = re.finditer(f' (?:[“”"] )?(?:{pattern})(?= )( [“"](?= ))?', text)
        expected = [tuple(text.count(" ", 0, at + 1) for at in one.span()) for one in matches]
        assert list(zip(*found.spans(cue), strict=True)) == expected


@settings(max_examples=150)
@given(texts_of([".", ".", "/", "\\", "@", "#", "{", "}", "org", "a.org", "desk", "x", "!"]))
@example(["no marks"])
def test_words_outside_prose_are_those_of_the_rules_taken_word_by_word(texts):
    shard = shard_of(texts)
    expected = [False]
    for start, end in pairwise(shard.sentence_starts):
        expected += [*outside(shard.spelled(start, end - 1)), False]
    assert outside_prose(shard).tolist() == expected


def outside(words):
    runs = []
    for n, word in enumerate(words):
        joined = n and not {word, words[n - 1]}.isdisjoint("./\\@")
        runs.append(runs[-1] if joined else [])
        runs[-1].append(word)
    braced = False
    for n, (word, run) in enumerate(zip(words, runs, strict=True)):
        braced = word == "{" or (braced and word != "}")
        yield (
            braced
            or word in "}#@"
            or words[:n][-1:] in (["#"], ["@"])
            or words[n + 1 : n + 3] == ["@", "a.org"]
            or (".", "org") in pairwise(run)
            or run.count("/") + run.count("\\") > 1
        )


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 6))).map(sorted))
def test_leftmost_ranges_are_those_that_a_walk_from_the_left_keeps(ranges):
    expected, free_from = [], 0
    for start, length in ranges:
        expected.append(start >= free_from)
        if expected[-1]:
            free_from = start + length
    starts, lengths = np.array(ranges, int).reshape(-1, 2).T
    assert leftmost(starts, starts + lengths).tolist() == expected


@given(st.lists(texts_of(["labour", "labor", "Labour", "law", "laws"]), min_size=1, max_size=3))
def test_spellings_are_counted_over_all_shards(corpus):
    shards = list(map(shard_of, corpus))
    spellings = Spellings(shards, spelling_counts(shards))
    texts = [text.split() for texts in corpus for text in texts]
    counts = Counter(word for words in texts for word in words)
    counts.update(" ".join(pair) for words in texts for pair in pairwise(words))
    for phrase in ("labour", "laws", "labour law", "law law", "labour pains", "pains"):
        assert spellings.uses(phrase) == counts[phrase]
    assert set(spellings.opening_like("laborer")) == {"labour", "labor"} & counts.keys()


FORMS = "GAAP gaap GAAPs IT it US R&D A/P & non-GAAP GAAP's GAAP’s x-&-y data Data-set ΟΔΟΣ's mice"
FORMS += " Mice DATAs SETs sets US-SET A-US's"


@given(
    st.dictionaries(st.sampled_from(FORMS.split()), st.sampled_from(["net cash", "flows"])),
    st.dictionaries(st.sampled_from(["data", "mice", "οδος", "set"]), st.just("datum")),
)
def test_a_shards_own_hashes_give_those_of_folding_each_spelling(abbreviations, inflections):
    english = language_for("en")
    shard = tagged(shard_of([FORMS]), english)
    folding = Folding(english, abbreviations, inflections)
    found, keys = spelling_hashes(shard, folding), list(map(folding.word_key, shard.spellings))
    assert found.values.tolist() == hashes_of(keys).tolist()
    assert found.lengths.tolist() == list(map(len, keys))


@settings(max_examples=300)
@given(st.text("aU1.,;)'-é ", max_size=14) | st.sampled_from(["a.org", "U.S. b", "l'a", "qu'"]))
def test_the_shortcut_for_plain_words_changes_no_word(text):
    shortcut, _, others = WORD.pattern.partition("|$)|")
    assert shortcut.startswith("[A-Za-z]") and WORD.findall(text) == re.findall(others, text)


@given(st.lists(texts_of([*FORMS.split(), "cash", "."]), min_size=1, max_size=3))
def test_words_are_counted_as_they_are_folded(corpus):
    shards = list(map(shard_of, corpus))
    folding = Folding(language_for("en"), {"GAAP": "net cash"}, {"data": "datum"})
    counts = measure_usage(shards, hashes_of([("cash",)]), folding, ALONE).words
    whole = words_in(shard_of([text for texts in corpus for text in texts]))
    expected = Counter(word for spelling in whole for word in folding.word_key(spelling))
    words = ["cash", "net", "datum", "non", "mouse", "absent"]
    assert counts.of(words) == [expected[word] for word in words]
    assert counts.total() == expected.total()


@pytest.mark.parametrize("code", ["en", "de", "fr"])
@given(st.text("NNLAJGEXRSKPTDCQ", max_size=12))
def test_no_run_of_classes_is_given_up_before_it_fits(code, letters):
    pattern = language_for(code).phrase_pattern
    verdict = tagging._verdicts(pattern)
    for start, end in combinations(range(len(letters) + 1), 2):
        run = letters[start:end]
        assert (verdict(run) == tagging._FITS) == bool(pattern.fullmatch(run))
        if pattern.fullmatch(run):
            assert tagging._NEVER_FITS not in [verdict(run[:n]) for n in range(1, len(run))]
