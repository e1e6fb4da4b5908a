"""Rules for labels, languages, notes and notations."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from thesaurus_builder.thesaurus.checks.rules import Fault, listed
from thesaurus_builder.thesaurus.model import Thesaurus, label_key, primary_language
from thesaurus_builder.thesaurus.namespaces import DCT, NOTE_PREDICATES, RDFS
from thesaurus_builder.thesaurus.values import Concept, ConceptId, Label, Value

_DOCUMENTATION = {*NOTE_PREDICATES, RDFS + "comment", DCT + "description"}
_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and Indic scripts.


def label_faults(thesaurus: Thesaurus) -> Iterator[Fault]:
    for concept in thesaurus.concepts.values():
        for rule, problem in _own_faults(concept):
            yield rule, f"“{thesaurus.name(concept.id)}” {problem}.", (concept.id,)
    in_use = thesaurus.concepts_in_use()
    yield from _shared_labels(thesaurus)
    yield from _coverage(thesaurus, in_use)
    yield from _notations(thesaurus, in_use)


def tidy_text(text: str) -> str:
    """Without control characters, invisible characters and stray spaces."""
    if not text.isprintable():
        text = "".join(map(_printable, text))
    return re.sub(" +", " ", text).strip() if "  " in text else text.strip()


def _printable(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cc", "Zl", "Zp"):
        return " "
    return "" if category == "Cf" and character not in _JOINERS else character


@cache
def is_language_tag(tag: str) -> bool:
    return bool(re.fullmatch(r"([A-Za-z]{2,3}|[ixIX](?=-))(-[A-Za-z0-9]{1,8})*", tag))


def _own_faults(concept: Concept) -> Iterator[tuple[str, str]]:
    labels = concept.labels
    if len(set(labels)) < len(labels):
        for (one, these), (other, those) in combinations(concept.labels_by_kind().items(), 2):
            for label in set(these) & set(those):
                yield "S13", f"has “{label.text}” as both {one} and {other}"
    if len(concept.preferred) > 1:
        texts = defaultdict(set)
        for text, language in concept.preferred:
            texts[language.lower()].add(f"“{text}”")
        for language, found in texts.items():
            if len(found) > 1:
                where = f"in {language}" if language else "with no language"
                names = ", ".join(sorted(found))
                yield "S14", f"has {len(found)} preferred labels {where}: {names}"
    for text, _ in labels:
        if not (tidied := tidy_text(text)):
            yield "empty-label", "has an empty label"
        elif tidied != text:
            yield "unprintable-label", f"has the label {text!r}"
    for tag in {label.language for label in labels} | {note.language for note in concept.notes}:
        if not tag:
            yield "missing-language", "has a label or note with no language tag"
        elif not is_language_tag(tag):
            yield "invalid-language", f"uses the language tag “{tag}”"
    if not concept.deprecated:
        if not concept.preferred:
            yield "missing-label", "has no preferred label"
        if not concept.notes and _DOCUMENTATION.isdisjoint(key for key, _ in concept.statements):
            yield "undocumented", "has no definition or note"


def _shared_labels(thesaurus: Thesaurus) -> Iterator[Fault]:
    roles: dict[ConceptId, dict[Label, tuple[str, str]]] = {}
    for key, holders in thesaurus.shared_labels():
        by_scheme: dict[str, dict[str, list[ConceptId]]] = defaultdict(lambda: defaultdict(list))
        for holder in sorted(holders):
            concept = thesaurus.concepts[holder]
            if holder not in roles:
                kinds = reversed(concept.labels_by_kind().items())
                roles[holder] = {label_key(x): (kind, x.text) for kind, xs in kinds for x in xs}
            if key.text and not concept.deprecated:
                for scheme in thesaurus.schemes_of(holder):
                    by_scheme[scheme][roles[holder][key][0]].append(holder)
        for by_role in by_scheme.values():
            preferring, using = by_role["prefLabel"], by_role["altLabel"]
            sharing = (*preferring, *using, *by_role["hiddenLabel"])
            text = roles[sharing[0]][key][1]
            if len(preferring) > 1:
                message = f"“{text}” is the preferred label of {len(preferring):,} concepts."
                yield "duplicate-preferred", message, tuple(preferring)
            if preferring and using:
                message = f"“{text}” is a preferred label, and a UF of {listed(thesaurus, using)}."
                yield "uf-is-preferred", message, (*preferring, *using)
            elif len(sharing) > max(len(preferring), 1):
                message = f"“{text}” leads to {listed(thesaurus, sharing)}."
                yield "overlapping-labels", message, sharing


def _coverage(thesaurus: Thesaurus, concepts: list[Concept]) -> Iterator[Fault]:
    primary = cache(primary_language)
    spoken = {
        concept.id: languages
        for concept in concepts
        if (languages := {primary(tag) for _, tag in concept.preferred if tag})
    }
    every = set().union(*spoken.values())
    for concept, languages in spoken.items():
        if missing := ", ".join(sorted(every - languages)):
            message = f"“{thesaurus.name(concept)}” has no preferred label in {missing}."
            yield "incomplete-languages", message, (concept,)
    if every and not every.intersection(*spoken.values()):
        yield "no-common-language", "No language has a preferred label for every concept.", ()


def _notations(thesaurus: Thesaurus, concepts: list[Concept]) -> Iterator[Fault]:
    holders: dict[tuple[str, Value], list[ConceptId]] = defaultdict(list)
    for concept in concepts:
        notations = set(concept.notations)
        if len({notation.datatype for notation in notations}) < len(notations):
            texts = ", ".join(sorted(notation.text for notation in notations))
            message = f"“{thesaurus.name(concept.id)}” has several notations: {texts}."
            yield "ambiguous-notation", message, (concept.id,)
        for notation in notations:
            for scheme in thesaurus.schemes_of(concept.id):
                holders[scheme, notation].append(concept.id)
    for (_, notation), sharing in holders.items():
        if len(sharing) > 1:
            message = f"{notation.text} is the notation of {listed(thesaurus, sorted(sharing))}."
            yield "ambiguous-notation", message, tuple(sorted(sharing))
