"""What each row changes: its cells against those handed out, and against the project's now."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from thesaurus_builder.formats.display import one_line, tidy_lines
from thesaurus_builder.reports.entry import nearest_terms
from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.names import MAX_LABEL
from thesaurus_builder.review.record_edits import broader_kind
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Label, Link, Note, Synonym
from thesaurus_builder.wording import quoted
from thesaurus_builder.workflows.sheets.concepts.cells import (
    FORMULA_ERROR,
    is_rewriting,
    is_same_text,
    is_spoilt,
    notes_in,
    terms_in,
)
from thesaurus_builder.workflows.sheets.concepts.columns import (
    ACCEPTED,
    BT,
    KIND,
    NOTE_FIELDS,
    PATH,
    STATUS,
    SUGGESTED,
    TERM,
    WITHDRAWN,
    CellValue,
    ConceptCells,
    Content,
    SheetColumn,
    cell_text,
    column_named,
    in_language,
    kind_values,
)
from thesaurus_builder.workflows.sheets.concepts.handouts import Handout
from thesaurus_builder.workflows.sheets.reading import FilledSheet, RowNumber
from thesaurus_builder.workflows.sheets.report import SheetReport

_STATUSES = {
    spelling: status
    for status, spellings in {
        SUGGESTED: "suggested",
        ACCEPTED: "accepted accept keep yes",
        WITHDRAWN: "withdrawn withdraw rejected reject deprecated delete deleted remove",
    }.items()
    for spelling in spellings.split()
}
NEW_ROW = "new "
"""Begins the stand-in for the identifier of a concept that is yet to be added."""
_MOST_HINTS = 20  # Finding the nearest terms takes time.


class CellChange(NamedTuple):
    """`old` is what the cell is to be changed from, and `now` what the project has."""

    old: tuple[CellValue, ...]
    new: tuple[CellValue, ...]
    now: tuple[CellValue, ...]

    @property
    def added(self) -> list[CellValue]:
        had = _keys(self.old) | _keys(value for value in self.now if not value.is_suggested)
        return [value for value in self.new if value.key not in had]

    @property
    def removed(self) -> list[CellValue]:
        gone = _keys(self.old) - _keys(self.new)
        return [value for value in self.now if value.key in gone]


@dataclass
class ConceptRow:
    """Until a new row's concept is added, `key` is a stand-in for its identifier."""

    number: RowNumber
    cells: dict[SheetColumn, str]
    id: str
    handout: Handout
    key: str = ""
    is_new: bool = False
    changes: dict[SheetColumn, CellChange] = field(default_factory=dict)

    @property
    def term(self) -> str:
        return one_line(self.cells[TERM])

    @property
    def former_term(self) -> str:
        return cell_text(TERM, self.handout.content.get(TERM, ()))


