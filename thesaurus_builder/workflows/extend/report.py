"""How things stand between a project and the thesaurus that it extends."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from thesaurus_builder.files import write_bytes
from thesaurus_builder.formats.display import filing_key
from thesaurus_builder.project.editions import read_numbering
from thesaurus_builder.project.project import Project
from thesaurus_builder.reports.pages import render_page
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.checks import errors_of
from thesaurus_builder.thesaurus.memory import collector_paused
from thesaurus_builder.thesaurus.numbering import Numbering
from thesaurus_builder.thesaurus.values import Link, Synonym
from thesaurus_builder.workflows.extend.proposals import DEPRECATED_MATCH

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


@collector_paused()
def extension_report(project: Project, state: ReviewState | None = None) -> ExtensionReport | None:
    """None if the project extends nothing. `state` saves deriving the thesaurus again."""
    if not (edition := project.edition):
        return None
    state = state or project.review_state()
    base, name = state.derivation.base, project.settings.extend
    with project.store.reading() as database:
        numbering = read_numbering(database) or Numbering()
    style = BaseVocabulary(base, project.vocabulary.language).style.in_words()
    example = base.metadata.base_iri + next(numbering.names("c1a2b3c4d", "a new term"))
    opening = "The next IRI is" if numbering.kind == "number" else "New IRIs look like"
    return ExtensionReport(
        edition.thesaurus.metadata.title or (name.name if name else "the thesaurus"),
        len(base.concepts_in_use()),
        [*style, f"{opening} {example}"],
        [f"{error.message} {error.advice}" for error in errors_of(base)],
        [*edition.notices, *state.conflicts_in_words()],
        sorted(
            f"“{state.names.title(item)}”. {suggestion.evidence[0].reason}"
            for item, suggestion in state.thesaurus.suggestions.items()
            if suggestion.evidence and suggestion.evidence[0].reason.startswith(DEPRECATED_MATCH)
        ),
    )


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
    thesaurus, suggested = state.thesaurus, state.thesaurus.suggestions
    for item, suggestion in suggested.items():
        if isinstance(item, str):
            places = [
                thesaurus.name(above)
                + " (new)" * (above not in state.derivation.base.concepts)
                + (f", {why.confidence:.0%}" if why else "")
                for above in sorted(thesaurus.broader(item))
                for why in [suggested.get(Link.broader(item, above))]
            ]
            yield -suggestion.confidence, filing_key(thesaurus.name(item)), places
