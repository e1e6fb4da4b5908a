"""A spreadsheet for an expert to fill in."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project import log
from thesaurus_builder.project.evidence import CorpusEvidence, Quote
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.staging import staging
from thesaurus_builder.proposals.cluster_types import CLUSTER_TYPES
from thesaurus_builder.review import rows
from thesaurus_builder.review.decisions import UNSURE, Groups, Member
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.judging import SCORES
from thesaurus_builder.review.queues import (
    Filter,
    Queues,
    Showing,
    branch_of,
    is_shown,
    relation_of,
)
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.tables import Cell, fill_sheet, save_workbook, write_table
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Link, Synonym

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Rows = dict[Item | Groups, dict[str, Cell]]
KINDS = {"terms": "terms", "links": "links", "definitions": "notes"}
CLUSTERS_IN_A_SHEET = 50
_TERMS_IN_A_CELL = 300  # Excel holds 32,767 characters there
_ANSWER_WIDTHS = {
    "type": 14,
    "concept": 24,
    "score": 9,
    "explanation": 36,
    "links": 28,
    "answer": 12,
    "comment": 32,
}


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
    path = Path(path)
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise FileError(path, "must end in .xlsx or .csv.")
    if not kinds or set(kinds) - KINDS.keys():
        raise ThesaurusBuilderError(f"A sheet holds clusters, or any of: {', '.join(KINDS)}.")
    if clusters is not None and size is None:
        size = CLUSTERS_IN_A_SHEET
    if part < 1 or (part > 1 if size is None else size < 1):
        raise ThesaurusBuilderError("To cut a sheet into parts, give a size and a part from 1 up.")
    opened = Project.open(project)
    sheet = _Sheet(opened, "all" if reviewed else "new", branch)
    cut = slice((part - 1) * size, part * size) if size else slice(None)
    table = sheet.items(kinds, cut) if clusters is None else sheet.clusters(clusters, cut)
    if not table:
        raise ThesaurusBuilderError(
            f"There is nothing {'' if reviewed else 'left '}to review there."
        )
    with opened.store.writing() as database:
        handed = ((rows.row_id(subject), log.dumps(subject)) for subject in table)
        database.executemany("INSERT OR REPLACE INTO sheet_rows VALUES (?, ?)", handed)
    with staging(opened.folder, path.parent, progress) as stage:
        _write(stage / path.name, table, of_clusters=clusters is not None)
    return len(table)


class _Sheet:
    def __init__(self, project: Project, showing: Showing, branch: str) -> None:
        self._state: ReviewState = project.review_state()
        self._evidence, self._queues = CorpusEvidence(project, self._state), Queues(self._state)
        self._showing, self._branch = showing, branch

    def clusters(self, scheme: str, cut: slice) -> Rows:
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

    def items(self, kinds: Collection[str], cut: slice) -> Rows:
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
        example = next((f"{e.sentence} ({e.document})" for e in quoted), "")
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
    return "\n".join(f"{quote.text} ({quote.source})" for quote in quotes)


def _joined(group: Sequence[Member]) -> str:
    terms = [member.term for member in group[:_TERMS_IN_A_CELL]]
    return "; ".join(terms + ["…"] * (len(group) > len(terms)))


def _write(path: Path, table: Rows, of_clusters: bool) -> None:
    columns = rows.CLUSTER_COLUMNS if of_clusters else rows.ITEM_COLUMNS
    instructions = rows.CLUSTER_INSTRUCTIONS if of_clusters else rows.ITEM_INSTRUCTIONS
    body: list[list[Cell]] = [
        [rows.row_id(subject), *(cells.get(name, "") for name in columns[1:])]
        for subject, cells in table.items()
    ]
    if path.suffix.lower() != ".xlsx":
        noted = ([*row, " ".join(instructions) * (n == 0)] for n, row in enumerate(body))
        write_table(path, [*columns, "instructions"], noted, bom=True)
    elif of_clusters:
        choices = {"type": [*CLUSTER_TYPES.values(), UNSURE], "score": list(map(str, SCORES))}
        _write_workbook(path, columns, body, choices, instructions)
    else:
        has_links = any(isinstance(subject, Link | Synonym) for subject in table)
        answers = rows.LINK_ANSWERS if has_links else rows.LINK_ANSWERS[:3]
        _write_workbook(path, columns, body, {"answer": list(answers)}, instructions)


def _write_workbook(
    path: Path,
    columns: list[str],
    body: list[list[Cell]],
    choices: dict[str, list[str]],
    instructions: Iterable[str],
) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Border, PatternFill, Side
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet, guide = book.worksheets[0], book.create_sheet("Instructions")
    sheet.title = "Review"
    fill_sheet(sheet, columns, body)
    wrapped, tint = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", "FFF8DC")
    line = Side("thin", "D9D9D9")
    ruled = Border(line, line, line, line)
    for number, (name, cells) in enumerate(
        zip(columns, sheet.iter_cols(min_row=2), strict=True), 1
    ):
        letter = get_column_letter(number)
        column = sheet.column_dimensions[letter]
        widest = 70 if name in ("definition", "example") else 30
        column.width = _ANSWER_WIDTHS.get(name) or min(column.width, widest)
        for cell in cells:
            cell.alignment = wrapped
            if name in _ANSWER_WIDTHS:
                cell.fill, cell.border = tint, ruled
            if name not in ("score", "confidence"):
                cell.number_format = "@"  # text, so that 1-2 does not turn into a date
        if name in choices:  # It only offers: a letter may be typed for a word.
            menu = DataValidation("list", f'"{",".join(choices[name])}"', allow_blank=True)
            menu.prompt, menu.showInputMessage = "The Instructions sheet explains these.", True
            menu.add(f"{letter}2:{letter}{len(body) + 1}")
            sheet.add_data_validation(menu)
    guide.column_dimensions["A"].width = 110
    for number, text in enumerate(instructions, 1):
        guide.cell(number, 1, text).alignment = wrapped
    _fit_rows(sheet)
    _fit_rows(guide)
    save_workbook(path, book)


def _fit_rows(sheet: "Worksheet") -> None:
    """Not every program makes room for wrapped text by itself."""
    widths = [column.width for column in sheet.column_dimensions.values()]
    for number, row in enumerate(sheet.values, 1):
        lines = (
            len([line for part in str(text).split("\n") for line in wrap(part, int(width) - 2)])
            for text, width in zip(row, widths, strict=True)
        )
        sheet.row_dimensions[number].height = 15 * min(max(lines), 12) + 4
