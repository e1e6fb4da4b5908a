"""The keywords that authors gave their publications, as evidence for terms."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.terms.candidates import Candidate

# No corpus with both keywords and a glossary is at hand to fit these on.
WORTH_IN_USES = 2
_LOG_ODDS = 1.5  # for each doubling of the authors who chose it


def keyword_counts(keywords: Iterable[str], folding: Folding) -> Counter[Key]:
    counts: Counter[Key] = Counter()
    for keyword, count in Counter(keywords).items():
        counts[folding.key(keyword)] += count
    return counts


def keyword_evidence(candidates: Sequence[Candidate], counts: Counter[Key]) -> Floats:
    """What is added to each candidate's scores: nothing, unless it is a keyword."""
    evidence: Floats = _LOG_ODDS * np.log2([1 + counts[one.key] for one in candidates], dtype="f4")
    return evidence
