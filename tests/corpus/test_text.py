import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.samples import EXPECTED, HEADING, PROSE, outline, paragraphs, texts
from tests.support import ROOT
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.file_types.text import text_paragraphs
from thesaurus_builder.corpus.sentences import MAX_SENTENCE_CHARACTERS, WORD, split_sentences
from thesaurus_builder.corpus.shards import make_shard

BLOCKS = [HEADING, *PROSE]
WRAPPED = [textwrap.fill(block, 72) for block in BLOCKS]
LAYOUTS = {
    "blank lines": "\n\n".join(BLOCKS),
    "a paragraph on each line": "\n".join(BLOCKS),
    "wrapped": "\n\n".join(WRAPPED),
    "wrapped without blank lines": "\n".join(WRAPPED),
    "indented": "\n".join(textwrap.fill(b, 72, initial_indent="    ") for b in BLOCKS),
    "heading on top of its text": WRAPPED[0] + "\n" + "\n\n".join(WRAPPED[1:]),
    "underlined heading": "\n\n".join([f"{HEADING}\n======", *WRAPPED[1:]]),
    "stray spaces": "\n \n" + "\n \t\n\n".join(WRAPPED).replace("\n", " \n").replace("e ", "e\xa0"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_paragraphs(tmp_path, layout):
    assert outline(tmp_path, "a.txt", LAYOUTS[layout]) == EXPECTED


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "form"),
    [("utf-8", "NFD"), ("utf-8-sig", "NFC"), ("utf-16", "NFD"), ("cp1252", "NFC")],
)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", LAYOUTS["wrapped"]),
        ("a.md", "# " + LAYOUTS["wrapped"]),
        (
            "a.html",
            f'<meta charset="utf-8"><h1>{"</h1><p>".join(WRAPPED[:2])}<p>' + "<p>".join(PROSE[1:]),
        ),
        (
            "a.xml",
            f'<?xml version="1.0" encoding="UTF-8"?>\n<a><p>{"</p><p>".join(WRAPPED)}</p></a>',
        ),
        ("a.csv", f'id,text\n1,"{LAYOUTS["wrapped"]}"\n'),
        ("a.jsonl", '\n{"text": "' + "\\r\\n".join(BLOCKS) + '"}\n\n'),
    ],
    ids=lambda value: value[:7],
)
def test_encoding_and_line_ends_make_no_difference(tmp_path, name, text, encoding, form, line_end):
    data = unicodedata.normalize(form, text).replace("\n", line_end).encode(encoding)
    assert outline(tmp_path, name, data) == EXPECTED


@pytest.mark.parametrize("width", [50, 72, 100])
def test_the_sample_survives_wrapping(width):
    for path in (ROOT / "vocabularies/accounting/documents").glob("*.txt"):
        blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
        wrapped = "\n\n".join(textwrap.fill(b, width, break_on_hyphens=False) for b in blocks)
        assert [p.text for p in text_paragraphs(wrapped, "en")] == blocks


@pytest.mark.parametrize(
    ("broken", "whole", "language"),
    [
        ("its depre-\nciation", "its depreciation", "en"),
        ("net in-\ncome", "net income", "en"),
        ("a straight-\nline charge", "a straight-line charge", "en"),
        ("short-\nand long-term", "short- and long-term", "en"),
        ("non-\nGAAP", "non-GAAP", "en"),
        ("amorti\xad\nzation", "amortization", "en"),
        ("writedown or write-\ndown", "writedown or writedown", "en"),
        ("over-head or over-\nhead", "over-head or over-head", "en"),
        ("die Bilanz-\nsumme", "die Bilanzsumme", "de"),
        ("Gewinn-\nund Verlust", "Gewinn- und Verlust", "de"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_if_the_word_has_one(tmp_path, broken, whole, language):
    assert texts(tmp_path, "a.txt", broken, language=language) == [whole]


def test_ligatures_and_invisible_characters_are_folded(tmp_path):
    text = "Cash ﬂow and pro\xadﬁt\u200b in\uf6da non‑current café items."
    assert texts(tmp_path, "a.txt", text) == ["Cash flow and profit in non-current café items."]


def test_items_of_a_list_are_paragraphs_but_not_headings(tmp_path):
    found = outline(tmp_path, "a.txt", "Assets include:\n- cash\n- land\n\nThat is all.")
    assert found == [(text, False) for text in ("Assets include:", "cash", "land", "That is all.")]


def test_form_feeds_give_pages_without_their_heads_and_numbers(tmp_path):
    text = "Handbook\n\nThe cost of\n\n- 1 -\n\fHandbook\n\nland is kept.\n\nSo is cash.\n\n- 2 -\n"
    assert paragraphs(tmp_path, "a.txt", text) == (
        Paragraph("The cost of land is kept.", page=1),
        Paragraph("So is cash.", page=2),
    )


def test_markdown_keeps_only_prose(tmp_path):
    text = (
        "---\nauthor: nobody\n---\n# Cash *flow*\n\nSee [the ledger](http://example.com/x)\n"
        "daily.\n\n```\nprint(1)\n```\n\n- petty cash\n\n| a | b |\n|---|---|\n| debit | credit |\n"
    )
    prose = ["See the ledger daily.", "petty cash", "a", "b", "debit", "credit"]
    assert outline(tmp_path, "a.md", text) == [("Cash flow", True), *((t, False) for t in prose)]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["See No. 5, e.g. clause 1.4.", "Does it apply?", "“Yes.”", "It does."]),
        ("en", ["Acme Inc. reports in the U.S. and abroad, etc.", "The rest do not."]),
        ("de", ["Am 31. Dezember gilt z.B. Abs. 2 weiter.", "Das genügt."]),
    ],
)
def test_sentences(language, sentences):
    assert split_sentences(" ".join(sentences), language) == sentences


@pytest.mark.parametrize(
    "text", ["no stop " * 9000 + "end", "x" * 35_000], ids=["words", "letters"]
)
def test_text_with_no_full_stop_is_cut_and_nothing_is_lost(text):
    pieces = split_sentences(text, "en")
    assert max(map(len, pieces)) <= MAX_SENTENCE_CHARACTERS
    assert (" " * (" " in text)).join(pieces) == text


@given(st.lists(st.text("ab dsU1.,'’-&é(? \n", min_size=1), min_size=1))
def test_a_shard_holds_the_words_that_each_sentence_has_alone(blocks):
    found = text_paragraphs("\n\n".join(["Start.", *blocks]), "fr")
    shard = make_shard([Document("a", found)], "fr")
    expected = [WORD.findall(s) for p in found for s in split_sentences(p.text, "fr")]
    starts = shard.sentence_starts.tolist()
    assert [shard.spelled(a, b - 1) for a, b in pairwise(starts)] == expected
