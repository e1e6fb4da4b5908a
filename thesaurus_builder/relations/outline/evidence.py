"""In plain words, why a concept heads the draft and why a term stands under its subject."""

import numpy as np

from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.relations.outline.guidance import Origin
from thesaurus_builder.relations.outline.model import Outline
from thesaurus_builder.relations.outline.profiles import Profiles
from thesaurus_builder.wording import counted, cut_short, quoted

GIVEN: dict[Origin, str] = {
    "listed": "It is in your list of top concepts.",
    "inherited": "It is in the thesaurus being extended.",
    "added": "A reviewer made it a heading.",
    "accepted": "A reviewer accepted it as a heading.",
}
_EXAMPLES = 3


def heading_reasons(outline: Outline, node: int) -> list[str]:
    _, *below = outline.forest.downwards([node])
    commonest = quoted(outline.labels[term] for term in sorted(below))
    reasons = [f"A heading for {cut_short(commonest, _EXAMPLES)}."] if below else []
    if titles := outline.titles.get(node):
        reasons.append(f"It is in the title or folder name of {counted(titles, 'document')}.")
    return reasons


def instance_reason(broader: str) -> str:
    return f"Placed as an instance of “{broader}”: it is a name, not a kind."


def related_subject_reason(subject: str) -> str:
    return f"It is a name, and belongs with the subject “{subject}”."


def subheading_reason(outline: Outline, node: int) -> str:
    broader = outline.labels[outline.forest.broader[node]]
    return f"Placed by subject: it gathers some of the many terms that belong with “{broader}”."


def subject_reasons(outline: Outline, profiles: Profiles, node: int, term: Term) -> list[str]:
    broader = outline.forest.broader[node]
    subject = outline.labels[broader]
    reasons = [f"Placed by subject: it belongs with “{subject}”, and need not be a kind of it."]
    if term.name_kind:
        reasons = [f"Placed by subject: it is a name that belongs with “{subject}”."]
    others = [n for n in outline.forest.narrower[broader] if n != node and n < len(profiles)]
    likeness = profiles.topics[others] @ profiles.topics[node]
    if profiles.vectors is not None:
        likeness += 2 * profiles.vectors[others] @ profiles.vectors[node]
    if nearest := [others[n] for n in np.argsort(-likeness, kind="stable")[:2]]:
        beside = " and ".join(quoted(outline.labels[other] for other in nearest))
        reasons.append(f"It would stand beside {beside}.")
    return reasons
