"""Comparing files or projects. A project adds its corpus, clusters and reviewed matches."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.garbage_collection import gc_paused
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.reports.comparison import write_comparison
from thesaurus_builder.store.database import STORE_FILE
from thesaurus_builder.store.staging import staging
from thesaurus_builder.thesaurus.comparison import ComparedCluster, Comparison, compare_thesauri
from thesaurus_builder.thesaurus.matching import ConceptMatcher, Match, Rejected, concept_at
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.reference import Reference, ReferenceView
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.workflows.vocabularies import (
    ThesaurusSource,
    file_of,
    is_table_file,
    open_thesaurus,
    project_of,
)

if TYPE_CHECKING:
    from thesaurus_builder.project.project import Project


@gc_paused()
def compare(
    draft: ThesaurusSource,
    reference: "ThesaurusSource | None" = None,
    *,
    branch: str | None = None,
    language: str | None = None,
    context: Path | str | None = None,
    columns: str | None = None,
    keep_categories: bool = False,
    scheme: str | None = None,
    top: int = 50,
    judged_in: Path | str | None = None,
    progress: Progress = SILENT,
) -> Comparison:
    """What `draft` (ours) and `reference` (theirs) share, and where they differ.

    `branch` is a label, notation or IRI in the reference. For a project, the `top` clusters of
    `scheme` are looked up too. Labels are compared in the draft's main language. No match is made
    that was rejected in a side's own project, or in the project `judged_in`. `columns` states how
    to read the reference or, if that is no table, the draft.
    """
    project, reference = project_of(draft), reference or usual_reference(draft)
    own = None if is_table_file(reference) else columns
    whole = open_thesaurus(
        project or draft, None, context, language=language, columns=own, progress=progress
    )
    columns = (
        None if own else columns or (project.settings.columns_for(reference) if project else None)
    )
    language = whole.metadata.language
    ours = Reference(whole, keep_categories=keep_categories).thesaurus
    other = open_thesaurus(
        reference, None, context, language=language, columns=columns, progress=progress
    )
    theirs = Reference(other, language, keep_categories=keep_categories)
    rejected = _rejected(whole, judged_in or _project_around(draft))
    rejected |= {(b, a) for a, b in _rejected(other, _project_around(reference))}
    comparison = compare_thesauri(
        ours,
        theirs,
        branch=branch,
        rejected={(c, their_iri) for iri, their_iri in rejected if (c := concept_at(ours, iri))},
        frequencies=_frequencies(project, theirs, progress) if project else None,
    )
    if project:
        comparison.clusters = _clusters(project, theirs, comparison, scheme, top)
    comparison.ours, comparison.theirs = _title(draft, ours), _title(reference, other)
    return comparison


def _project_around(source: ThesaurusSource) -> Path | None:
    """The project that a file is a release or an export of."""
    if not (file := file_of(source)):
        return None
    for folder in file.resolve().parents[:3]:
        if folder.name in ("releases", "exports") and (folder.parent / STORE_FILE).is_file():
            return folder.parent
    return None


def _rejected(thesaurus: Thesaurus, folder: Path | str | None) -> set[tuple[str, str]]:
    project = project_of(folder) if folder else None
    judged = project.derived().rejected_matches if project and project.has_draft else set()
    return thesaurus.rejected_matches | judged


def usual_reference(draft: ThesaurusSource) -> Path:
    """A project's setting `reference`, or else the file that it extends."""
    project = project_of(draft)
    if path := project and (project.settings.reference or project.settings.extend):
        return path
    raise ThesaurusBuilderError("Name a second thesaurus to compare it with.")


def save_comparison(comparison: Comparison, path: Path, draft: Path, progress: Progress) -> None:
    """A project's report may since have been filled in, so a changed one is kept."""
    if not file_of(draft):
        with staging(draft, path.parent, progress) as stage:
            write_comparison(comparison, stage / path.name)
    else:
        write_comparison(comparison, path)


def reference_view(
    ours: Thesaurus, reference: Reference, concept: ConceptId, rejected: Rejected = ()
) -> tuple[Match, ReferenceView] | None:
    """What the reference says of one of our concepts, if it has it."""
    match = ConceptMatcher(ours, reference.index, rejected).match(concept)
    return (match, reference.view(match.theirs)) if match else None


def _title(source: ThesaurusSource, thesaurus: Thesaurus) -> str:
    title = f"{thesaurus.metadata.title} {thesaurus.metadata.version}".strip()
    # A report is passed on, so it names a file but never a folder.
    if not isinstance(source, Path | str) or Path(source).is_dir():
        return title or "Untitled"
    name = Path(source).name
    return f"{title} ({name})" if title else name


def _frequencies(
    project: "Project", reference: Reference, progress: Progress
) -> tuple[Counter[ConceptId], Counter[ConceptId]]:
    """Their terms are found in our documents just as given terms would be."""
    from thesaurus_builder.corpus.shards import make_shards
    from thesaurus_builder.index.concepts import find_concepts

    our_counts: Counter[ConceptId] = Counter()
    for term, concept in zip(project.vocabulary.terms, project.term_concepts, strict=True):
        our_counts[concept] += term.frequency
    language = project.vocabulary.language
    shards = make_shards(project.documents, language, progress)
    return our_counts, find_concepts(reference.thesaurus, language, shards).counts()


def _clusters(
    project: "Project", reference: Reference, comparison: Comparison, scheme: str | None, top: int
) -> list[ComparedCluster]:
    """A term stands for the concept that ours was matched to, so reviewed matches count."""
    matched = {
        row.id: concept_at(reference.thesaurus, row.theirs.iri) for row in comparison.matched
    }
    concepts = zip(project.vocabulary.labels, project.term_concepts, strict=True)
    known = {label: matched.get(concept) for label, concept in concepts}
    rows = []
    for number, first, second, _, pair in project.clusters(scheme, top) if top else ():
        groups = reference.relate(first, second, known)
        merging = reference.relate(pair[:1], pair[1:], known)
        name, terms = (groups.name, groups[1:]) if groups else ("", ())
        of_pair = merging.name if merging else ""
        both = any(map(known.get, first)) and any(map(known.get, second))
        rows.append(ComparedCluster(number, first, second, name, terms, pair, of_pair, both))
    return rows
