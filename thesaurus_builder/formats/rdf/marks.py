"""One editorial note per concept says which of its parts nobody has reviewed, and how sure we are.

Not yet reviewed: concept 0.82; UF “COGS” 0.95; BT “expense” 0.7; definition 0.5

What a language model wrote has its name after the figure: UF “ready money” 0.3 by smollm2:1.7b
"""

import re
from collections import Counter
from collections.abc import Iterator

from thesaurus_builder.formats.display import with_source
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Annotation, Concept, Item, Link, Suggestion, Synonym

OPENING = "Not yet reviewed: "
_CONFIDENCE = re.compile(r"([01](?:\.\d+)?)(?: by ([^;]+))?(?=; |$)")


def describe_marks(thesaurus: Thesaurus, concept: Concept) -> str:
    marked = [
        f"{name} {_mark(thesaurus.suggestions[item])}"
        for name, item in _parts(thesaurus, concept)
        if item in thesaurus.suggestions
    ]
    return OPENING + "; ".join(marked) if marked else ""


def _mark(suggestion: Suggestion) -> str:
    figure, model = f"{round(suggestion.confidence, 2):g}", suggestion.model.replace(";", ",")
    return f"{figure} by {model}" if model else figure


def restore_marks(thesaurus: Thesaurus, concept: Concept, note: str) -> None:
    listed = "; " + note.removeprefix(OPENING)
    for name, item in _parts(thesaurus, concept):
        if found := _CONFIDENCE.match(listed.partition(f"; {name} ")[2]):
            thesaurus.suggestions[item] = Suggestion(min(float(found[1]), 1), model=found[2] or "")


def _parts(thesaurus: Thesaurus, concept: Concept) -> Iterator[tuple[str, Item]]:
    yield "concept", concept.id
    for label in sorted(set(concept.preferred) - set(concept.alternatives)):
        yield f"translation “{label.text}”@{label.language}", Synonym(concept.id, label)
    for label in sorted(set(concept.alternatives)):
        language = "" if label.language == thesaurus.metadata.language else f"@{label.language}"
        yield f"UF “{label.text}”{language}", Synonym(concept.id, label)
    for tag in ("BT", "RT"):
        others = thesaurus.neighbours(concept.id)[tag]
        for name, other in sorted((thesaurus.name(other), other) for other in others):
            yield f"{tag} “{name}”", Link.of(concept.id, tag, other)
    seen: Counter[str] = Counter()
    for note in sorted(set(concept.notes), key=lambda n: (n.kind, with_source(n), n.language)):
        seen[note.kind] += 1
        number = f" #{seen[note.kind]}" if seen[note.kind] > 1 else ""
        yield note.kind + number, Annotation(concept.id, note)
