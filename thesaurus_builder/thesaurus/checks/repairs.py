"""The repairs that need no judgement."""

from dataclasses import replace

from thesaurus_builder.thesaurus.checks import Finding, check_thesaurus
from thesaurus_builder.thesaurus.checks.labels import is_language_tag, tidy_text
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import SKOS
from thesaurus_builder.thesaurus.values import Concept, Label, Link, Synonym, language_tag

REPAIRS = {
    "S13": "Kept the label in its first role only.",
    "S27": "Removed the RT link.",
    "self-link": "Removed the link.",
    "empty-label": "Removed the label.",
    "unprintable-label": "Removed those characters.",
    "missing-language": "Tagged it with the thesaurus's language.",
    "invalid-language": "Respelled the tag with a hyphen.",
    "redundant-broader": "Removed the BT link.",
    "no-top-concepts": "Declared those with no broader term.",
    "top-has-broader": "Removed the declaration.",
    "deprecated-top": "Removed the declaration.",
    "one-sided-link": "Stated it from both ends.",
}


def repair_thesaurus(
    thesaurus: Thesaurus, language: str | None = None
) -> tuple[Thesaurus, list[Finding]]:
    """A repaired copy, and the findings that it no longer has; `REPAIRS` says what was done.

    Untagged text gets `language`, or else the one tag that all other preferred labels have.
    """
    findings = check_thesaurus(thesaurus)
    repaired = thesaurus.copy()
    repaired.one_sided, repaired.declares_tops = set(), True
    tags = {tag for concept in thesaurus.concepts.values() for _, tag in concept.preferred if tag}
    only = language_tag(language or "") or (tags.pop() if len(tags) == 1 else "")
    # Until a loop is cut, nobody knows what is above what.
    looped = [finding.concepts for finding in findings if finding.rule == "cycle"]
    unsure = {concept for loop in looped for concept in thesaurus.descendants(loop[0])}
    for rule, _, _, _, concepts in findings:
        if rule == "self-link":
            repaired.unlink(Link.broader(*concepts))
        if rule == "self-link" or (rule == "S27" and unsure.isdisjoint(concepts)):
            repaired.unlink(Link.related(*concepts))
        elif rule == "redundant-broader" and concepts[0] not in unsure:
            repaired.unlink(Link.broader(*concepts))
        elif rule in ("top-has-broader", "deprecated-top"):
            concept = repaired.concepts[concepts[0]]
            kept = tuple(said for said in concept.statements if said[0] != SKOS + "topConceptOf")
            repaired.put(replace(concept, statements=kept))
    for concept in list(repaired.concepts.values()):
        if (tidied := _tidied(concept, only)) != concept:
            repaired.put(tidied)
            _move_marks(repaired, concept, only)
    left = {(finding.rule, finding.concepts) for finding in check_thesaurus(repaired)}
    return repaired, [f for f in findings if f.rule in REPAIRS and (f.rule, f.concepts) not in left]


def _tag(tag: str, only: str) -> str:
    respelled = (tag or only).strip().replace("_", "-")
    return respelled if is_language_tag(respelled) else tag


def _tidied(concept: Concept, only: str) -> Concept:
    seen: set[Label] = set()
    roles = []
    for labels in concept.labels_by_kind().values():
        tidied = dict.fromkeys(Label(tidy_text(text), _tag(tag, only)) for text, tag in labels)
        roles.append(tuple(label for label in tidied if label.text and label not in seen))
        seen.update(tidied)
    if (
        only
        and len({tag for _, tag in roles[0]}) < len(roles[0])
        and not all(tag for _, tag in concept.preferred)
    ):
        return _tidied(concept, "")  # A tag would give it two preferred labels in one language.
    notes = tuple(note._replace(language=_tag(note.language, only)) for note in concept.notes)
    return replace(concept, preferred=roles[0], alternatives=roles[1], hidden=roles[2], notes=notes)


def _move_marks(repaired: Thesaurus, old: Concept, only: str) -> None:
    """A respelled UF is no more reviewed than it was."""
    for label in old.alternatives:
        suggestion = repaired.suggestions.pop(Synonym(old.id, label), None)
        new = Label(tidy_text(label.text), _tag(label.language, only))
        if suggestion and new in repaired.concepts[old.id].alternatives:
            repaired.suggestions[Synonym(old.id, new)] = suggestion
