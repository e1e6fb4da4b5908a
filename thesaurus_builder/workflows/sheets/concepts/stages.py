"""The changes of a sheet as edits, in an order in which each finds what it needs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from thesaurus_builder.formats.display import one_line, tidy_lines
from thesaurus_builder.review import edits, group_edits, record_edits
from thesaurus_builder.review.decisions import ACCEPT, REJECT, Edit, RefusedError
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import (
    MAPPING_KINDS,
    Annotation,
    ConceptId,
    Label,
    Link,
    Note,
    Value,
)
from thesaurus_builder.workflows.sheets.concepts.cells import corrected
from thesaurus_builder.workflows.sheets.concepts.columns import (
    ACCEPTED,
    BT,
    KIND,
    NOTE_FIELDS,
    STATUS,
    TERM,
    TERM_FIELDS,
    WITHDRAWN,
    CellValue,
    SheetColumn,
    cell_text,
    in_language,
)
from thesaurus_builder.workflows.sheets.concepts.differences import CellChange, ConceptRow

EditStage = Callable[[ConceptRow], Iterator[Edit]]


class EditStages:
    """The edits of each stage must be recorded before the next is asked for its own."""

    def __init__(self, state: ReviewState) -> None:
        self._state = state
        self.added: dict[str, ConceptId] = {}
        """The concept that each new row's stand-in came to be."""
        self._new_concepts: set[ConceptId] = set()

    def __iter__(self) -> Iterator[EditStage]:
        return iter((self._remove, self._rename, self._add, self._move, self._fill, self._group))

    def concept(self, key: str) -> ConceptId:
        return self.added.get(key, key)

    def _remove(self, row: ConceptRow) -> Iterator[Edit]:
        """First, so that a label or notation can pass to another concept."""
        state, concept = self._state, row.key
        if _status(row) == WITHDRAWN:
            yield edits.answer(state, [concept], REJECT)
        for column, change in row.changes.items():
            field = column.field
            for value in change.removed:
                if field == "RT" or (column == BT and not _is_move(change)):
                    yield edits.answer(state, [Link.of(concept, field, value.key)], REJECT)
                elif field in TERM_FIELDS and not (field == "term" and change.new):
                    yield record_edits.remove_label(state, concept, self._label(row, column, value))
                elif field in NOTE_FIELDS and value not in _corrections(change).values():
                    note = Annotation(concept, self._note(row, column, value))
                    yield edits.answer(state, [note], REJECT)
                elif field == "notation":
                    said = record_edits.notating(state, concept, self._notation(row, value), False)
                    yield Edit(f"Removed the notation {value.text}", (said,))
                elif field in MAPPING_KINDS:
                    yield record_edits.remove_mapping(state, concept, value.text)
                elif field in ("node label", "collections"):
                    yield group_edits.remove_from_group(state, value.source, [concept])

    def _rename(self, row: ConceptRow) -> Iterator[Edit]:
        if TERM in row.changes and not row.is_new:
            tag = self._state.names.label(row.key).language
            language = tag if self._state.thesaurus.in_main_language(tag) else None
            yield edits.rename(self._state, row.key, row.term, False, language)

    def _add(self, row: ConceptRow) -> Iterator[Edit]:
        if row.is_new:
            edit = edits.add_concept(self._state, row.term)
            concept = str(edit.assessments[0].subject)
            if concept in self._new_concepts:
                raise RefusedError(f"Another new row has “{row.term}” in another spelling.")
            self.added[row.key] = concept
            self._new_concepts.add(concept)
            yield edit

    def _move(self, row: ConceptRow) -> Iterator[Edit]:
        state, concept = self._state, self.concept(row.key)
        if change := row.changes.get(BT):
            if _is_move(change):
                above = self.concept(change.new[0].key) if change.new else None
                yield edits.move(state, [concept], above)
            else:
                for value in change.added:
                    yield edits.add_link(state, Link.broader(concept, self.concept(value.key)))

    def _fill(self, row: ConceptRow) -> Iterator[Edit]:
        state, concept = self._state, self.concept(row.key)
        if _status(row) == ACCEPTED:
            yield edits.answer(state, [concept], ACCEPT)
        for column, change in row.changes.items():
            field, language = column.field, column.language or None
            if column == KIND:
                yield from self._kinds(concept, change)
            corrections = _corrections(change) if field in NOTE_FIELDS else {}
            for value in change.added:
                if field == "term" and language:
                    renaming = edits.rename(state, concept, value.text, False, language)
                    said = (
                        f"Translated “{state.names.title(concept)}” as “{value.text}” ({language})"
                    )
                    yield renaming._replace(summary=said)
                elif field == "UF":
                    yield edits.add_synonym(state, concept, value.text, language)
                elif field == "hidden label":
                    yield record_edits.add_label(
                        state, concept, "hiddenLabel", value.text, language
                    )
                elif field == "RT":
                    yield edits.add_link(state, Link.related(concept, self.concept(value.key)))
                elif field in NOTE_FIELDS:
                    old = corrections.get(value.key)
                    replacing = old and self._note(row, column, old)
                    kind = NOTE_FIELDS[field]
                    yield edits.write_note(state, concept, kind, value.text, replacing, language)
                elif field == "notation":
                    notation = self._notations.claim(concept, value.text)
                    given = record_edits.notating(state, concept, notation, True)
                    said = f"Gave “{state.names.title(concept)}” the notation {notation.text}"
                    yield Edit(said, (given,))
                elif field in MAPPING_KINDS:
                    mapping = concept, value.text, record_edits.mapping_kind(field)
                    yield record_edits.judge_matches(state, [mapping])

    def _kinds(self, concept: ConceptId, change: CellChange) -> Iterator[Edit]:
        thesaurus = self._state.thesaurus
        wanted = {value.key.partition(" ")[2]: "" for value in change.old}
        wanted |= {value.key.partition(" ")[2]: value.text for value in change.new}
        for above, typed in wanted.items():
            link, kind = (
                Link.broader(concept, self.concept(above)),
                record_edits.broader_kind(typed),
            )
            if thesaurus.has_link(link) and thesaurus.kind_of(link) != kind:
                yield record_edits.set_kind(self._state, link, kind)
            elif kind and not thesaurus.has_link(link):
                name = self._state.names.title(link.target)
                raise RefusedError(f"Conflict: It has a BT kind, but is not under “{name}” now.")

    def _group(self, row: ConceptRow) -> Iterator[Edit]:
        state, concept = self._state, self.concept(row.key)
        if change := row.changes.get(SheetColumn("collections")):
            yield from (group_edits.add_to_group(state, x.text, [concept]) for x in change.added)
        if change := row.changes.get(SheetColumn("node label")):
            listed = row.changes[BT].new if BT in row.changes else row.handout.content.get(BT, ())
            broader = [self.concept(x.key) for x in listed] or sorted(
                state.thesaurus.broader(concept)
            )
            if change.added and not broader:
                raise RefusedError("It has a node label, but no BT for that to stand under.")
            for value in change.added:
                yield group_edits.add_to_group(state, value.text, [concept], broader[0])

    @cached_property
    def _notations(self) -> record_edits.Notations:
        return record_edits.Notations(self._state.thesaurus, self._state.derivation.base)

    # A cell shows a value tidied, and the thesaurus may have it otherwise.

    def _is_in(self, column: SheetColumn, language: str) -> bool:
        return in_language(self._state, column._replace(language=language)) == column

    def _label(self, row: ConceptRow, column: SheetColumn, value: CellValue) -> Label:
        labels = self._state.thesaurus.concepts[row.key].labels
        return next(
            x for x in labels if one_line(x.text) == value.key and self._is_in(column, x.language)
        )

    def _note(self, row: ConceptRow, column: SheetColumn, value: CellValue) -> Note:
        entry = self._state.thesaurus.concepts.get(row.key)
        for note in entry.notes if entry else ():
            is_of_column = note.kind == NOTE_FIELDS[column.field] and self._is_in(
                column, note.language
            )
            if is_of_column and tidy_lines(note.text) == value.key:
                return note
        raise RefusedError(f"Its {column.heading} goes with another row's change.")

    def _notation(self, row: ConceptRow, value: CellValue) -> Value:
        notations = self._state.thesaurus.concepts[row.key].notations
        return next(x for x in notations if one_line(x.text) == value.key)


