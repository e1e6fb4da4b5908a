"""How things stand between a project and the thesaurus that it extends."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from thesaurus_builder.files import write_bytes
from thesaurus_builder.formats.display import filing_key
from thesaurus_builder.garbage_collection import gc_paused
from thesaurus_builder.project.project import Project
from thesaurus_builder.reports.pages import render_page
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.checks import errors_of
from thesaurus_builder.thesaurus.matching import LabelIndex
from thesaurus_builder.thesaurus.numbering import Numbering
from thesaurus_builder.thesaurus.values import ConceptId, Link, Synonym
from thesaurus_builder.workflows.extend.proposals import deprecated_match

REPORT_FILE = "extension.html"


@dataclass(frozen=True)
class ExtensionReport:
    """`title` and `concepts` are those of the inherited thesaurus; the lists are of sentences."""

    title: str
    concepts: int
    style: list[str]
    errors: list[str]
    """Its own, which stop nothing."""
    conflicts: list[str]
    """Between decisions and the edition now loaded."""
    deprecated: list[str]
    """Unreviewed terms and UF that match a deprecated concept."""


@gc_paused()
def extension_report(project: Project) -> ExtensionReport | None:
    """None if the project extends nothing."""
    if not (edition := project.edition):
        return None
    state = project.state
    base, name = state.derivation.base, project.settings.extend
    numbering = project.aliases.numbering or Numbering()
    vocabulary = BaseVocabulary(base, project.vocabulary.language)
    example = base.metadata.base_iri + next(numbering.names("c1a2b3c4d", "a new term"))
    opening = "The next IRI is" if numbering.kind == "number" else "New IRIs look like"
    return ExtensionReport(
        edition.thesaurus.metadata.title or (name.name if name else "the thesaurus"),
        len(base.concepts_in_use()),
        [*vocabulary.style.in_words(), f"{opening} {example}"],
        [f"{error.message} {error.advice}" for error in errors_of(base)],
        [*edition.notices, *state.conflicts_in_words()],
        sorted(_deprecated_matches(state, vocabulary.reference.index)),
    )


def _deprecated_matches(state: ReviewState, index: LabelIndex) -> Iterator[str]:
    for item in state.thesaurus.suggestions:
        if isinstance(item, str | Synonym):
            label = state.names.label(item) if isinstance(item, str) else item.label
            if flag := deprecated_match(label.text, index):
                yield f"“{state.names.title(item)}”. {flag}"


def write_extension_report(report: ExtensionReport, state: ReviewState, path: Path) -> None:
    thesaurus, inherited = state.thesaurus, state.derivation.base.concepts
    synonyms = [
        (item.label.text, thesaurus.name(item.concept), suggestion.evidence[0].reason)
        for item, suggestion in thesaurus.suggestions.items()
        if isinstance(item, Synonym) and item.concept in inherited and suggestion.evidence
    ]
    page = render_page(
        REPORT_FILE, report=report, terms=sorted(_terms(state)), synonyms=sorted(synonyms)
    )
    write_bytes(path, page.encode())


def _terms(state: ReviewState) -> Iterator[tuple[float, tuple[str, str], list[str]]]:
    """Each unreviewed term, after minus its confidence, with its broader terms."""
    thesaurus = state.thesaurus
    for item, suggestion in thesaurus.suggestions.items():
        if isinstance(item, str):
            places = [_place(state, item, above) for above in sorted(thesaurus.broader(item))]
            yield -suggestion.confidence, filing_key(thesaurus.name(item)), places


def _place(state: ReviewState, concept: ConceptId, broader: ConceptId) -> str:
    text = state.thesaurus.name(broader)
    if broader not in state.derivation.base.concepts:
        text += " (new)"
    if suggestion := state.thesaurus.suggestions.get(Link.broader(concept, broader)):
        text += f", {suggestion.confidence:.0%}"
    return text
