"""Handing out a sheet of any kind."""

from collections.abc import Collection, Iterable
from pathlib import Path

from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.store.outputs import check_output
from thesaurus_builder.workflows.evidence import TOP_CLUSTERS
from thesaurus_builder.workflows.sheets.concepts.exporting import export_concepts
from thesaurus_builder.workflows.sheets.questions.exporting import KINDS, export_questions
from thesaurus_builder.workflows.sheets.translations import export_translations


def export_sheet(
    path: Path | str,
    project: Path | str,
    *,
    concepts: bool = False,
    languages: Iterable[str] = (),
    translations: str | None = None,
    clusters: str | None = None,
    kinds: Collection[str] = ("terms", "links"),
    branch: str = "",
    size: int | None = None,
    part: int = 1,
    reviewed: bool = False,
    by_distance: bool = False,
    progress: Progress = SILENT,
) -> int:
    """Write an xlsx or CSV of what is left to review, and return its number of rows.

    It holds the clusters of the scheme `clusters`, or else these `kinds`: terms, links and
    definitions. `size` cuts it into parts, most useful first; a later part goes on from the
    earlier ones, answered or not. With `reviewed` it also holds what has been decided, for a
    second opinion. Clusters come likeliest relation first, or `by_distance`, as a study needs.

    With `concepts` it has instead a row to edit for each concept, and columns for `languages`.
    With `translations` it has a row for each concept that lacks a label in that language.
    """
    check_output(path := Path(path))
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise FileError(path, "must end in .xlsx or .csv.")
    if translations is not None and (concepts or clusters is not None):
        raise ThesaurusBuilderError("Translations need a sheet of their own.")
    if concepts:
        if clusters is not None or size is not None or part != 1:
            raise ThesaurusBuilderError("A sheet of concepts has them all, or those of one branch.")
        return export_concepts(path, Project.open(project), branch, languages, progress)
    if not kinds or set(kinds) - KINDS.keys():
        raise ThesaurusBuilderError(f"A sheet holds clusters, or any of: {', '.join(KINDS)}.")
    if clusters is not None and size is None:
        size = TOP_CLUSTERS
    if part < 1 or (part > 1 if size is None else size < 1):
        raise ThesaurusBuilderError("To cut a sheet into parts, give a size and a part from 1 up.")
    opened = Project.open(project)
    if translations is not None:
        return export_translations(path, opened, translations, branch, size, part, progress)
    return export_questions(
        path,
        opened,
        clusters=clusters,
        kinds=kinds,
        branch=branch,
        size=size,
        part=part,
        reviewed=reviewed,
        by_distance=by_distance,
        progress=progress,
    )
