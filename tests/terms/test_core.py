"""What the default draft holds, and what it leaves to the ranked candidates."""

from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shared
from thesaurus_builder import build
from thesaurus_builder.language import language_for
from thesaurus_builder.terms.acceptance import vector_features
from thesaurus_builder.terms.candidates import Candidate
from thesaurus_builder.terms.core import Ranked, choose_core


@pytest.fixture(scope="module")
def handbook(tmp_path_factory):
    return build(shared("data/handbook") / "corpus", tmp_path_factory.mktemp("core"), workers=1)


def test_an_organisations_subjects_are_in_a_core_of_a_days_work(handbook):
    labels = {label.lower().removesuffix("s") for label in handbook.vocabulary.labels}
    assert 400 <= len(handbook.thesaurus().concepts) <= 700 < len(handbook.runners_up)
    assert {"concur", "18f", "agile", "per diem", "benefit", "sick leave", "travel"} <= labels
    assert labels.isdisjoint({"nature", "acces", "diem", "example", "thing", "gsa employee"})
    assert sum(term.frequency <= 3 for term in handbook.vocabulary.terms) <= 5


def test_addresses_slugs_code_and_symbols_are_not_even_candidates(draft):
    text = (
        "The ledger lists an invoice. Ask #ledger-help or desk@example.org about the invoice. "
        "Read the how-to-apply at forms.example.org with a journal. Open {{ page_title }} now. "
        "We multiply the journal by ωr and by qref. The journal is in ledger.xlsx today. "
    )
    project = draft(text * 5, max_terms=50)
    labels = " ".join(term.label for term in (*project.vocabulary.terms, *project.runners_up))
    assert "invoice" in labels
    noise = ("help", "desk", "example", "how-to", "page", "ωr", "qref", "xlsx")
    assert [word for word in noise if word in labels] == []


WORDS = st.sampled_from(["bond", "yield", "tax", "lien", "levy"])


@given(
    st.dictionaries(st.lists(WORDS, min_size=1, max_size=3).map(tuple), st.integers(1, 30)),
    st.integers(1, 12),
)
def test_the_core_has_the_size_asked_for_whatever_is_passed_over(uses, size):
    def ranked(key, count):
        counts = defaultdict(float, frequency=count, whole=count, documents=1)
        return Ranked(Candidate(" ".join(key), key, "N", counts, Counter(), False), count, None)

    core = choose_core([ranked(*pair) for pair in uses.items()], size, language_for("en"))
    assert len(set(core)) == len(core) == min(size, len(uses))


@pytest.mark.parametrize("count", [2, 15, 700])
def test_the_neighbours_scores_agree_with_a_full_sort(count):
    random = np.random.default_rng(0)
    vectors, scores = random.normal(size=(count, 8)), random.normal(size=count)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    naive = np.array([scores[np.argsort(-vectors @ own)[1:21]].mean() for own in vectors])
    found = vector_features({"forest": scores, "name": np.zeros(count)}, vectors)["neighbours"]
    assert found == pytest.approx(naive - naive.mean())
