"""Writing a row for each concept, in the order of the tree."""

from collections.abc import Collection, Iterable
from pathlib import Path

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.formats.display import filed, one_line
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.review.queues import branch_of
from thesaurus_builder.store.staging import staging
from thesaurus_builder.tables import Cell
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import BROADER_TAGS, ConceptId
from thesaurus_builder.workflows.sheets.concepts.columns import (
    ACCEPTED,
    PATH,
    SUGGESTED,
    USUAL_COLUMNS,
    WITHDRAWN,
    CellValue,
    ConceptCells,
    SheetColumn,
    cell_text,
    in_language,
)
from thesaurus_builder.workflows.sheets.concepts.handouts import Handout
from thesaurus_builder.workflows.sheets.layout import ColumnRange, SheetLayout, write_layout

INSTRUCTIONS = (
    "Each row is a concept. Change whatever cells you like: only what you change is recorded.",
    "To rename a concept, retype its term. To keep the old term too, add it under UF.",
    "To move it, give another term under BT, or none to put it at the top. BT kind may be "
    "generic, partitive or instance.",
    "To add a concept, add a row and leave its id empty. Other rows can name it as their BT.",
    "To translate, add a column such as term (de), UF (de) or definition (de).",
    "Put a semicolon between several terms in a cell, and an empty line between several notes.",
    "Deleting a row changes nothing. To take a concept out of use, make its status withdrawn.",
    "Put your name in the reviewer column, once. Sort the rows and move or delete columns as you "
    "like, but keep the headings and the columns id and term. The path is only for reading.",
)
_WIDTHS = {"id": 15, "BT kind": 12, "notation": 12, "status": 12, "reviewer": 14, "path": 44}
_NOTE_WIDTH, _USUAL_WIDTH = 56, 28
_LONGEST_PATH = 8


def export_concepts(
    path: Path, project: Project, branch: str, languages: Iterable[str], progress: Progress
) -> int:
    """`languages` get empty columns to translate in."""
    state, contents = project.state, ConceptCells(project.state)
    wanted = {concept.id for concept in state.thesaurus.concepts_in_use()}
    if branch:
        wanted &= branch_of(state, branch)
    if not wanted:
        raise ThesaurusBuilderError("There is no concept to put in the sheet.")
    handouts = []
    for concept, above in _in_tree_order(state.thesaurus, wanted).items():
        content = contents.of(concept)
        if above:
            content[PATH] = (CellValue("", one_line(" > ".join(above))),)
        handouts.append(Handout(concept, content, path.suffix.lower() == ".xlsx"))
    found = {*USUAL_COLUMNS, *(column for each in handouts for column in each.content)}
    for language in map(state.names.typed_language, languages):
        fields = "term", "UF", "definition"
        found |= {in_language(state, SheetColumn(field, language)) for field in fields}
    columns = sorted(found, key=SheetColumn.order)
    by_id = {each.row_id: each for each in handouts}
    body: list[list[Cell]] = [
        [row_id, *(cell_text(column, each.content.get(column, ())) for column in columns), ""]
        for row_id, each in by_id.items()
    ]
    with project.store.writing() as transaction:
        transaction.add_concept_rows({row_id: each.stored() for row_id, each in by_id.items()})
    with staging(project.folder, path.parent, progress) as stage:
        write_layout(stage / path.name, _layout(columns), body)
    return len(body)


def _layout(columns: list[SheetColumn]) -> SheetLayout:
    headings = ["id", *(column.heading for column in columns), "reviewer"]
    widths = dict.fromkeys(headings, _USUAL_WIDTH) | _WIDTHS
    widths |= {column.heading: _NOTE_WIDTH for column in columns if "\n" in column.separator}
    return SheetLayout(
        "Concepts",
        headings,
        INSTRUCTIONS,
        widths,
        read_only={"id", "path"},
        choices={
            "BT": ColumnRange("term"),
            "BT kind": list(filter(None, BROADER_TAGS)),
            "status": [SUGGESTED, ACCEPTED, WITHDRAWN],
        },
        takes_new_rows=True,
    )


def _in_tree_order(
    thesaurus: Thesaurus, wanted: Collection[ConceptId]
) -> dict[ConceptId, tuple[str, ...]]:
    """Each once, with the terms above it. Branches come before concepts that stand alone."""
    tops = filed(thesaurus, thesaurus.top_concepts())
    tops.sort(key=lambda concept: not thesaurus.narrower(concept))
    paths: dict[ConceptId, tuple[str, ...]] = {}
    for top in (*tops, *sorted(wanted)):  # A loop has no top.
        pending: list[tuple[ConceptId, tuple[str, ...]]] = [(top, ())]
        while pending:
            concept, above = pending.pop()
            if concept not in paths:
                paths[concept] = above
                path = (*above, thesaurus.name(concept))[-_LONGEST_PATH:]
                below = filed(thesaurus, thesaurus.narrower(concept))
                pending += ((other, path) for other in reversed(below))
    return {concept: above for concept, above in paths.items() if concept in wanted}
