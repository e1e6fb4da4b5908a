"""Links that the wording suggests, and that are never made."""

import pytest

from tests.support import relations


@pytest.mark.parametrize(
    ("term", "other", "is_linked"),
    [
        ("Office of Parcel Management", "office", False),
        ("non-billable work", "billable work", False),
        ("Black Sea", "sea", True),
    ],
)
def test_a_word_of_a_term_is_not_always_broader(draft, term, other, is_linked):
    text = f"We wrote about the {term} today. Every {other} has its rules. " * 4
    found = relations(draft(text, terms=[term, other]))
    assert ((term, "BT", other) in found) == is_linked
