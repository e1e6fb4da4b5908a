"""Small operations on the items of a thesaurus."""

from dataclasses import replace
from itertools import pairwise

from thesaurus_builder.review.effects import Part
from thesaurus_builder.thesaurus.model import Thesaurus, label_key
from thesaurus_builder.thesaurus.translations import demote_proposed_translations
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Link, Synonym


def ends(item: Item) -> tuple[ConceptId, ...]:
    if isinstance(item, str):
        return (item,)
    return (item.source, item.target) if isinstance(item, Link) else (item.concept,)


def moved(part: Part, old: ConceptId, new: ConceptId) -> Part:
    """The same part, of another concept."""
    if not isinstance(part, Link):
        return part._replace(concept=new)
    source, target = (new if end == old else end for end in ends(part))
    return Link.of(source, part.relation, target)


def parts_of(thesaurus: Thesaurus, concept: ConceptId) -> list[Part]:
    entry = thesaurus.concepts[concept]
    return [
        *(Synonym(concept, label) for label in entry.alternatives),
        *(Annotation(concept, note) for note in entry.notes),
        *thesaurus.links_of(concept),
    ]


def held(thesaurus: Thesaurus, part: Part) -> Part | None:
    """The part as the thesaurus has it: a UF may be there in another case."""
    if isinstance(part, Link):
        return part if thesaurus.has_link(part) else None
    if not (concept := thesaurus.concepts.get(part.concept)):
        return None
    if isinstance(part, Annotation):
        return part if part.note in concept.notes else None
    same = (label for label in concept.alternatives if label_key(label) == label_key(part.label))
    return next((Synonym(concept.id, label) for label in same), None)


def conflicting_links(thesaurus: Thesaurus, link: Link) -> list[Link]:
    """The links that make `link_conflict` object. Without any one of them, it might not."""
    source, relation, target = link
    path = thesaurus.path_up(target, source)
    if path or relation == "RT":
        return _steps(path or thesaurus.path_up(source, target))
    below = thesaurus.descendants(source) | {source}
    for upper in sorted(thesaurus.ancestors(target) | {target}):
        if lower := min(thesaurus.related(upper) & below, default=None):
            steps = _steps(thesaurus.path_up(lower, source))
            return [Link.related(lower, upper), *steps, *_steps(thesaurus.path_up(target, upper))]
    return []


def _steps(path: list[ConceptId]) -> list[Link]:
    return [Link.broader(*step) for step in pairwise(path)]


def accepted_ancestors(thesaurus: Thesaurus, concept: ConceptId) -> set[ConceptId]:
    found: set[ConceptId] = set()
    pending = [concept]
    for lower in pending:
        for upper in thesaurus.broader(lower) - found:
            if Link.broader(lower, upper) not in thesaurus.suggestions:
                found.add(upper)
                pending.append(upper)
    return found


def strip_suggestions(thesaurus: Thesaurus) -> None:
    demote_proposed_translations(thesaurus)
    suggested, thesaurus.suggestions = thesaurus.suggestions, {}
    for item in suggested:
        if isinstance(item, Link):
            thesaurus.unlink(item)
    for key, entry in list(thesaurus.concepts.items()):
        if key in suggested:
            thesaurus.remove(key)
        else:
            labels = tuple(x for x in entry.alternatives if Synonym(key, x) not in suggested)
            notes = tuple(x for x in entry.notes if Annotation(key, x) not in suggested)
            thesaurus.put(replace(entry, alternatives=labels, notes=notes))
