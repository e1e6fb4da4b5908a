"""Choosing what a sheet asks an expert, and the evidence that each row shows."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.relations.cluster_types import CLUSTER_TYPES
from thesaurus_builder.review.assisted import AssistantSuggestion
from thesaurus_builder.review.decisions import UNSURE, Groups, Member
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.judging import SCORES
from thesaurus_builder.review.queues import Filter, Queues, Showing, branch_of, is_shown
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.staging import staging
from thesaurus_builder.tables import Cell
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Link, Synonym
from thesaurus_builder.workflows.evidence import CorpusEvidence, Quote
from thesaurus_builder.workflows.ranking import Ranker
from thesaurus_builder.workflows.sheets.layout import Choices, RowRange, SheetLayout, write_layout
from thesaurus_builder.workflows.sheets.parts import parts_after, rows_of_part
from thesaurus_builder.workflows.sheets.questions import rows
from thesaurus_builder.workflows.sheets.questions.assisted import asked_cells
from thesaurus_builder.workflows.sheets.questions.places import place_cells, term_to_place
from thesaurus_builder.workflows.sheets.questions.rewording import definition_keys

KINDS = {"terms": "terms", "links": "links", "definitions": "notes"}
_TERMS_IN_A_CELL = 300  # Excel holds 32,767 characters there
_ANSWER_WIDTHS = {
    "type": 14,
    "concept": 24,
    "score": 9,
    "explanation": 36,
    "links": 28,
    "answer": 12,
    "place": 40,
    "comment": 32,
    "reviewer": 16,
}
_SheetRows = dict[rows.RowSubject, dict[str, Cell]]
"""What each row asks about, and its cells by column."""


def export_questions(
    path: Path,
    project: Project,
    *,
    clusters: str | None,
    kinds: Collection[str],
    branch: str,
    size: int | None,
    part: int,
    reviewed: bool,
    by_distance: bool,
    progress: Progress,
) -> int:
    """The arguments are those of `export_sheet`, which has checked them."""
    sheet = _Sheet(project, "all" if reviewed else "new", branch)
    asked = clusters or sorted(kinds)
    order = ["by distance"] if by_distance else []
    series = json.dumps([asked, branch.strip().casefold(), reviewed, *order])
    with project.store.reading() as transaction:
        earlier = transaction.sheet_parts(series)
    if clusters is None:
        left: list[Item | AssistantSuggestion] = [*sheet.assisted(kinds), *sheet.items(kinds)]
        table: _SheetRows = {
            one: _assisted_row(one) if isinstance(one, AssistantSuggestion) else sheet.item_row(one)
            for one in rows_of_part(left, rows.row_id, part, size, earlier)
        }
    else:
        merges = rows_of_part(
            sheet.clusters(clusters, by_distance), rows.row_id, part, size, earlier
        )
        table = {groups: sheet.cluster_row(groups) for groups in merges}
    if not table:
        nothing = "nothing" if reviewed else "nothing left"
        raise ThesaurusBuilderError(f"There is {nothing} to review there.")
    with project.store.writing() as transaction:
        transaction.add_sheet_rows({rows.row_id(subject): subject for subject in table})
        transaction.add_sheet_rows(sheet.definitions_shown)
    with staging(project.folder, path.parent, progress) as stage:
        _write(stage / path.name, table, of_clusters=clusters is not None)
    if size:
        with project.store.writing() as transaction:
            parts = parts_after(earlier, part, map(rows.row_id, table))
            transaction.replace_sheet_parts(series, parts)
    return len(table)


class _Sheet:
    def __init__(self, project: Project, showing: Showing, branch: str) -> None:
        self._state: ReviewState = project.state
        self._evidence, self._queues = CorpusEvidence(project, self._state), Queues(self._state)
        self._showing, self._branch = showing, branch
        self._ranker = Ranker(project, self._state)
        self._places: dict[ConceptId, dict[str, str]] = {}
        self._clusters: dict[Groups, Cluster] = {}
        self._assisted = project.assistant_suggestions()
        self.definitions_shown: dict[str, Annotation] = {}

    def clusters(self, scheme: str, by_distance: bool) -> Iterator[Groups]:
        branch = branch_of(self._state, self._branch) if self._branch else None
        for cluster, groups in self._evidence.clusters(scheme, by_distance=by_distance):
            in_branch = branch is None or any(member.concept in branch for member in groups.pair)
            if in_branch and is_shown(self._state, groups, self._showing, ""):
                self._clusters[groups] = cluster
                yield groups

    def cluster_row(self, groups: Groups) -> dict[str, Cell]:
        suggested = self._evidence.typer.suggest(self._clusters[groups])
        pair = [member.concept for member in groups.pair]
        named = (one for one in self._assisted if one.groups == groups)
        return {
            "first_group": _joined(groups.first),
            "second_group": _joined(groups.second),
            "suggested_type": CLUSTER_TYPES[suggested.type],
            "suggested_concept": suggested.concept,
            "definition": self._definitions(pair),
            "example": self._example(pair),
            "assistant": "".join(f"{one.text}\n{one.evidence[0].reason}" for one in named),
        }

    def assisted(self, kinds: Collection[str]) -> list[AssistantSuggestion]:
        """Its broader concepts. Its UF and notes are items."""
        branch = branch_of(self._state, self._branch) if self._branch else None
        found = (one for one in self._assisted if one.task == "broader" and "links" in kinds)
        return [one for one in found if branch is None or not branch.isdisjoint(one.concepts)]

    def items(self, kinds: Collection[str]) -> list[Item]:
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
        return found

    def item_row(self, item: Item) -> dict[str, Cell]:
        title, suggestion = self._state.names.title, self._queues.suggestion(item)
        quoted = (e for e in (suggestion.evidence if suggestion else ()) if e.sentence)
        example = next((f"{e.sentence} ({citation(e.document)})" for e in quoted), "")
        if isinstance(item, Synonym) and not example:
            example = _cited(self._evidence.spelled(item.concept, item.label.text, 1))
        if suggestion and suggestion.model:
            example = f"{suggestion.evidence[0].reason}\n{example}".strip()
        return {
            "term": title(ends(item)[0]),
            "relation": rows.row_relation(item),
            "other": self._state.names.other(item),
            "definition": "" if isinstance(item, Annotation) else self._definitions(ends(item)),
            "example": example or self._example(ends(item)),
            "confidence": round(suggestion.confidence, 2) if suggestion else None,
            **self._place_cells(term_to_place(item)),
        }

    def _place_cells(self, concept: ConceptId | None) -> dict[str, str]:
        if concept is None or not self._state.thesaurus.in_use(concept):
            return {}
        if concept not in self._places:
            places = self._ranker.places(concept, len(rows.OFFERED_PLACES))
            self._places[concept] = {"place": "", **place_cells(places)}
        return self._places[concept]

    def _definitions(self, concepts: Sequence[ConceptId]) -> str:
        thesaurus = self._state.thesaurus
        lines = []
        for concept in filter(thesaurus.concepts.__contains__, concepts):
            prefix = f"{thesaurus.name(concept)}: " if len(concepts) > 1 else ""
            for note in thesaurus.concepts[concept].notes:
                suggestion = thesaurus.suggestions.get(Annotation(concept, note))
                # Here it could not be told from a quotation. It has a row of its own.
                if note.kind == "definition" and not (suggestion and suggestion.model):
                    lines.append(prefix + note.text)
                    for key in definition_keys(note.text):
                        self.definitions_shown[key] = Annotation(concept, note)
        return "\n".join(lines)

    def _example(self, concepts: Sequence[ConceptId]) -> str:
        """A sentence with all of them, or else one with each."""
        quotes = self._evidence.quotes(concepts, 1)
        return _cited(quotes or (q for c in concepts for q in self._evidence.quotes([c], 1)))


def _assisted_row(one: AssistantSuggestion) -> dict[str, Cell]:
    reason, sentence, document = one.evidence[0]
    quotes = [Quote(sentence, document)] if sentence else []
    return {**asked_cells(one), "example": f"{reason}\n{_cited(quotes)}".strip()}


def _cited(quotes: Iterable[Quote]) -> str:
    return "\n".join(f"{quote.text} ({citation(quote.source)})" for quote in quotes)


def _joined(group: Sequence[Member]) -> str:
    terms = [member.term for member in group[:_TERMS_IN_A_CELL]]
    if len(group) > len(terms):
        terms.append("…")
    return "; ".join(terms)


def _write(path: Path, table: _SheetRows, of_clusters: bool) -> None:
    choices: dict[str, Choices]
    instructions: Sequence[str]
    if of_clusters:
        columns, instructions = rows.CLUSTER_COLUMNS, rows.CLUSTER_INSTRUCTIONS
        choices = {"type": [*CLUSTER_TYPES.values(), UNSURE], "score": list(map(str, SCORES))}
        if any(cells["assistant"] for cells in table.values()):
            columns = rows.ASSISTED_CLUSTER_COLUMNS
    else:
        columns, instructions = rows.ITEM_COLUMNS, rows.ITEM_INSTRUCTIONS
        has_links = any(isinstance(subject, Link | Synonym) for subject in table)
        choices = {"answer": rows.LINK_ANSWERS if has_links else rows.LINK_ANSWERS[:3]}
        if any("place" in cells for cells in table.values()):
            columns = rows.PLACING_COLUMNS
            choices["place"] = RowRange(rows.OFFERED_PLACES[0], rows.OFFERED_PLACES[-1])
    body: list[list[Cell]] = [
        [rows.row_id(subject), *(cells.get(name, "") for name in columns[1:])]
        for subject, cells in table.items()
    ]
    layout = SheetLayout(
        "Review",
        columns,
        instructions,
        _ANSWER_WIDTHS,
        choices,
        tinted=_ANSWER_WIDTHS.keys(),
        read_only=rows.OFFERED_PLACES,
    )
    write_layout(path, layout, body)
