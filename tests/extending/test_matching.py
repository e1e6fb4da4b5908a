"""Which terms are those of the thesaurus being extended, and which only look like them."""

import pytest

from tests.extending.samples import PREFIXES
from tests.review.samples import lines
from tests.support import Notes

MARKETS = """\
Banks trade securities, and securities are the security for a loan. Futures fix a price.
That is in the future. A bank holds reserves, which back its futures and its securities.
"""
CONGO = """\
The Democratic Republic of the Congo, also called Congo, exports copper ore to the coast.
The Democratic Republic of the Congo has copper ore. The coast buys copper ore.
Miners leave the coast for the Democratic Republic of the Congo, also called Congo.
"""


@pytest.fixture
def extending(draft, tmp_path):
    def drafted(labels, text, language="en", **settings):
        concepts = "".join(
            f':B{n} a skos:Concept ; skos:prefLabel "{label}"@{language} .\n'
            for n, label in enumerate(labels)
        )
        (tmp_path / "ours.ttl").write_text(PREFIXES + concepts, encoding="utf-8")
        return draft(text, extend=tmp_path / "ours.ttl", language=language, **settings)

    return drafted


def new_terms(project):
    draft = project.thesaurus()
    return {draft.name(item) for item in draft.suggestions if isinstance(item, str)}


@pytest.mark.parametrize("others", [[], ["Banks", "Loans", "Prices", "Markets", "Traders"]])
@pytest.mark.parametrize(
    ("inherited", "listed"),
    [
        (["Security", "Future", "Reserves"], ["Securities", "Futures", "Reserves (military)"]),
        (["Securities", "Futures", "Reserves (military)"], ["Security", "Future", "Reserves"]),
    ],
)
def test_a_listed_term_is_kept_beside_one_that_differs_by_number_or_qualifier(
    extending, inherited, listed, others
):
    project = extending(inherited + others, MARKETS, terms=[*listed, inherited[0].upper()])
    assert new_terms(project) == set(listed)
    counts = {term.label: term.frequency for term in project.vocabulary.terms}
    assert [counts[x] for x in ("Securities", "Security", "Futures", "Future")] == [3, 1, 2, 1]
    draft = project.thesaurus()
    reasons = {
        draft.name(x): draft.suggestions[x].evidence[0].reason
        for x in draft.concepts
        if x in draft.suggestions
    }
    assert reasons[listed[0]].startswith(f"The thesaurus has “{inherited[0]}”.")


def test_a_list_in_the_singular_is_matched_with_a_thesaurus_in_the_plural(extending):
    labels = ["Banks", "Loans", "Prices", "Reserves"]
    terms, notes = ["bank", "loan", "trader", "reserve", "reserves"], Notes()
    project = extending(labels, MARKETS, terms=terms, progress=notes)
    assert any("“bank” as “Banks”, “loan” as “Loans”." in note for note in notes.said)
    assert new_terms(project) == {"trader", "reserve"}


def test_a_homograph_does_not_decide_whose_synonym_a_term_is(extending):
    draft = extending(["Congo (Republic)", "Congo (Democratic Republic)"], CONGO).thesaurus()
    assert {line for line in lines(draft) if " UF Democratic" in line} == {
        "Congo (Democratic Republic) UF Democratic Republic of the Congo?"
    }


def test_nor_does_a_label_without_its_qualifier(extending):
    project = extending(["Congo (Republic)"], CONGO)
    assert "Democratic Republic of the Congo" in new_terms(project)
    assert not any(" UF Democratic" in line for line in lines(project.thesaurus()))


@pytest.mark.parametrize(
    ("language", "label", "term", "new"),
    [
        ("en", "The Sun", "Sun", False),
        ("fr", "Le Havre", "Havre", False),
        ("de", "Die Grünen", "Grünen", False),
        ("en", "A stars", "stars", True),
    ],
)
def test_a_definite_article_is_no_part_of_a_term(extending, language, label, term, new):
    project = extending([label], f"{term} Mars. Mars {term}.", language, terms=[term, "Mars"])
    assert (term in new_terms(project)) == new
