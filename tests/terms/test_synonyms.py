import pytest

from tests.support import relations

SETTING = "The ledger lists the invoice and the journal. A ledger needs a journal and an invoice. "


def synonyms(draft, text):
    project = draft((SETTING + text + " ") * 4, max_terms=30)
    return {frozenset((a, b)) for a, relation, b in relations(project) if relation == "USE"}


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("We pay the value added tax (VAT).", "VAT", "value added tax"),
        ("We use FIFO (first-in, first-out).", "FIFO", "first-in, first-out"),
        ("We book the amortisation. We need the amortization.", "amortisation", "amortization"),
        (
            "We need the rate of interest. We pay the interest rate.",
            "rate of interest",
            "interest rate",
        ),
        (
            "We book unearned revenue, also called deferred revenue.",
            "unearned revenue",
            "deferred revenue",
        ),
        ("We create a repository (commonly called a repo). We need a repo.", "repo", "repository"),
        ("We need a flat tax, a.k.a. a level tax, today.", "flat tax", "level tax"),
        ("We follow US GAAP. We follow U.S. GAAP here.", "US GAAP", "U.S. GAAP"),
        ("The vertebra is a bone. We count the vertebrae.", "vertebra", "vertebrae"),
        (
            "Norepinephrine is sometimes referred to as noradrenaline. "
            "We know that norepinephrine and noradrenaline are names.",
            "norepinephrine",
            "noradrenaline",
        ),
    ],
)
def test_another_name_becomes_uf(draft, text, one, other):
    assert {frozenset(map(str.lower, pair)) for pair in synonyms(draft, text)} == {
        frozenset((one.lower(), other.lower()))
    }


@pytest.mark.parametrize(
    "text",
    [
        "We pay distributions (also called dividends).",
        "We book a direct cost, or indirect cost. We need the indirect cost.",
        "We book the debit and the credit.",
        "We ask the certified public accountant (CPA). We need a critical path analysis (CPA).",
    ],
)
def test_loose_names_opposites_siblings_and_ambiguous_acronyms_do_not(draft, text):
    assert synonyms(draft, text) == set()


def test_the_full_word_is_preferred_to_its_commoner_clipping(draft):
    text = "We create a repository (commonly called a repo). " + "We need the repo. " * 5
    assert ("repo", "USE", "repository") in relations(draft((SETTING + text) * 4, max_terms=30))


def test_an_acronym_whose_long_forms_differ_only_in_wording_is_not_ambiguous(draft):
    text = "We send a request for quote (RFQ). We need a request for quotation (RFQ)."
    assert any("RFQ" in pair for pair in synonyms(draft, text))
