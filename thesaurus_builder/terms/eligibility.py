"""What cannot be a term in any field, however the documents use it."""

import re

from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Language
from thesaurus_builder.terms.candidates import Candidate
from thesaurus_builder.terms.names import is_site

_NEARLY_ALWAYS, _NOW_AND_THEN = 0.8, 0.15
_ENOUGH_TO_TELL = 3  # occurrences
_EVERYDAY = 4.3  # Zipf frequency
_GREEK_WITH_SUBSCRIPT = re.compile(r"[\u01dd-\u0217\u021c-\u03ff][A-Za-z]")
_SERIAL_NUMBER = re.compile(r"\d{4}.*\d{4}")
_SLUG = re.compile(r"[a-z\d]+(?:-[a-z\d]+){2,}")


def is_eligible(candidate: Candidate, language: Language) -> bool:
    if candidate.pattern == "A":
        return _is_used_as_noun(candidate, language)
    if candidate.pattern == "J" and language.agrees(candidate.label):
        return candidate.counts["after_determiner"] > _NOW_AND_THEN * candidate.counts["frequency"]
    if candidate.abbreviated:
        return True
    if any(map(is_site, candidate.label.split())):
        return _is_spoken_of(candidate)
    if _is_part_of_name(candidate) or _is_date(candidate, language):
        return False
    if wordnet.senses(candidate.key, language.code):
        return True
    return not (_is_symbol(candidate, language) or _is_slug(candidate) or _is_fragment(candidate))


def recurs(candidate: Candidate) -> bool:
    """Whether there is anything to judge it by: a second use, or a definition."""
    counts = candidate.counts
    defined = candidate.abbreviated or counts["named"] or counts["defined_first"]
    return counts["frequency"] > 1 or bool(defined)


def _is_used_as_noun(adjective: Candidate, language: Language) -> bool:
    """Such as "an introduction to agile". Everyday ones have idioms instead: "for sure"."""
    return adjective.counts["as_noun"] > 1 and language.commonness(adjective.label) < _EVERYDAY


def _is_spoken_of(site: Candidate) -> bool:
    """A site that sentences or headings are about is a product; any other is just an address."""
    return site.counts["subject"] + site.counts["is_heading"] >= _ENOUGH_TO_TELL


def _is_part_of_name(candidate: Candidate) -> bool:
    counts = candidate.counts
    enough = max(_NEARLY_ALWAYS * counts["frequency"], _ENOUGH_TO_TELL)
    return not candidate.label.islower() and counts["in_name"] >= enough


def _is_date(candidate: Candidate, language: Language) -> bool:
    """A month or a day of the week."""
    if len(candidate.key) > 1 or not candidate.label.istitle():
        return False
    senses = wordnet.senses(candidate.key, language.code)
    is_time = bool(senses) and wordnet.links().kinds[senses[0]] == wordnet.TIME
    return is_time and language.commonness(candidate.label) > _EVERYDAY


def _is_symbol(candidate: Candidate, language: Language) -> bool:
    """From a formula, such as "ωr" or "qref". An acronym or a name would have a capital."""
    label = candidate.label
    if _GREEK_WITH_SUBSCRIPT.search(label) or _SERIAL_NUMBER.search(label):
        return True
    # A product's name is no word either, but more documents use it.
    is_local = candidate.counts["documents"] < _ENOUGH_TO_TELL and not candidate.counts["named"]
    if is_local and any(map(language.is_variable, label.replace("'", " ").split())):
        return True
    if len(label) < 3:
        return not label.isupper()
    return len(label) < 6 and label.islower() and not language.commonness(label)


def _is_slug(candidate: Candidate) -> bool:
    """Such as "how-to-apply": a file's or a link's name, never written with spaces."""
    return all(_SLUG.fullmatch(text) for text in candidate.spellings)


def _is_fragment(candidate: Candidate) -> bool:
    """Such as "goods sold", which has "of" before it every time, or "diem"."""
    counts = candidate.counts
    if counts["named"] or counts["defined_first"] > 1 or counts["frequency"] < _ENOUGH_TO_TELL:
        return False
    enough = max(_NEARLY_ALWAYS * counts["frequency"], _ENOUGH_TO_TELL)
    same_neighbour = max(counts["same_left"], counts["same_right"]) >= enough
    return same_neighbour and candidate.nested >= enough
