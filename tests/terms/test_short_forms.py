"""A listed abbreviation counts as its long form, whatever marks or spaces it has."""

import pytest

from tests.review.samples import lines

TEXT = """\
The {0} ledger lists each supplier invoice. A clerk checks the {0} ledger for a supplier invoice.
The clerk reports {0} to the bank, and the bank compares {0} with cash. The bank wants cash.
"""


@pytest.mark.parametrize("short", ["AP", "A/P", "a/c pay", "A.Pay"])
@pytest.mark.parametrize("terms", [["accounts payable", "accounts payable ledger", "bank"]])
def test_it_is_counted_as_its_long_form(draft, short, terms):
    project = draft(TEXT.format(short), abbreviations=[f"{short} = accounts payable"], terms=terms)
    counts = {term.label: term.frequency for term in project.vocabulary.terms}
    ledger = "accounts payable ledger" if terms else f"{short} ledger"
    assert (counts["accounts payable"], counts[ledger]) == (2, 2)
    assert f"accounts payable UF {short}?" in lines(project.thesaurus())
