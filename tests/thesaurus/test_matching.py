from dataclasses import replace

import pytest

from tests.formats.samples import sketch
from thesaurus_builder.thesaurus.matching import ConceptMatcher, LabelIndex
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.thesaurus.spellings import same_term
from thesaurus_builder.thesaurus.values import PLACEHOLDER_BASE_IRI, Concept, Label, Mapping
from thesaurus_builder.workflows.comparison import reference_view


def theirs(*lines):
    return sketch(*lines, base="https://theirs.test/")


def match_concepts(ours, reference, rejected=()):
    return ConceptMatcher(ours, LabelIndex(reference), rejected).matches()


def matched(ours, reference, rejected=()):
    return {c: match.theirs for c, match in match_concepts(ours, reference, rejected).items()}


@pytest.mark.parametrize(
    ("term", "label", "how"),
    [
        ("Cash", "Cash", "same"),
        ("cash", "CASH", "case"),
        ("cash flow", "Cash-flow", "hyphens"),
        ("cashflow", "Cash flow", "hyphens"),
        ("owners’ equity", "Owner's equity", "hyphens"),
        ("aircraft", "~ aircraft", "hyphens"),
        ("tax", "Taxes", "plural"),
        ("liability", "Liabilities", "plural"),
        ("cost of sale", "Costs of sales", "plural"),
        ("business", "Businesses", "plural"),
        ("analysis", "Analyses", "plural"),
        ("nebula", "Nebulae", "plural"),
        ("stellar spectrum", "Stellar spectra", "plural"),
        ("CPU", "CPUs", "plural"),
        ("smooth muscles", "Muscle, Smooth", "inverted"),
        ("Anemia, Hemolytic, Congenital", "congenital hemolytic anemia", "inverted"),
        ("Mars", "Mars (planet)", "qualifier"),
        ("planets", "Planets [Solar system]", "qualifier"),
        ("Mercury (element)", "Mercury (planet)", None),
        ("accounting", "Account", None),
        ("shipping", "Ship", None),
        ("tax basis", "Tax base", None),
        ("specimen", "Specimens", "plural"),
        ("new", "News", None),
        ("C", "C++", None),
        ("13-butadiene", "1,3-butadiene", None),
        ("type 1 2", "type 12", None),
        ("?", "!", None),
    ],
)
def test_spellings(term, label, how):
    for one, other in ((term, label), (label, term)):
        found = LabelIndex(sketch(other)).find(one)
        assert [each.how for each in found] == [how] * bool(how)
        assert same_term(one, other, "en") == bool(how)


def test_plurals_in_other_languages():
    assert same_term("Gesetze", "Gesetz", "de") and same_term("Journaux", "journal", "fr")
    assert not same_term("Gesetze", "Gesetz", "tlh")


def test_an_exact_uf_beats_a_preferred_label_in_another_number():
    reference = theirs("Security", "Financial instruments UF Securities")
    assert matched(sketch("securities", "security"), reference) == {
        "securities": "Financial instruments",
        "security": "Security",
    }


def test_neighbours_settle_a_homograph_and_doubt_remains():
    reference = theirs("Mercury (element) BT Metals", "Mercury (planet) BT Planets")
    match = match_concepts(sketch("mercury BT planets"), reference)["mercury"]
    assert (match.theirs, match.doubt) == (
        "Mercury (planet)",
        "“mercury” fits 2 of their concepts.",
    )


def test_an_iri_beats_a_label():
    old, new = sketch("a", "b"), sketch("a", "b", "c")
    new.put(Concept("a", (Label("b", "en"),)))
    new.put(Concept("c", (Label("a", "en"),)))
    assert matched(new, old) == {"a": "a", "b": "b"}


def test_row_numbers_of_unrelated_tables_are_not_iris():
    one, other = (sketch(base=PLACEHOLDER_BASE_IRI) for _ in range(2))
    for thesaurus, names in ((one, "abc"), (other, "bca")):
        for number, name in enumerate(names):
            thesaurus.put(Concept(str(number), (Label(name, "en"),)))
    assert matched(one, other) == {"0": "2", "1": "0", "2": "1"}


def test_reviewed_matches_overrule_labels():
    ours, reference = sketch("stock"), theirs("Stock", "Share")
    assert matched(ours, reference) == {"stock": "Stock"}
    assert matched(ours, reference, {("stock", "https://theirs.test/Stock")}) == {}
    mapping = Mapping("exactMatch", "https://theirs.test/Share")
    ours.put(replace(ours.concepts["stock"], mappings=(mapping,)))
    assert match_concepts(ours, reference)["stock"][1:4] == ("Share", "confirmed", True)


def test_a_deprecated_concept_is_found_last_and_never_matched():
    reference = theirs("Stock", "Stocks")
    reference.put(replace(reference.concepts["Stock"], deprecated=True))
    assert [found.concept for found in LabelIndex(reference).find("Stock")] == ["Stocks", "Stock"]
    assert matched(sketch("Stock"), reference) == {"Stock": "Stocks"}


REFERENCE = Reference(
    theirs("Cash BT Assets", "Stock BT Assets", "Stock UF Inventory", "Cash RT Banks", "Tax")
)


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ("inventory", "stocks", "USE"),
        ("inventory", "asset", "BT"),
        ("asset", "cash", "NT"),
        ("bank", "cash", "RT"),
        ("cash", "inventory", "shared BT"),
        ("cash", "tax", None),
        ("cash", "unknown", None),
    ],
)
def test_how_a_reference_relates_terms(first, second, relation):
    assert REFERENCE.relation(first, second) == relation


def test_groups_are_related_by_their_closest_terms():
    assert REFERENCE.relate(["tax", "cash"], ["stock", "banks"]) == ("RT", "cash", "banks")


def test_the_view_of_one_concept():
    match, view = reference_view(sketch("inventory"), REFERENCE, "inventory")
    assert match.how == "case, their UF"
    assert (view.label, view.alternatives, view.broader) == ("Stock", ("Inventory",), ("Assets",))
    assert reference_view(sketch("goodwill"), REFERENCE, "goodwill") is None