class RowComparison:
    """`stored` gives what a row held, by its id; `taken` what an earlier import made of it."""

    def __init__(
        self,
        state: ReviewState,
        sheet: FilledSheet,
        report: SheetReport,
        stored: Callable[[str], Any],
        taken: Callable[[ConceptRow], Content],
    ) -> None:
        self._state, self._sheet, self._report = state, sheet, report
        self._stored, self._taken, self._contents = stored, taken, ConceptCells(state)
        self._rows: dict[RowNumber, ConceptRow] = {}

    def changed_rows(self) -> list[ConceptRow]:
        """Bad rows and conflicts go into the report."""
        columns: dict[str, SheetColumn | None] = {}
        for number, cells in self._sheet.rows.items():
            for heading in cells.keys() - columns.keys():
                column = column_named(heading)
                columns[heading] = column and in_language(self._state, column)
            with self._refusing(number):
                self._enter(number, cells, columns)
        self._identify_new_rows()
        for row in self._rows.values():
            with self._refusing(row.number):
                self._compare(row)
        self._refuse_duplicates()
        rows = self._rows.values()
        return [row for row in rows if row.changes and row.number not in self._report.bad_rows]

    @contextmanager
    def _refusing(self, number: RowNumber) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            self._report.bad_rows[number] = str(error)

    # Which concept a row is

    def _enter(
        self, number: RowNumber, typed: dict[str, str], columns: dict[str, SheetColumn | None]
    ) -> None:
        cells: dict[SheetColumn, str] = {}
        for heading, text in typed.items():
            if column := columns[heading]:
                if text and cells.get(column, "") not in ("", text):
                    raise RefusedError(f"It has two columns for “{column.heading}”, which differ.")
                cells[column] = text or cells.get(column, "")
        row_id = typed["id"].lower()
        if not row_id:
            if cells[TERM]:
                self._rows[number] = ConceptRow(number, cells, "", Handout("", {}))
            elif any(text for column, text in cells.items() if column != PATH):
                raise RefusedError("It has neither an id nor a term.")
            return
        if not (stored := self._stored(row_id)):
            raise RefusedError(
                f"This project gave out no id “{typed['id']}”. For a new concept, leave it empty."
            )
        handout, survivor = Handout.of(stored), self._state.derivation.survivor
        for column in (BT, SheetColumn("RT")):
            values = handout.content.get(column, ())
            handout.content[column] = tuple(x._replace(key=survivor(x.key)) for x in values)
        self._rows[number] = ConceptRow(number, cells, row_id, handout, handout.concept)

    def _identify_new_rows(self) -> None:
        """One whose term the project has is about that concept, as when a sheet comes twice."""
        names, rows = self._state.names, self._rows.values()
        renamed = {r.key for r in rows if r.id and r.term.casefold() != r.former_term.casefold()}
        for row in rows:
            if not row.id:
                holder = names.holder(Label(row.term, names.language))
                is_its_term = holder and names.title(holder).casefold() == row.term.casefold()
                if holder and is_its_term and holder not in renamed:
                    row.key = holder
                else:
                    row.key, row.is_new = NEW_ROW + row.term.casefold(), True

    def _refuse_duplicates(self) -> None:
        by_key = defaultdict(list)
        for row in self._rows.values():
            by_key[row.key].append(row)
        for first, *others in by_key.values():
            other = next((row for row in others if row.cells != first.cells), None)
            if other is None:
                for row in others:
                    row.changes = {}
                continue
            for row in (first, *others):
                if row.changes:
                    twin = other if row is first else first
                    self._report.bad_rows[row.number] = (
                        f"Row {twin.number} has the same id. For a new concept, leave it empty."
                        if row.id and row.id == twin.id
                        else f"Row {twin.number} is about “{twin.term}” too. Make them one row."
                    )

    # Which concept a term is

    @cached_property
    def _by_term(self) -> list[dict[str, set[str]]]:
        """By the terms that the rows have, first to the letter; then by those that they had."""
        indexes: list[dict[str, set[str]]] = [defaultdict(set) for _ in range(3)]
        for row in self._rows.values():
            indexes[0][row.term].add(row.key)
            indexes[0][row.id].add(row.key)
            indexes[1][row.term.casefold()].add(row.key)
            indexes[2][row.former_term.casefold()].add(row.key)
        return indexes

    def _find(self, term: str) -> set[str]:
        exact, present, former = self._by_term
        found = exact.get(term) or present.get(term.casefold()) or former.get(term.casefold())
        if not found and len(term) <= MAX_LABEL and (concept := self._state.names.find(term)):
            return {concept}
        return set(map(self._state.derivation.survivor, found or ()))

    def _linked(self, term: str, column: SheetColumn) -> CellValue:
        found = self._find(term)
        if len(found) > 1:
            raise RefusedError(f"Several rows have the term “{term}”. Give the id of one instead.")
        if not found:
            hint = ""
            if len(self._report.bad_rows) < _MOST_HINTS:
                hint = nearest_terms(term, (row.term for row in self._rows.values()))
            raise RefusedError(
                f"Its {column.heading} “{term}” is no term of the sheet or the project. Correct "
                f"it, or add a row for it.{hint}"
            )
        return CellValue(min(found), term)

    # What a row changes

    def _compare(self, row: ConceptRow) -> None:
        handed_out, wanted = row.handout.content, self._wanted(row)
        if not wanted:
            return
        now = {} if row.is_new else self._contents.of(row.key)
        taken, conflicts = self._taken(row), []
        for column, new in wanted.items():
            old, present = handed_out.get(column, ()), now.get(column, ())
            if _keys(new) == _keys(present) and not row.is_new:
                continue
            if not row.is_new and TERM not in now:
                raise RefusedError(f"Conflict: {self._fate(row)} since the sheet was handed out.")
            if self._was_changed(row.key, column, old, present):
                if column in taken and _keys(new) == _keys(taken[column]):
                    continue
                if column not in taken or self._was_changed(
                    row.key, column, taken[column], present
                ):
                    conflicts.append(_conflict(row, column, new, present))
                old = taken.get(column, ())
            row.changes[column] = CellChange(old, new, present)
        if conflicts:
            raise RefusedError(" ".join(["Conflict:", *conflicts]))
        if TERM in row.changes and not row.is_new:
            self._check_renaming(row)
        if not row.changes and row.key in self._state.thesaurus.suggestions:
            self._report.note(row.number, f"“{row.term}” is suggested already, and stays so.")
        elif not row.changes:
            self._report.repeated += 1

    def _fate(self, row: ConceptRow) -> str:
        derivation, term = self._state.derivation, f"“{row.former_term}”"
        if row.key in derivation.merged:
            return (
                f"{term} was merged into “{self._state.names.title(derivation.survivor(row.key))}”"
            )
        return (
            f"{term} was withdrawn" if row.key in derivation.withdrawn else f"{term} left the draft"
        )

    def _check_renaming(self, row: ConceptRow) -> None:
        """Sorting only some of the columns would rename every concept as another."""
        others = self._by_term[2].get(row.term.casefold(), set()) - {row.key}
        if others and row.term.casefold() != row.former_term.casefold():
            raise RefusedError(
                f"Its id is that of “{row.former_term}”, and “{row.term}” is another row's term. "
                "Were only some columns sorted? To join two concepts, withdraw one and give its "
                "term under UF. To pass a term on, free it first, in an import of its own."
            )

    def _wanted(self, row: ConceptRow) -> Content:
        """The values of each cell that is no longer as it was handed out."""
        wanted: Content = {}
        for column, cell in row.cells.items():
            old = row.handout.content.get(column, ())
            if column != KIND and self._was_edited(row, column, cell, old):
                if column == PATH:
                    if row.id:
                        self._report.note(
                            row.number, "Its path is not read. To move it, change BT."
                        )
                elif _keys(new := self._values(column, cell, old)) != _keys(old):
                    wanted[column] = new
        if not row.id:
            if row.is_new and BT in row.cells:
                wanted.setdefault(BT, ())
            if not row.is_new:
                del wanted[TERM]
                wanted = wanted or {TERM: self._contents.of(row.key)[TERM]}
        status = cell_text(STATUS, wanted.get(STATUS, ()))
        if status in ("", SUGGESTED) or (row.is_new and status == ACCEPTED):
            if wanted.pop(STATUS, None) and row.id:
                self._report.note(row.number, "Only an undo makes a concept a suggestion again.")
        elif status == WITHDRAWN:
            return {} if row.is_new else {STATUS: wanted[STATUS]}
        return wanted | self._wanted_kinds(row, wanted)

    def _wanted_kinds(self, row: ConceptRow, wanted: Content) -> Content:
        """One kind serves for every BT, and so goes along when the concept is moved."""
        old, cell = row.handout.content.get(KIND, ()), row.cells.get(KIND)
        was_edited = cell is not None and self._was_edited(row, KIND, cell, old)
        if cell is None or not (was_edited or BT in wanted):
            return {}
        broader = [value.key for value in wanted.get(BT, row.handout.content.get(BT, ()))]
        kinds = [broader_kind(text) for text in filter(str.strip, cell.split(";"))] or [""]
        if not was_edited and len(set(kinds)) > 1:
            had = dict(value.key.split(" ", 1)[::-1] for value in old)
            kinds = [broader_kind(had.get(key, "")) for key in broader]
        elif len(set(kinds)) == 1 and (broader or not (was_edited and kinds[0])):
            kinds = kinds[:1] * len(broader)
        if len(kinds) != len(broader):
            raise RefusedError("Its BT kind needs one kind for all its BT, or one for each.")
        new = kind_values(dict(zip(broader, kinds, strict=True)))
        return {KIND: new} if _keys(new) != _keys(old) else {}

    def _was_edited(
        self, row: ConceptRow, column: SheetColumn, cell: str, old: Iterable[CellValue]
    ) -> bool:
        text = cell_text(column, old)
        shown = tidy_lines(cell) if column.field in NOTE_FIELDS else one_line(cell)
        if is_same_text(shown, text):
            return False
        stayed_text = row.handout.as_text and self._sheet.is_workbook
        if text and not stayed_text and is_rewriting(shown, text):
            self._report.note(
                row.number,
                f"Its {column.heading} “{shown}” is taken for a spreadsheet's way of showing "
                f"“{text}”, and changes nothing.",
            )
            return False
        if FORMULA_ERROR.fullmatch(shown):
            raise RefusedError(f"Its {column.heading} is “{shown}”, the error of a formula.")
        if column != PATH and is_spoilt(shown, text):
            raise RefusedError(
                f"Its {column.heading} has letters that were spoilt when the file was opened or "
                "saved. Retype them, and save it as xlsx or as CSV in UTF-8."
            )
        return True

    def _values(
        self, column: SheetColumn, cell: str, old: tuple[CellValue, ...]
    ) -> tuple[CellValue, ...]:
        def kept(text: str) -> CellValue | None:
            return next((value for value in old if is_same_text(text, value.text)), None)

        if column == STATUS:
            status = _STATUSES.get(cell.casefold().rstrip("."))
            if cell and not status:
                raise RefusedError(f"“{cell}” is no status. Give accepted or withdrawn.")
            texts = [status] if status else []
        elif column == TERM and not cell:
            raise RefusedError(
                "Its term is empty. To take it out of use, make its status withdrawn."
            )
        elif column.field == "term":
            texts = [one_line(cell)] if cell else []
        elif column.field in NOTE_FIELDS:
            texts = notes_in(cell, old)
        elif column.field in ("BT", "RT"):
            texts = terms_in(cell, lambda text: bool(kept(text) or (text and self._is_term(text))))
            return tuple(kept(text) or self._linked(text, column) for text in texts)
        else:
            texts = terms_in(cell, lambda text: bool(kept(text)))
        if column.field == "node label":
            texts = [text.removeprefix("<").removesuffix(">") for text in texts]
        return tuple(kept(text) or CellValue(text, text) for text in texts)

    def _is_term(self, text: str) -> bool:
        names = self._state.names
        return text.casefold() in self._by_term[1] or bool(
            names.holder(Label(text, names.language))
        )

    def _was_changed(
        self,
        concept: ConceptId,
        column: SheetColumn,
        old: Iterable[CellValue],
        now: Iterable[CellValue],
    ) -> bool:
        """By a person. That a later build suggests something else is no conflict."""
        had, has = _keys(old), _keys(now)
        if any(not value.is_suggested for value in now if value.key not in had):
            return True
        gone = (value for value in old if value.key not in has)
        return any(not x.is_suggested or self._is_rejected(concept, column, x) for x in gone)

    def _is_rejected(self, concept: ConceptId, column: SheetColumn, value: CellValue) -> bool:
        language = self._state.names.typed_language(column.language)
        part: Part
        if column.field in ("BT", "RT"):
            part = Link.of(concept, column.field, value.key)
        elif column.field == "UF":
            part = Synonym(concept, Label(value.text, language))
        elif column.field in NOTE_FIELDS:
            note = Note(NOTE_FIELDS[column.field], value.text, language, value.source)
            part = Annotation(concept, note)
        else:
            return False
        return self._state.derivation.suggester.rejected_by(part) is not None


def _keys(values: Iterable[CellValue]) -> set[str]:
    return {value.key for value in values}


def _conflict(
    row: ConceptRow, column: SheetColumn, new: Iterable[CellValue], now: Iterable[CellValue]
) -> str:
    def worded(values: Iterable[CellValue]) -> str:
        return " and ".join(quoted(one_line(value.text) for value in values)) or "empty"

    old = row.handout.content.get(column, ())
    was = f"was {worded(old)} and is now" if row.id else "is already"
    return (
        f"The {column.heading} of “{row.former_term or row.term}” {was} {worded(now)} in the "
        f"project, but {worded(new)} in the sheet."
    )
