"""A newer edition may use an IRI that this project has released for something else.

Documents have been indexed with the released IRI, so that keeps its meaning.
"""

from collections.abc import Container, Mapping
from dataclasses import replace
from itertools import count

from thesaurus_builder.thesaurus.matching import LabelIndex
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.renaming import renamed
from thesaurus_builder.thesaurus.values import Label, Statement


def clashing_iris(edition: Thesaurus, released: Thesaurus, known: Container[str]) -> dict[str, str]:
    """Another identifier for each such concept or group, of those that are not `known` as ours.

    It has a suffix and not the next number, which the next edition would take in turn.
    """
    index, substitutes = LabelIndex(edition), {}
    used = edition.concepts.keys() | edition.groups.keys()
    for key in sorted(used):
        iri = edition.iri(key)
        if key in known or not (iri in released.concepts or iri in released.groups):
            continue
        texts = {label.text for label in _labels(released, iri)}
        is_same = texts.intersection(label.text for label in _labels(edition, key)) or any(
            found.concept == key for text in texts for found in index.find(text)
        )
        if not is_same:
            substitutes[key] = next(new for n in count(2) if (new := f"{key}-{n}") not in used)
    return substitutes


def with_substitutes(edition: Thesaurus, substitutes: Mapping[str, str]) -> Thesaurus:
    """A copy that has them also in the statements which are only carried along."""
    iris = {edition.iri(old): edition.iri(new) for old, new in substitutes.items()}

    def redirected(statements: tuple[Statement, ...]) -> tuple[Statement, ...]:
        return tuple(
            Statement(predicate, iris.get(said, said) if isinstance(said, str) else said)
            for predicate, said in statements
        )

    result = renamed(edition, lambda key: substitutes.get(key, key))
    result.statements = {iris.get(x, x): redirected(said) for x, said in edition.statements.items()}
    for concept in list(result.concepts.values()):
        result.put(replace(concept, statements=redirected(concept.statements)))
    return result


def clash_notice(edition: Thesaurus, released: Thesaurus, key: str, substitute: str) -> str:
    iri = edition.iri(key)
    theirs, ours = _name(edition, key), _name(released, iri)
    return (
        f"This edition uses {iri} for “{theirs}”, but that IRI was released for “{ours}”, and "
        f"keeps that meaning. Here “{theirs}” is {edition.iri(substitute)}"
    )


def _labels(thesaurus: Thesaurus, key: str) -> tuple[Label, ...]:
    return (thesaurus.concepts.get(key) or thesaurus.groups[key]).labels


def _name(thesaurus: Thesaurus, key: str) -> str:
    return thesaurus.name(key) if key in thesaurus.concepts else thesaurus.group_name(key)
