from dataclasses import replace

from tests.formats.samples import sketch
from thesaurus_builder.reports.entry import look_up


def test_a_term_leads_to_a_concept_in_use_before_a_deprecated_one():
    thesaurus = sketch("Cash", "cash")
    thesaurus.put(replace(thesaurus.concepts["Cash"], deprecated=True))
    assert [look_up(thesaurus, term) for term in ("CASH", "Cash")] == ["cash", "Cash"]


def test_a_term_leads_to_the_concept_that_prefers_it():
    for lines in ("Stock", "inventory UF Stock"), ("inventory UF Stock", "Stock"):
        assert look_up(sketch(*lines), "stocks") == "Stock"
