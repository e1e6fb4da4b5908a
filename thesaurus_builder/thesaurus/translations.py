"""A concept's names in several languages, and those that are only proposed.

While a draft is reviewed, a proposed translation is a suggested UF in a language in which its
concept has no preferred label. In exports it is a preferred label that is marked as suggested.
"""

import copy
from dataclasses import replace

from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Label, Synonym


def preferred_in(thesaurus: Thesaurus, concept: ConceptId, language: str) -> Label | None:
    """With this very tag, or else another of that language. No tag means the main language."""
    main, entry = thesaurus.metadata.language, thesaurus.concepts.get(concept)
    labels = (
        label
        for label in (entry.preferred if entry else ())
        if primary_language(label.language or main) == primary_language(language or main)
    )
    return min(labels, key=lambda label: label.language != language, default=None)


def awaits_translation(thesaurus: Thesaurus, item: Item) -> bool:
    """Whether it is a UF or a note in a language in which its concept has no name yet."""
    if not isinstance(item, Synonym | Annotation):
        return False
    return not preferred_in(thesaurus, item.concept, item[1].language)


def proposed_translation(thesaurus: Thesaurus, concept: ConceptId, language: str) -> Label | None:
    entry = thesaurus.concepts.get(concept)
    if not entry or preferred_in(thesaurus, concept, language):
        return None
    confidences = {
        label: suggestion.confidence
        for label in entry.alternatives
        if primary_language(label.language) == primary_language(language)
        if (suggestion := thesaurus.suggestions.get(Synonym(concept, label)))
    }
    return max(confidences, key=confidences.__getitem__, default=None)


def is_proposed_translation(thesaurus: Thesaurus, item: Item) -> bool:
    if not isinstance(item, Synonym):
        return False
    return item.label == proposed_translation(thesaurus, item.concept, item.label.language)


def prefer_proposed_translations(thesaurus: Thesaurus) -> None:
    for item in thesaurus.suggestions:
        if isinstance(item, Synonym) and is_proposed_translation(thesaurus, item):
            entry = thesaurus.concepts[item.concept]
            others = tuple(label for label in entry.alternatives if label != item.label)
            preferred = (*entry.preferred, item.label)
            thesaurus.put(replace(entry, preferred=preferred, alternatives=others))


def demote_proposed_translations(thesaurus: Thesaurus) -> None:
    """The inverse of `prefer_proposed_translations`, for a draft that is read back."""
    for item in thesaurus.suggestions:
        if isinstance(item, Synonym) and (entry := thesaurus.concepts.get(item.concept)):
            others = tuple(label for label in entry.preferred if label != item.label)
            if others and others != entry.preferred:
                alternatives = (*entry.alternatives, item.label)
                thesaurus.put(replace(entry, preferred=others, alternatives=alternatives))


def shown_in(thesaurus: Thesaurus, language: str) -> Thesaurus:
    """For reading only. A concept with no label in the language keeps its usual name."""
    shown = copy.copy(thesaurus)
    shown.metadata = replace(thesaurus.metadata, language=language)
    shown.fallback_language = thesaurus.metadata.language
    return shown
