"""A disagreement keeps the code that earlier releases printed for it."""

import pytest

from thesaurus_builder.review.codes import disagreement_code
from thesaurus_builder.review.decisions import Groups, MatchQuestion, Member, Naming
from thesaurus_builder.thesaurus.values import Annotation, Label, Link, Note, Synonym

CASH, BANK, WAGES = Member("c1", "cash"), Member("c2", "bank's"), Member("c3", "Löhne")


@pytest.mark.parametrize(
    ("subject", "code"),
    [
        ("c1", "dbd5ac9d1"),
        (Link("c1", "BT", "c2"), "d9cf11c3d"),
        (Synonym("c1", Label("Geld", "de")), "d131310e6"),
        (Annotation("c1", Note("definition", "Notes and coins.", "en", "a.txt")), "d8ad26fa7"),
        (Naming("c1", "en"), "d87c1c912"),
        (MatchQuestion("c1", "https://v.example/1"), "d849b199f"),
        (Groups.of((CASH,), (BANK, WAGES), (CASH, BANK)), "d75763149"),
    ],
)
def test_codes_are_fixed(subject, code):
    assert disagreement_code(subject) == code
