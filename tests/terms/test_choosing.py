"""Which phrases become terms, and how they are written."""

import csv

import pytest

from tests.support import relations
from thesaurus_builder.language import language_for
from thesaurus_builder.workflows.demo import sample_folder

HANDBOOK = "\n\n".join(
    path.read_text(encoding="utf-8") for path in sorted((sample_folder() / "documents").iterdir())
)


def test_labels_read_as_a_person_writes_them(sample_draft):
    labels = set(sample_draft.vocabulary.labels)
    assert {"accounts payable", "cost of goods sold", "balance sheet", "goodwill"} <= labels
    assert ("GAAP", "USE", "generally accepted accounting principles") in relations(sample_draft)
    assert not labels & {"example", "amount", "year", "goods sold", "account payable"}


def test_terms_csv_ranks_the_draft_before_the_other_candidates(sample_draft):
    with (sample_draft.exports / "terms.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    scores, size = [float(row["score"]) for row in rows], len(sample_draft.vocabulary.terms)
    assert scores == sorted(scores, reverse=True) and len(rows) > 2 * size
    key = sample_draft.vocabulary.folding().key  # a heading has a capital, and may be plural
    drafted = set(map(key, sample_draft.vocabulary.labels))
    assert {key(row["term"]) for row in rows[:size]} == drafted


def test_what_a_worked_example_keeps_saying_is_no_term(draft):
    example = (
        "Ashgrove Mills keeps a ledger, and Ashgrove Mills pays for issuing bonds. "
        "It wants a higher depreciation. It compares revenue and expenses. "
        "It reads the company's balance sheet. It multiplies by ωr. "
    )
    labels = draft(HANDBOOK + "\n\n" + example * 12).vocabulary.labels
    assert "ledger" in labels
    passing = {"issuing bonds", "higher depreciation", "revenue and expenses", "ωr"}
    passing |= {"Ashgrove Mills", "company's balance sheet"}
    assert passing.intersection(labels) == set()


def test_the_number_of_terms_can_be_set_and_plurals_chosen(draft):
    labels = draft(HANDBOOK, max_terms=120, plural=True).vocabulary.labels
    assert len(labels) == 120
    assert {"balance sheets", "depreciation", "liabilities"} <= set(labels)


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("fixed asset", "fixed assets"),
        ("subsidiary", "subsidiaries"),
        ("random variable", "random variables"),
        ("account payable", "accounts payable"),
        ("rate of return", "rates of return"),
        ("inflation", "inflation"),
        ("GAAP", "GAAP"),
    ],
)
def test_only_count_nouns_are_made_plural(one, many):
    assert language_for("en").plural(one) == many


def test_a_word_that_no_dictionary_has_gets_a_regular_plural():
    words = "vitreoretinochoroidopathy", "microlarynx", "nanoarray"
    plurals = [language_for("en").plural(word, countable=True) for word in words]
    assert plurals == ["vitreoretinochoroidopathies", "microlarynxes", "nanoarrays"]


def test_given_terms_are_kept_as_spelled_and_none_is_added(draft):
    given = ["Fixed Assets", "asset", "zeppelin", "the"]
    assert sorted(draft(HANDBOOK, terms=given).vocabulary.labels) == sorted(given)


def test_the_users_stop_words_and_phrases_overrule_ours(draft):
    project = draft(HANDBOOK, stop_words=["goodwill"], phrases=["balance sheet", "paid in cash"])
    labels = project.vocabulary.labels
    assert "goodwill" not in labels and "depreciation" in labels
    assert {label for label in labels if " " in label} == {"balance sheet", "paid in cash"}
