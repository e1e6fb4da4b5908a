"""The files in a project's `exports/` folder."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from thesaurus_builder.cache.entries import Cache
from thesaurus_builder.cache.fingerprints import fingerprint_of
from thesaurus_builder.cache.stages import Transcript
from thesaurus_builder.formats import write_thesaurus
from thesaurus_builder.formats.rdf.writers import write_every_syntax
from thesaurus_builder.garbage_collection import gc_paused
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.reports.draft import write_report
from thesaurus_builder.store.staging import staging
from thesaurus_builder.tables import Cell, write_table
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.workflows.extend.report import (
    REPORT_FILE,
    ExtensionReport,
    extension_report,
    write_extension_report,
)

_FILES = {"thesaurus.txt": "text", "relations.csv": "relations"}
_ASSISTANT_HEADER = ("task", "terms", "suggestion", "language", "in_documents", "model")


def write_exports_if_changed(project: Project, transcript: Transcript) -> None:
    """Not if `exports/` is just as this left it, for the same store and settings."""
    cache, snapshot = Cache(project.folder / "cache" / "exports"), project.snapshot
    sources = replace(snapshot, revision=0), project.settings.without("corpus", "model")
    if not cache.load(fingerprint_of(sources, project.exports)):
        with transcript.recording() as said:
            write_exports(project, transcript)
        key = fingerprint_of(sources, project.exports)
        cache.save(key, not said)  # What had to be said may hold still, or may not.
        cache.keep_only([key])


@gc_paused()
def write_exports(project: Project, progress: Progress = SILENT) -> None:
    state = project.state
    thesaurus = project.derived()
    with staging(project.folder, project.exports, progress) as stage:
        write_every_syntax(thesaurus, stage / "thesaurus")
        for name, format in _FILES.items():
            write_thesaurus(thesaurus, stage / name, format)
        header = ("term", "frequency", "documents", "score", "in_draft")
        write_table(stage / "terms.csv", header, _term_rows(project, thesaurus))
        if project.snapshot.assisted:
            write_table(stage / "assistant.csv", _ASSISTANT_HEADER, _assistant_rows(project))
        write_report(project, thesaurus, stage / "report.html")
        if report := extension_report(project):
            write_extension_report(report, state, stage / REPORT_FILE)
    if not report:
        with suppress(OSError):
            (project.exports / REPORT_FILE).unlink()
        return
    for lines, what in _warnings(report):
        if lines:
            progress.note(f"{what}: {len(lines):,}. See {project.exports / REPORT_FILE}")


def _warnings(report: ExtensionReport) -> Iterator[tuple[list[str], str]]:
    yield report.errors, f"Errors that {report.title} has already, which stop nothing"
    yield report.conflicts, "Conflicts between this edition and the decisions"
    yield report.deprecated, "Proposals that match a deprecated concept"


def _assistant_rows(project: Project) -> Iterator[tuple[Cell, ...]]:
    for one in project.assistant_suggestions():
        occurs = {True: "yes", False: "no", None: ""}[one.occurs]
        yield one.task, "; ".join(one.terms), one.text, one.language, occurs, one.model


def _term_rows(project: Project, thesaurus: Thesaurus) -> Iterator[tuple[Cell, ...]]:
    proposals, terms = project.proposals, project.vocabulary.terms
    concepts = list(proposals.labels)
    drafted = sorted(
        (
            (term, concept)
            for term, concept in zip(terms, concepts, strict=False)
            if concept in proposals.suggestions  # and so not inherited
        ),
        key=lambda pair: -pair[0].score,
    )
    key = project.vocabulary.folding().key
    added = ((proposals.labels[concept], concept) for concept in concepts[len(terms) :])
    headings = {key(x.text): c for x, c in added if thesaurus.in_main_language(x.language)}
    others = ((term, headings.get(key(term.label), "")) for term in project.runners_up)
    for term, concept in [*drafted, *others]:
        yield (
            proposals.labels[concept].text if concept else term.label,
            term.frequency,
            term.documents,
            f"{term.score:.4f}",
            "yes" if thesaurus.in_use(concept) else "no",
        )
