"""What extending a thesaurus changes in a build's proposals."""

from dataclasses import replace

from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.matching import LabelIndex
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import (
    Annotation,
    Evidence,
    Item,
    Label,
    Suggestion,
    Synonym,
)


def fitted_to(base_vocabulary: BaseVocabulary, proposals: Proposals) -> Proposals:
    """Tagged as the thesaurus tags its labels, and flagged where it has deprecated a term."""
    base, index = base_vocabulary.reference.whole, base_vocabulary.reference.index
    language = base.metadata.language
    suggestions: dict[Item, Suggestion] = {}
    for item, suggestion in proposals.suggestions.items():
        if isinstance(item, str):
            text = proposals.labels[item].text
            suggestion = _flagged(_with_near_match(suggestion, text, index), text, index)
        elif isinstance(item, Synonym):
            if base_vocabulary.reference.concept_for(item.label.text):
                continue
            suggestion = _flagged(suggestion, item.label.text, index)
            item = item._replace(label=Label(item.label.text, language))
        elif isinstance(item, Annotation):
            item = item._replace(note=item.note._replace(language=language))
        suggestions[item] = suggestion
    labels = {concept: Label(label.text, language) for concept, label in proposals.labels.items()}
    return replace(proposals, labels=labels, suggestions=suggestions)


def deprecated_match(label: str, index: LabelIndex) -> str | None:
    """In words, the deprecated concept that has this label, if any has."""
    base = index.thesaurus
    for found in index.find(label):
        concept = base.concepts[found.concept]
        if concept.deprecated:
            heirs = " and ".join(f"“{base.name(heir)}”" for heir in concept.replaced_by)
            replaced = f", which was replaced by {heirs}" if heirs else ""
            name, iri = base.name(concept.id), base.iri(concept.id)
            return f"Matches the deprecated concept “{name}” ({iri}){replaced}."
    return None


def _flagged(suggestion: Suggestion, label: str, index: LabelIndex) -> Suggestion:
    """Its confidence is halved, so that it is not accepted unseen among the surest."""
    if flag := deprecated_match(label, index):
        return Suggestion(suggestion.confidence / 2, (Evidence(flag), *suggestion.evidence))
    return suggestion


def _with_near_match(suggestion: Suggestion, label: str, index: LabelIndex) -> Suggestion:
    """A listed term may differ from an inherited label by its number or qualifier alone."""
    for found in index.find(label):
        if index.thesaurus.in_use(found.concept):
            reason = f"The thesaurus has “{found.label}”. If they mean the same, merge them."
            return replace(suggestion, evidence=(Evidence(reason), *suggestion.evidence))
    return suggestion
