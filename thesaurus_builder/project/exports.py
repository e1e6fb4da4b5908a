"""The files in a project's `exports/` folder."""

from collections.abc import Iterator

from thesaurus_builder.formats import write_thesaurus
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.report import write_report
from thesaurus_builder.project.staging import staging
from thesaurus_builder.tables import Cell, write_table
from thesaurus_builder.thesaurus.model import Thesaurus

_FILES = {
    "thesaurus.ttl": "turtle",
    "thesaurus.rdf": "rdfxml",
    "thesaurus.jsonld": "jsonld",
    "thesaurus.nt": "ntriples",
    "thesaurus.txt": "text",
    "relations.csv": "relations",
}


def write_exports(project: Project, progress: Progress = SILENT) -> None:
    thesaurus = project.thesaurus()
    with staging(project.folder, project.exports, progress) as stage:
        for name, format in _FILES.items():
            write_thesaurus(thesaurus, stage / name, format)
        header = ("term", "frequency", "documents", "score", "in_draft")
        write_table(stage / "terms.csv", header, _term_rows(project, thesaurus))
        write_report(project, thesaurus, stage / "report.html")


def _term_rows(project: Project, thesaurus: Thesaurus) -> Iterator[tuple[Cell, ...]]:
    drafted = sorted(
        zip(project.vocabulary.terms, project.proposals.labels, strict=True),
        key=lambda pair: -pair[0].score,
    )
    for term, concept in [*drafted, *((term, "") for term in project.runners_up)]:
        in_draft = concept in thesaurus.concepts and not thesaurus.concepts[concept].deprecated
        yield (
            term.label,
            term.frequency,
            term.documents,
            f"{term.score:.4f}",
            "yes" if in_draft else "no",
        )
