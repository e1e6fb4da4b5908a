"""The kinds of noun phrase that a corpus may be full of, and that no taxonomist wants."""

import re
from collections.abc import Sequence

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Language
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.terms.termhood import Candidate

_NEARLY_ALWAYS = 0.8
_ENOUGH_TO_TELL = 3  # occurrences
# A Greek letter, or what a PDF makes of one, with a subscript; or a serial number.
_SYMBOLIC = re.compile(r"[\u01dd-\u0217\u021c-\u03ff][A-Za-z]|\d{4}.*\d{4}")


def penalties(candidates: Sequence[Candidate], features: Features, language: Language) -> Floats:
    """What to take from the termhood of each."""
    enclosed = zip(candidates, features["inside_longer"] >= _NEARLY_ALWAYS, strict=True)
    return np.array([_penalty(one, inside, language) for one, inside in enclosed], np.float32)


def _penalty(candidate: Candidate, inside_longer: bool, language: Language) -> float:
    owned = "S" in candidate.pattern
    if (candidate.abbreviated and not owned) or wordnet.senses(candidate.key, language.code):
        return 0
    if any(test(candidate, language) for test in (_is_name, _is_incidental, _is_symbol)):
        return 4
    if candidate.abbreviated or candidate.counts["named"] or candidate.counts["defined_first"] > 1:
        return 0
    if (inside_longer and _is_fragment(candidate)) or _is_no_noun(candidate):
        return 3
    if language.compounds and " " in candidate.label:  # a real term would be one word
        return 2
    if re.search(r" \w+–\w+$", candidate.label):  # a caption: "depreciation expense–equipment"
        return 3
    # "revenue and expenses", "step in the cycle", "company's balance sheet"
    if (owned and candidate.label[0].islower()) or re.search("C|[PT]D", candidate.pattern):
        return 2
    # "basis accounting", after "cash" or "accrual"
    return 1.5 if " " in candidate.label and not candidate.counts["opens"] else 0


def _is_name(candidate: Candidate, language: Language) -> bool:
    """Of a firm or a person in an example. Laws and institutions differ in taking an article."""
    counts = candidate.counts
    return (
        not language.capitalises_nouns
        and candidate.label.split()[-1][0].isupper()
        and not candidate.label.split()[-1].isupper()
        and counts["capitalised"] > 0.95 * counts["telling"]
        and counts["after_determiner"] < 0.15 * counts["frequency"]
    )


def _is_incidental(candidate: Candidate, language: Language) -> bool:
    """Such as "higher price" or "cash increases"; but "greater trochanter" is defined somewhere."""
    wording = re.search(language.incidental, candidate.label.lower())
    return bool(wording) and not candidate.counts["named"]


def _is_fragment(candidate: Candidate) -> bool:
    """Such as "goods sold", which has "of" before it every time."""
    counts = candidate.counts
    same = max(counts["same_left"], counts["same_right"])
    enough = max(_NEARLY_ALWAYS * counts["frequency"], _ENOUGH_TO_TELL)
    return len(candidate.key) > 1 and same >= enough


def _is_symbol(candidate: Candidate, language: Language) -> bool:
    """From a formula, such as "ωr" or "qref"; an acronym is written in capitals."""
    label = candidate.label
    unknown = len(label) < 6 and not label.isupper() and not language.commonness(label)
    return unknown or (len(label) < 3 and not label.isupper()) or bool(_SYMBOLIC.search(label))


def _is_no_noun(candidate: Candidate) -> bool:
    """Such as "issuing stock" or "secondary", which follow no article as "closing entry" does."""
    counts = candidate.counts
    doubtful = re.fullmatch("G.+|J", candidate.pattern)
    return bool(doubtful) and counts["after_determiner"] < 0.03 * counts["frequency"]
