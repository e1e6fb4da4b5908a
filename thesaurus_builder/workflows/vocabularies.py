"""Converting and checking a thesaurus, whether it is a file or a project."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.formats.catalogue import format_for
from thesaurus_builder.formats.output import extension
from thesaurus_builder.garbage_collection import gc_paused
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.store.database import STORE_FILE
from thesaurus_builder.store.outputs import check_output, save_thesaurus
from thesaurus_builder.tables import WORKBOOK_EXTENSIONS
from thesaurus_builder.thesaurus.checks import Finding, check_thesaurus
from thesaurus_builder.thesaurus.checks.repairs import repair_thesaurus
from thesaurus_builder.thesaurus.identifiers import is_iri
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import DETAIL_FIELDS, xsd_date

if TYPE_CHECKING:
    from thesaurus_builder.project.project import Project

ThesaurusSource: TypeAlias = "Path | str | Project | Thesaurus"
"""A thesaurus file or the folder of a project or release; or one that is open."""


def file_of(source: ThesaurusSource) -> Path | None:
    """The file to read, if it is one or is a folder, such as a release's, that holds its SKOS."""
    if not isinstance(source, Path | str):
        return None
    if not (path := Path(source)).is_dir():
        return path
    skos = path / "thesaurus.ttl"
    return skos if skos.is_file() and not (path / STORE_FILE).exists() else None


def is_table_file(source: ThesaurusSource) -> bool:
    file = file_of(source)
    return file is not None and extension(file) in (
        ".csv",
        ".tsv",
        ".tab",
        ".txt",
        *WORKBOOK_EXTENSIONS,
    )


def project_of(source: ThesaurusSource) -> "Project | None":
    if isinstance(source, Thesaurus) or file_of(source):
        return None
    from thesaurus_builder.project.project import Project

    return source if isinstance(source, Project) else Project.open(source)


def open_thesaurus(
    source: ThesaurusSource,
    format: str | None = None,
    context: Path | str | None = None,
    *,
    language: str | None = None,
    columns: str | None = None,
    progress: Progress = SILENT,
) -> Thesaurus:
    """The other arguments are those of `read_thesaurus`, and apply only to a file."""
    if project := project_of(source):
        return project.thesaurus()
    if file := file_of(source):
        return read_thesaurus(
            file, format, context, language=language, columns=columns, progress=progress
        )
    assert isinstance(source, Thesaurus)
    return source


def convert(
    source: ThesaurusSource,
    output: Path | str,
    *,
    from_format: str | None = None,
    to_format: str | None = None,
    context: Path | str | None = None,
    language: str | None = None,
    columns: str | None = None,
    base_iri: str | None = None,
    progress: Progress = SILENT,
    **details: str,
) -> list[str]:
    """Write a thesaurus in another format, and return what that format could not hold.

    `base_iri` is for concepts that have no IRI yet. `details` replace what the source says of
    itself: title, description, licence, creator, publisher, version, created and modified.
    """
    check_target(Path(output), to_format, source)
    for name, value in details.items():
        if name not in DETAIL_FIELDS:
            raise ThesaurusBuilderError(
                f"A thesaurus has no “{name}”. Use {', '.join(DETAIL_FIELDS)}."
            )
        if name in ("created", "modified"):
            details[name] = xsd_date(value)
            if not details[name]:
                raise ThesaurusBuilderError(f"Write the date “{value}” as 2024-01-31.")
    thesaurus = open_thesaurus(
        source, from_format, context, language=language, columns=columns, progress=progress
    )
    if base_iri or details:
        thesaurus = thesaurus.copy()
        thesaurus.metadata = replace(thesaurus.metadata, **details)
    if base_iri:
        _rebase(thesaurus, base_iri)
    return save_thesaurus(thesaurus, Path(output), to_format, progress)


def check_target(output: Path, format: str | None, source: ThesaurusSource) -> None:
    """Refuse, before any work, an unknown format or a file that must not be written."""
    format_for(output, format)
    check_output(output, file_of(source))


def _rebase(thesaurus: Thesaurus, base_iri: str) -> None:
    if not is_iri(base_iri) or base_iri[-1] not in "/#:":
        advice = "Use one like https://example.org/terms/, ending in / or #."
        raise ThesaurusBuilderError(f"“{base_iri}” cannot be a base IRI. {advice}")
    if all(":" in concept for concept in thesaurus.concepts):
        raise ThesaurusBuilderError("These concepts already have IRIs, which are never changed.")
    old = thesaurus.metadata.base_iri
    thesaurus.metadata = replace(thesaurus.metadata, base_iri=base_iri)
    thesaurus.statements = {
        base_iri + iri.removeprefix(old) if iri.startswith(old) else iri: said
        for iri, said in thesaurus.statements.items()
    }


@gc_paused()
def check(source: ThesaurusSource) -> list[Finding]:
    """Every finding, errors first."""
    return check_thesaurus(open_thesaurus(source))


@gc_paused()
def repair(source: ThesaurusSource, language: str | None = None) -> tuple[Thesaurus, list[Finding]]:
    """A copy with the safe repairs, and the findings that they remove.

    Untagged text is given `language`, or else the one tag that all other preferred labels have.
    """
    return repair_thesaurus(open_thesaurus(source, language=language), language)
