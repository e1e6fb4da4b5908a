"""Names apart from subjects: each is an instance of its class, and related to its subject."""

from collections.abc import Callable, Iterator
from functools import partial

from thesaurus_builder.index.vocabulary import NameKind
from thesaurus_builder.language.base import Key
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.general import respelled_key
from thesaurus_builder.relations.outline.model import MOST_TOPS, WIDEST, Outline
from thesaurus_builder.relations.outline.profiles import heading_parts

_CLASSES: dict[str, dict[NameKind, str]] = {
    "en": {
        "organisation": "organizations; institutions; bodies",
        "law": "laws and regulations; legislation",
        "place": "places; countries; locations",
        "person": "people; persons",
        "product": "products",
    },
    "de": {
        "organisation": "Organisationen; Institutionen",
        "law": "Rechtsvorschriften; Gesetze",
        "place": "Orte; Geografika",
        "person": "Personen",
        "product": "Produkte",
    },
    "fr": {
        "organisation": "organisations; organismes",
        "law": "textes juridiques; lois",
        "place": "lieux; pays",
        "person": "personnes",
        "product": "produits",
    },
}
"""The label that a draft gives each class, and then others that a heading may have for it."""
_FEWEST_NAMES = 4
_SURE_SUBJECT, _CLEAR_USE = 0.4, 0.25  # confidences


def class_keys(corpus: CorpusIndex) -> set[Key]:
    """Of the classes that a draft may add, and of their parts."""
    labels = (one.split("; ")[0] for one in _CLASSES.get(corpus.language.code, {}).values())
    parts = (part for one in labels for part in (one, *heading_parts(one, corpus.language)))
    return {respelled_key(part, corpus.folding) for part in parts}


def place_names(outline: Outline, corpus: CorpusIndex, add: Callable[[str], int | None]) -> None:
    """`add` gives the node of a class that heads nothing yet, or None if it may not be added.

    A product is looked for under what it is used for, and so stays there if that is clear.
    """
    key, forest = partial(respelled_key, folding=corpus.folding), outline.forest
    headings = {key(outline.labels[node]): node for node in outline.headings}
    classes = _CLASSES.get(corpus.language.code, {})
    names = {kind: list(_loose_names(outline, corpus, kind)) for kind in classes}
    for kind in sorted(classes, key=lambda kind: -len(names[kind])):
        labels = classes[kind].split("; ")
        node = next((headings[key(label)] for label in labels if key(label) in headings), None)
        roots = sum(heading not in forest.broader for heading in outline.headings)
        if node is None and len(names[kind]) >= _FEWEST_NAMES and roots < MOST_TOPS:
            node = add(labels[0])
        if node is None:
            continue
        kinds = sum(below not in outline.by_subject for below in forest.narrower[node])
        for name in names[kind][: max(WIDEST - kinds, 0)]:
            if not outline.is_rejected(name, node):
                _move(outline, name, node)


def _loose_names(outline: Outline, corpus: CorpusIndex, kind: NameKind) -> Iterator[int]:
    """Those that are no instance of a term, and that nobody has placed."""
    for node, term in enumerate(corpus.concordance.vocabulary.terms):
        loose = node in outline.by_subject or node not in outline.forest.broader
        stays = kind == "product" and outline.by_subject.get(node, 0) >= _CLEAR_USE
        if term.name_kind == kind and loose and not (stays or outline.is_settled(node)):
            yield node


def _move(outline: Outline, name: int, node: int) -> None:
    forest = outline.forest
    if node == name or name in forest.ancestors(node):
        return
    if (confidence := outline.by_subject.pop(name, None)) is not None:
        if confidence >= _SURE_SUBJECT and forest.broader[name] != node:
            outline.related_subjects[name, forest.broader[name]] = confidence
        forest.unlink(name)
    forest.link(name, node)
    outline.by_class.append(name)