def _status(row: ConceptRow) -> str:
    return cell_text(STATUS, row.changes[STATUS].new) if STATUS in row.changes else ""


def _is_move(change: CellChange) -> bool:
    """To one new place or to the top, as against adding or dropping one BT of several."""
    return len(change.new) < 2 and len(change.added) == len(change.new)


def _corrections(change: CellChange) -> dict[str, CellValue]:
    """For each new note that is much like one that goes, that note. Its source is kept."""
    gone, found = change.removed, {}
    for value in change.added:
        if old := corrected(value.text, gone):
            found[value.key] = old
            gone.remove(old)
    return found


def top_down(
    state: ReviewState, rows: Sequence[ConceptRow]
) -> tuple[list[ConceptRow], list[ConceptRow]]:
    """The rows by their depth in the hierarchy to come, and apart those that close a loop in it.

    In that order no move meets a loop that a later one would have undone.
    """
    moved = {row.key: [x.key for x in row.changes[BT].new] for row in rows if BT in row.changes}
    withdrawn = {row.key for row in rows if _status(row) == WITHDRAWN}
    depths, looped = _depths(moved | {key: [] for key in withdrawn}, state.thesaurus.broader)
    ordered = sorted(rows, key=lambda row: (depths.get(row.key, 0), row.term.casefold(), row.key))
    in_loops = looped & moved.keys()
    return [r for r in ordered if r.key not in in_loops], [r for r in ordered if r.key in in_loops]


def _depths(
    moved: Mapping[str, Sequence[str]], broader: Callable[[str], Iterable[str]]
) -> tuple[dict[str, int], set[str]]:
    """Of the moved concepts and all above them; and which of those are in a loop."""

    def above(concept: str) -> Iterable[str]:
        return moved[concept] if concept in moved else sorted(broader(concept))

    depths: dict[str, int] = {}
    looped: set[str] = set()
    for start in sorted(moved):
        path = {start: iter(above(start))}
        while path:
            concept = next(reversed(path))
            step = next(path[concept], None)
            if step is None:
                depths[concept] = 1 + max((depths.get(x, 0) for x in above(concept)), default=0)
                del path[concept]
            elif step in path:
                looped.update(list(path)[list(path).index(step) :])
            elif step not in depths:
                path[step] = iter(above(step))
    return depths, looped
