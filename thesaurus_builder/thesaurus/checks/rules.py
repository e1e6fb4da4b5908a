"""The rules, and what to do about each."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.wording import cut_short, quoted

Severity = Literal["error", "warning"]
Fault = tuple[str, str, tuple[ConceptId, ...]]
"""A rule's name, a message and the concepts involved."""


class Finding(NamedTuple):
    """One breach of one rule. `concepts` is empty if it concerns the thesaurus as a whole."""

    rule: str
    severity: Severity
    message: str
    advice: str
    concepts: tuple[ConceptId, ...]


class Rule(NamedTuple):
    severity: Severity
    title: str
    advice: str


_ERRORS = {
    "S9": ("Both a concept and a scheme", "Give the scheme an IRI of its own."),
    "S13": ("One label in two roles", "Keep it as preferred, alternative or hidden, not two."),
    "S14": ("Two preferred labels in a language", "Keep one and make the others UF."),
    "S27": ("Related to a broader term", "Remove the RT link, or a BT link between the two."),
    "S37": ("Both a collection and a concept or scheme", "Give the collection an IRI of its own."),
    "S46": ("Contradictory mappings", "Keep either the exact match or the other mapping."),
    "shared-iri": ("Two concepts with one IRI", "Merge them, or give one an IRI of its own."),
    "cycle": ("Broader terms in a loop", "Remove one of the BT links."),
    "self-link": ("Linked to itself", "Remove the link."),
    "duplicate-preferred": (
        "Two concepts with one preferred label",
        "Merge the concepts, or tell them apart with a qualifier.",
    ),
    "uf-is-preferred": (
        "A UF that is another concept's preferred label",
        "Remove or qualify the UF, or merge the concepts.",
    ),
}
_WARNINGS = {
    "missing-label": ("No preferred label", "Give the concept one."),
    "empty-label": ("Empty labels", "Fill the label in or remove it."),
    "unprintable-label": ("Unprintable characters or stray spaces", "Retype the label."),
    "overlapping-labels": ("One UF for several concepts", "Qualify it, unless this is meant."),
    "missing-language": ("No language tag", "Add tags: some systems hide untagged labels."),
    "invalid-language": ("Invalid language tags", "Use a BCP 47 tag, such as en or en-GB."),
    "incomplete-languages": ("Not in every language", "Add the missing preferred labels."),
    "no-common-language": ("No common language", "Label every concept in one language."),
    "ambiguous-notation": ("Ambiguous notations", "Give each concept one notation of its own."),
    "redundant-broader": ("Redundant BT", "Remove the link that the others imply."),
    "only-transitive": ("Only a transitive link", "State the BT links that lead there."),
    "no-top-concepts": ("No top concepts", "Declare them: browsers start their tree there."),
    "top-has-broader": ("Top concepts with a broader term", "Do not declare it a top concept."),
    "deprecated-top": ("Deprecated top concepts", "Do not declare it a top concept."),
    "one-sided-link": ("Stated from one end only", "State both: some systems read only one."),
    "outside-link": ("Links that leave the thesaurus", "Add the concept, or use a mapping."),
    "deprecated-link": ("Links to deprecated concepts", "Link to its replacement instead."),
    "related-siblings": ("RT between siblings", "Remove it, unless their meanings overlap."),
    "disconnected": ("Disconnected clusters", "Link them to the rest, unless this is meant."),
    "orphan": ("Orphans", "Give the concept a broader, narrower or related term."),
    "mapping-in-scheme": ("Mappings inside one scheme", "Use BT, NT or RT, or merge the two."),
    "undefined-skos": ("Not defined by SKOS", "Correct the spelling, or use another namespace."),
    "non-http-iri": ("IRIs that cannot be looked up", "Use http or https IRIs without spaces."),
    "undocumented": ("No definition or note", "Add one where the meaning may be unclear."),
}
RULES = {name: Rule("error", *words) for name, words in _ERRORS.items()} | {
    name: Rule("warning", *words) for name, words in _WARNINGS.items()
}


def listed(thesaurus: Thesaurus, concepts: Iterable[ConceptId]) -> str:
    """Their names in quotes, cut short if there are many."""
    return cut_short(quoted(map(thesaurus.name, concepts)), 6)
