"""Names are told from subjects, keep their capitals and are never made plural."""

import pytest

TEXT = """We file expenses in Concur. Most employees use Concur for travel. Concur is slow.
We ask the Office of Fair Trading about a contract. A contract goes to the Office of Fair Trading.
Records fall under the Public Records Act. We read the Public Records Act with a contract in mind.
We travel to San Francisco by train. Our clinic in San Francisco has a laptop.
We met Mary Okonjo at the clinic. The contract was signed by Mary Okonjo.
Risks are logged using RSA Archer. We use RSA Archer with a laptop. Auditors borrow laptops.
Ask a Contracting Officer about leave. The contract needs a Contracting Officer.
Employees apply for leave. They are entitled to leave and to equipment. We pay for equipment.
Staff move to the private sector. We hire from the private sector. Other sectors pay less.
We teach Marxism at the clinic. A course on Marxism needs a laptop. We sign two contracts.
"""
KINDS = {
    "Concur": "product",
    "RSA Archer": "product",
    "Office of Fair Trading": "organisation",
    "Public Records Act": "law",
    "San Francisco": "place",
    "Mary Okonjo": "person",
    "Contracting Officer": None,
    "Marxism": None,
}


@pytest.mark.parametrize("listed", [False, True])
def test_each_name_has_its_kind(draft, listed):
    project = draft(TEXT * 4, **({"terms": list(KINDS)} if listed else {"max_terms": 60}))
    kinds = {term.label: term.name_kind for term in project.vocabulary.terms}
    assert {label: kinds.get(label, "missing") for label in KINDS} == KINDS


def test_a_lists_capitals_do_not_make_names(draft):
    terms = draft(TEXT * 4, terms=["Laptop", "Private Sector"]).vocabulary.terms
    assert [term.name_kind for term in terms] == [None, None]


def test_names_mass_nouns_and_unique_things_stay_singular(draft):
    labels = set(draft(TEXT * 4, max_terms=60, plural=True).vocabulary.labels)
    assert {"laptops", "contracts", "RSA Archer", "equipment", "private sector"} <= labels
