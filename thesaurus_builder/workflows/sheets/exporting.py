"""Choosing what a sheet asks an expert, and the evidence that each row shows."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.relations.cluster_types import CLUSTER_TYPES
from thesaurus_builder.review import rows
from thesaurus_builder.review.decisions import Groups, Member
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.queues import (
    Filter,
    Queues,
    Showing,
    branch_of,
    is_shown,
    relation_of,
)
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.outputs import check_output
from thesaurus_builder.store.staging import staging
from thesaurus_builder.tables import Cell
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Synonym
from thesaurus_builder.workflows.evidence import TOP_CLUSTERS, CorpusEvidence, Quote
from thesaurus_builder.workflows.sheets.layout import SheetRows, write_sheet

KINDS = {"terms": "terms", "links": "links", "definitions": "notes"}
_TERMS_IN_A_CELL = 300  # Excel holds 32,767 characters there


def export_sheet(
    path: Path | str,
    project: Path | str,
    *,
    clusters: str | None = None,
    kinds: Collection[str] = ("terms", "links"),
    branch: str = "",
    size: int | None = None,
    part: int = 1,
    reviewed: bool = False,
    progress: Progress = SILENT,
) -> int:
    """Write an xlsx or CSV of what is left to review, and return its number of rows.

    It holds the clusters of the scheme `clusters`, or else these `kinds`: terms, links and
    definitions. `size` cuts it into parts, most useful first. With `reviewed` it also holds what
    has been decided, for a second opinion.
    """
    check_output(path := Path(path))
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise FileError(path, "must end in .xlsx or .csv.")
    if not kinds or set(kinds) - KINDS.keys():
        raise ThesaurusBuilderError(f"A sheet holds clusters, or any of: {', '.join(KINDS)}.")
    if clusters is not None and size is None:
        size = TOP_CLUSTERS
    if part < 1 or (part > 1 if size is None else size < 1):
        raise ThesaurusBuilderError("To cut a sheet into parts, give a size and a part from 1 up.")
    opened = Project.open(project)
    sheet = _Sheet(opened, "all" if reviewed else "new", branch)
    cut = slice((part - 1) * size, part * size) if size else slice(None)
    table = sheet.items(kinds, cut) if clusters is None else sheet.clusters(clusters, cut)
    if not table:
        nothing = "nothing" if reviewed else "nothing left"
        raise ThesaurusBuilderError(f"There is {nothing} to review there.")
    with opened.store.writing() as transaction:
        transaction.add_sheet_rows({rows.row_id(subject): subject for subject in table})
    with staging(opened.folder, path.parent, progress) as stage:
        write_sheet(stage / path.name, table, of_clusters=clusters is not None)
    return len(table)


class _Sheet:
    def __init__(self, project: Project, showing: Showing, branch: str) -> None:
        self._state: ReviewState = project.state
        self._evidence, self._queues = CorpusEvidence(project, self._state), Queues(self._state)
        self._showing, self._branch = showing, branch

    def clusters(self, scheme: str, cut: slice) -> SheetRows:
        branch = branch_of(self._state, self._branch) if self._branch else None
        wanted = (
            (cluster, groups)
            for cluster, groups in self._evidence.clusters(scheme)
            if is_shown(self._state, groups, self._showing, "")
            if branch is None or any(member.concept in branch for member in groups.pair)
        )
        return {g: self._cluster(c, g) for c, g in islice(wanted, cut.start, cut.stop)}

    def _cluster(self, cluster: Cluster, groups: Groups) -> dict[str, Cell]:
        suggested = self._evidence.typer.suggest(cluster)
        pair = [member.concept for member in groups.pair]
        return {
            "first_group": _joined(groups.first),
            "second_group": _joined(groups.second),
            "suggested_type": CLUSTER_TYPES[suggested.type],
            "suggested_concept": suggested.concept,
            "definition": self._definitions(pair),
            "example": self._example(pair),
        }

    def items(self, kinds: Collection[str], cut: slice) -> SheetRows:
        """Each term is followed by its links, so that the expert thinks about it once."""
        found = [
            item
            for name, kind in KINDS.items()
            if name in kinds
            for item in self._queues.items(Filter(kind, self._showing, branch=self._branch))
        ]
        if "terms" in kinds:
            order = {c: n for n, c in enumerate(dict.fromkeys(ends(item)[0] for item in found))}
            found.sort(key=lambda item: order[ends(item)[0]])
        return {item: self._item(item) for item in found[cut]}

    def _item(self, item: Item) -> dict[str, Cell]:
        title, suggestion = self._state.names.title, self._queues.suggestion(item)
        quoted = (e for e in (suggestion.evidence if suggestion else ()) if e.sentence)
        example = next((f"{e.sentence} ({citation(e.document)})" for e in quoted), "")
        if isinstance(item, Synonym) and not example:
            example = _cited(self._evidence.spelled(item.concept, item.label.text, 1))
        return {
            "term": title(ends(item)[0]),
            "relation": relation_of(item),
            "other": self._state.names.other(item),
            "definition": "" if isinstance(item, Annotation) else self._definitions(ends(item)),
            "example": example or self._example(ends(item)),
            "confidence": round(suggestion.confidence, 2) if suggestion else None,
        }

    def _definitions(self, concepts: Sequence[ConceptId]) -> str:
        thesaurus = self._state.thesaurus
        return "\n".join(
            f"{thesaurus.name(concept)}: " * (len(concepts) > 1) + note.text
            for concept in concepts
            if concept in thesaurus.concepts
            for note in thesaurus.concepts[concept].notes
            if note.kind == "definition"
        )

    def _example(self, concepts: Sequence[ConceptId]) -> str:
        """A sentence with all of them, or else one with each."""
        quotes = self._evidence.quotes(concepts, 1)
        return _cited(quotes or (q for c in concepts for q in self._evidence.quotes([c], 1)))


def _cited(quotes: Iterable[Quote]) -> str:
    return "\n".join(f"{quote.text} ({citation(quote.source)})" for quote in quotes)


def _joined(group: Sequence[Member]) -> str:
    terms = [member.term for member in group[:_TERMS_IN_A_CELL]]
    return "; ".join(terms + ["…"] * (len(group) > len(terms)))
