import pytest

from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.index.phrase_search import PhraseSearch
from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding

TEXTS = [
    "İstanbul has two Travel Policies.",
    "The travel-policy covers time travel",
    "policy, for travel police and C++.",
    "Children see a catalogue of C.",
]


@pytest.mark.parametrize(
    ("phrase", "spellings"),
    [
        ("travel policy", {0: ["Travel Policies"], 1: ["travel-policy"]}),
        ("child", {3: ["Children"]}),
        ("C++", {2: ["C++"]}),
        ("cat", {}),
        ("ravel", {}),
        ("(.*", {}),
        ("-", {}),
    ],
)
def test_a_phrase_is_found_whole_in_any_case_and_number(phrase, spellings):
    documents = [Document(str(n), tuple(map(Paragraph, TEXTS[n : n + 2]))) for n in (0, 2)]
    search = PhraseSearch(documents, Folding(language_for("en")))
    found = {
        n: [TEXTS[n][start:end] for start, end in search.spans(phrase, TEXTS[n])]
        for n in search.paragraphs(phrase, 10).tolist()
    }
    assert found == spellings
