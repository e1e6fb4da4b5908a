"""Giving each term the identifier that it had before, or else a new one."""

from collections.abc import Sequence

from thesaurus_builder.index.vocabulary import Vocabulary
from thesaurus_builder.language import language_for
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.store.snapshot import Register
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.identifiers import new_identifier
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


class HeadingIdentifiers:
    """A heading is the term that it names; else it has the identifier that it had, or a new one."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        ids: Sequence[ConceptId],
        known: Register,
        base_vocabulary: BaseVocabulary | None = None,
    ) -> None:
        self._language, self._folding = vocabulary.language, vocabulary.folding()
        inherited = base_vocabulary.reference.whole.concepts if base_vocabulary else ()
        self._taken = {*ids, *known.values(), *inherited}
        terms, used = list(zip(vocabulary.terms, ids, strict=True)), {*ids, *inherited}
        code = self._folding.language.code
        labels = [(term.label, concept) for term, concept in terms]
        labels += [(variant.label, concept) for term, concept in terms for variant in term.variants]
        labels += [
            (label.text, concept)
            for label, concept in known.items()
            if concept not in used and language_for(label.language).code == code
        ]
        self._by_key = {self._key(text): concept for text, concept in reversed(labels)}

    def __call__(self, label: str) -> ConceptId:
        if (key := self._key(label)) not in self._by_key:
            self._by_key[key] = new_identifier(Label(label, self._language), self._taken)
            self._taken.add(self._by_key[key])
        return self._by_key[key]

    def _key(self, label: str) -> Key:
        return self._folding.key(label) or (label,)
