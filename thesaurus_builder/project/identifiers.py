"""Giving each term the identifier that it had before, or else a new one."""

from collections.abc import Iterable
from dataclasses import replace

from thesaurus_builder.index.vocabulary import Vocabulary
from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.review.effects import NameGroup
from thesaurus_builder.store.snapshot import Register
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.identifiers import new_identifier
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import ConceptId, Label


def identify(
    vocabulary: Vocabulary, known: Register, base_vocabulary: BaseVocabulary | None = None
) -> list[ConceptId]:
    """A term is known by its label; else by another case or number of it; else by a variant.

    An inherited term has its concept's identifier, and no other term gets one of those.
    """
    language, terms = vocabulary.language, vocabulary.terms
    folding = Folding(language_for(language))
    ours = {
        label.text: concept
        for label, concept in known.items()
        if language_for(label.language).code == folding.language.code
    }
    by_key = {folding.key(text): concept for text, concept in reversed(ours.items())}
    places = {term.label: n for n, term in enumerate(terms)}
    claims: list[tuple[int, ConceptId | None]]
    claims = [(places[text], concept) for text, concept in ours.items() if text in places]
    claims += [(n, by_key.get(folding.key(term.label))) for n, term in enumerate(terms)]
    claims += [
        (n, by_key.get(folding.key(variant.label)))
        for n, term in enumerate(terms)
        if not (base_vocabulary and term.label in base_vocabulary.concepts)
        for variant in term.variants
    ]
    inherited = base_vocabulary.concepts if base_vocabulary else {}
    ids = {n: inherited[term.label] for n, term in enumerate(terms) if term.label in inherited}
    used = set(base_vocabulary.reference.whole.concepts if base_vocabulary else ())
    for n, concept in claims:
        if concept and n not in ids and concept not in used:
            ids[n] = concept
            used.add(concept)
    taken = used.union(known.values())
    for n, term in enumerate(terms):
        if n not in ids:
            ids[n] = new_identifier(Label(term.label, language), taken)
            taken.add(ids[n])
    return [ids[n] for n in range(len(terms))]


def with_named_groups(proposals: Proposals, log: Iterable[Decision]) -> Proposals:
    """A drafted group with the members of one that a reviewer has named is that group."""
    named = {
        frozenset(effect.members): effect.group
        for decision in log
        for assessment in decision.assessments
        for effect in assessment.effects
        if isinstance(effect, NameGroup)
    }
    groups = (replace(g, id=named.get(frozenset(g.members), g.id)) for g in proposals.groups)
    return replace(proposals, groups=tuple(groups))
