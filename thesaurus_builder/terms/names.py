"""Telling proper names from subjects, and what each is the name of."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Language, NameKind
from thesaurus_builder.terms.candidates import Candidate

_SELDOM, _OFTEN = 0.12, 0.4  # of a phrase's uses
_CAMEL_CASE = re.compile(r"(?:[A-Z][a-z]{2,}){2,}|[a-z][A-Z][a-z]{2,}")
_BY_LEXICOGRAPHER_FILE: dict[int, NameKind] = {
    wordnet.GROUP: "organisation",
    wordnet.LOCATION: "place",
    wordnet.NATURAL_OBJECT: "place",
    wordnet.PERSON: "person",
}


def name_kinds(candidates: Sequence[Candidate], language: Language) -> list[NameKind | None]:
    """For each candidate, what it names; None if it is no proper name."""
    kinds = [_kind(candidate, language) for candidate in candidates]
    named = [(c, kind) for c, kind in zip(candidates, kinds, strict=True) if kind]
    surnames = {c.key[-1:] for c, kind in named if kind == "person" and len(c.key) > 1}
    makers = {c.key for c, kind in named if kind == "product"}
    for number, candidate in enumerate(candidates):
        if kinds[number] == "other" and candidate.key in surnames:
            kinds[number] = "person"
        elif kinds[number] == "other" and candidate.key[:1] in makers:
            kinds[number] = "product"
    return kinds


def _kind(candidate: Candidate, language: Language) -> NameKind | None:
    label = candidate.label
    if is_site(label):
        return "product"
    if label.islower():
        return None
    head = language.head_word(label)
    if language.capitalises_nouns:
        return None if _is_counted(candidate) else _by_compound_ending(head, language)
    words = [word for word in label.split() if word.lower() not in language.function_words]
    if head.islower() or not words:
        return None
    designated = _by_designator(head, language) or _by_designator(words[-1], language)
    if designated and len(words) > 1 and not words[0][0].islower():
        if _is_counted(candidate, _OFTEN):
            return None
        return _in_dictionary(candidate, language) or _confirmed(designated, candidate)
    if any(word.islower() for word in words):
        return None
    known, kept = _in_dictionary(candidate, language), _keeps_its_capitals(candidate)
    if known and (kept or len(words) > 1):
        return known
    if _CAMEL_CASE.fullmatch(label):
        return _by_cues(candidate, language) or "product"
    if not kept:
        return None
    if _is_personal_name(candidate, language):
        return "person"
    cued = None if _takes_article(candidate) else _by_cues(candidate, language)
    if _is_counted(candidate) or (_is_role(head, language) and cued != "product"):
        return None
    if label.isupper():  # an acronym has capitals whatever it stands for
        return cued
    if designated or cued:
        return designated or cued
    return None if _is_capitalised_class(candidate, language) else "other"


def is_site(label: str) -> bool:
    """
    >>> [is_site(label) for label in ("Booking.com", "data.gov.uk", "U.S.", "Ph.D")]
    [True, True, False, False]
    """
    return "." in label and bool(re.fullmatch(r"[\w.-]{2,}\.[a-z]{2,4}", label))


def _is_capitalised_class(candidate: Candidate, language: Language) -> bool:
    """Such as "Marxism", which has its capital from a name."""
    senses = wordnet.senses(candidate.key, language.code) if len(candidate.key) == 1 else []
    return (
        bool(senses) and wordnet.is_capitalised(senses[0]) and not wordnet.is_individual(senses[0])
    )


def _confirmed(designated: NameKind, candidate: Candidate) -> NameKind:
    """A body or a law that is named by common words takes "the", unlike "Self Service"."""
    common = all(_is_common_word(word) for word in candidate.label.lower().split())
    bare = not candidate.counts["after_definite"] and not candidate.abbreviated
    return "other" if common and bare and candidate.counts["running"] > 2 else designated


def _is_counted(candidate: Candidate, share: float = _SELDOM) -> bool:
    """There is only one of what a name names, so it is not "a Contracting Officer"."""
    counts = candidate.counts
    if counts["after_indefinite"] > share * (counts["closes"] + 1):
        return True
    if candidate.abbreviated or candidate.label.endswith("s"):  # "FERS", "United Nations"
        return False
    return counts["whole_plural"] > share * (counts["whole"] + 1)


def _keeps_its_capitals(candidate: Candidate) -> bool:
    """In running text, and not just in headings, lists and tables."""
    counts = candidate.counts
    return candidate.abbreviated or counts["running_capitalised"] > counts["running"] / 2


def _takes_article(candidate: Candidate) -> bool:
    counts = candidate.counts
    return counts["after_definite"] + counts["after_indefinite"] > _SELDOM * counts["closes"]


def _by_designator(head: str, language: Language) -> NameKind | None:
    forms = {head.lower(), language.fold(head.lower())}
    return next((kind for kind, words in language.designators.items() if forms & words), None)


def _by_compound_ending(head: str, language: Language) -> NameKind | None:
    """Where every noun has a capital, only a compound such as "Handelsgesetzbuch" shows a name."""
    ends = {head[start:] for start in range(1, len(head))}
    return next((kind for kind, words in language.designators.items() if ends & words), None)


def _in_dictionary(candidate: Candidate, language: Language) -> NameKind | None:
    if len(candidate.label) < 3 and not _takes_article(candidate):  # "the UK", but not "OK"
        return None
    senses = wordnet.senses(tuple(candidate.label.lower().split()), language.code)
    if not senses or not wordnet.is_individual(senses[0]):
        return None
    kinds = [wordnet.links().kinds[sense] for sense in senses]
    if kinds[0] == wordnet.GROUP and wordnet.LOCATION in kinds:  # a country, and its government
        return "place"
    return _BY_LEXICOGRAPHER_FILE.get(kinds[0])


def _by_cues(candidate: Candidate, language: Language) -> NameKind | None:
    uses = Counter({kind: candidate.counts[f"as_{kind}"] for kind in language.name_cues})
    if not uses:
        return None
    kind, count = uses.most_common(1)[0]
    return kind if count > candidate.counts["whole"] / 50 else None


def _is_role(head: str, language: Language) -> bool:
    """Such as "Director" or "Americans": a class of people."""
    senses = wordnet.senses((language.fold(head.lower()),), language.code)
    return bool(senses) and wordnet.links().kinds[senses[0]] == wordnet.PERSON


def _is_personal_name(candidate: Candidate, language: Language) -> bool:
    words = candidate.label.split()
    if not 2 <= len(words) <= 4 or candidate.abbreviated or _takes_article(candidate):
        return False
    if language.code != "en" or not all(word[0].isupper() and not word.isupper() for word in words):
        return False
    first = words[0].lower()
    if first in language.name_cues["person"] or first in _given_names():
        return True
    return all(word.istitle() and not _is_common_word(word.lower()) for word in words)


def _is_common_word(word: str) -> bool:
    uses, senses = wordnet.words().uses, wordnet.senses((word,), "en")
    known = word in uses or word.removesuffix("s") in uses or word.endswith(("ing", "ed"))
    return known and not (senses and wordnet.is_individual(senses[0]))


@cache
def _given_names() -> frozenset[str]:
    """The words that begin the names of several of WordNet's people, and little else."""
    table = wordnet.links()
    people: Counter[str] = Counter()
    for noun, senses in table.senses.items():
        if table.kinds[senses[0]] == wordnet.PERSON and " " in noun:
            people[noun.partition(" ")[0]] += 1 if wordnet.is_individual(senses[0]) else -3
    return frozenset(word for word, count in people.items() if count > 1)
