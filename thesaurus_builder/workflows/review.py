"""Every decision that a reviewer can make, for the page, the commands and scripts alike."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING, Self

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.review import (
    assisted,
    edits,
    group_edits,
    judging,
    record_edits,
    translating,
    tree_edits,
)
from thesaurus_builder.review.assisted import AssistantSuggestion
from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    UNSURE,
    Edit,
    Judgement,
    Pairing,
    RefusedError,
)
from thesaurus_builder.review.lookup import (
    NamedItem,
    any_concept,
    concept_in_use,
    group_named,
    item_named,
    part_named,
)
from thesaurus_builder.review.record_edits import LabelRole, MatchAnswer
from thesaurus_builder.review.state import Outcome, ReviewState
from thesaurus_builder.review.tree import top_level
from thesaurus_builder.review.tree_edits import Placeable
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    Annotation,
    BroaderKind,
    ConceptId,
    Link,
    MappingKind,
    NoteKind,
)
from thesaurus_builder.workflows.browsing import candidate_named
from thesaurus_builder.workflows.recorder import Recorder, default_reviewer
from thesaurus_builder.workflows.sheets.importing import record_sheet
from thesaurus_builder.workflows.sheets.report import SheetReport
from thesaurus_builder.workflows.translations import SuggestedLabel, Translations

if TYPE_CHECKING:
    from thesaurus_builder.workflows.ranking import RankedTerm, SuggestedPlace


class Review:
    """One reviewer's work on a project. Each decision is on disk when its method returns.

    A `term` is a label or an identifier. Leaving a `with` block refreshes the exports.
    """

    def __init__(
        self, recorder: Recorder, reviewer: str | None = None, progress: Progress = SILENT
    ) -> None:
        self._recorder, self._named, self._progress = recorder, reviewer, progress
        self._reviewer = recorder.known_as(default_reviewer() if reviewer is None else reviewer)
        self._has_decided = False
        self._in_the_way: tuple[NamedItem, ...] = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_decided:
            self._recorder.refresh_exports(self._progress)

    def thesaurus(self, *, only_accepted: bool = False) -> Thesaurus:
        with self._recorder.current() as state:
            return state.derivation.result(only_accepted)

    def _decide(self, edit: Callable[[ReviewState], Edit], comment: str = "") -> Outcome:
        """`edit` is given the latest state, so that names are looked up as they are now."""

        def whole(state: ReviewState) -> Edit:
            links = [_link(state, line) for line in self._in_the_way]
            return edits.with_comment(tree_edits.after_removing(state, links, edit(state)), comment)

        outcome = self._recorder.decide(self._reviewer, whole)
        self._has_decided, self._in_the_way = True, ()
        return outcome

    @contextmanager
    def removing(self, *links: NamedItem) -> Iterator[None]:
        """The first decision in this block also removes these links, which are in its way."""
        self._in_the_way = links
        try:
            yield
        finally:
            self._in_the_way = ()

    def _term(
        self, state: ReviewState, name: str, find: Callable[[ReviewState, str], ConceptId]
    ) -> Placeable:
        return candidate_named(self._recorder.project, state, name) or find(state, name)

    # The card and the tree

    def keep(
        self,
        term: str,
        *,
        under: str | Sequence[str] | EllipsisType | None = ...,
        accept: Iterable[NamedItem] = (),
        reject: Iterable[NamedItem] = (),
        comment: str = "",
    ) -> Outcome:
        """Accept a term or candidate, its place if one is given, and lines of its entry."""

        def edit(state: ReviewState) -> Edit:
            path = None if under is ... else self._path(state, under)
            ticked, unticked = ([part_named(state, x) for x in lines] for lines in (accept, reject))
            return tree_edits.keep(
                state, self._term(state, term, any_concept), path, ticked, unticked
            )

        return self._decide(edit, comment)

    def _path(self, state: ReviewState, under: str | Sequence[str] | None) -> list[Placeable]:
        """None is the top. Of several labels, each that is new is made under the one before."""
        if isinstance(under, str):
            return [self._term(state, under, concept_in_use)] if under else []
        names = state.names
        return [
            name if names.is_known(name) else names.find(name) or names.typed(name)
            for name in under or ()
        ]

    def accept_branch(
        self,
        term: str,
        *,
        strays: Iterable[str] = (),
        accept: Iterable[NamedItem] = (),
        reject: Iterable[NamedItem] = (),
        comment: str = "",
    ) -> Outcome:
        """Accept the terms below this one where they stand. Strays become unplaced."""

        def edit(state: ReviewState) -> Edit:
            left = {concept_in_use(state, stray) for stray in strays}
            ticked, unticked = ([part_named(state, x) for x in lines] for lines in (accept, reject))
            return tree_edits.accept_branch(
                state, concept_in_use(state, term), left, ticked, unticked
            )

        return self._decide(edit, comment)

    def accept_outline(self, *terms: str, comment: str = "") -> Outcome:
        """Accept these as top concepts; by default, all that head the tree."""

        def edit(state: ReviewState) -> Edit:
            named = [concept_in_use(state, term) for term in terms]
            return tree_edits.accept_outline(state, named or top_level(state.derivation).headings)

        return self._decide(edit, comment)

    def withdraw(self, *terms: str, move_up: bool = True, comment: str = "") -> Outcome:
        """Reject terms, and let what was accepted under them take their place."""
        return self._decide(
            lambda state: tree_edits.withdraw(
                state, [self._term(state, term, any_concept) for term in terms], move_up
            ),
            comment,
        )

    # Suggestions, which learn from every decision so far

    def places(self, term: str, limit: int = 5) -> list["SuggestedPlace"]:
        """The likeliest broader terms, after any that are decided. The term need not be in use."""
        with self._recorder.current():
            return self._recorder.ranker.places(term, limit)

    def narrower(self, term: str, limit: int = 10) -> list["RankedTerm"]:
        """What else belongs under it, of the terms and candidates whose place is not decided."""
        with self._recorder.current() as state:
            return self._recorder.ranker.narrower(concept_in_use(state, term), limit)

    def related(self, term: str, limit: int = 5) -> list["RankedTerm"]:
        """The likeliest RT that the thesaurus neither has nor suggests."""
        with self._recorder.current():
            return self._recorder.ranker.related(term, limit)

    def candidates(self, limit: int | None = None) -> list["RankedTerm"]:
        """The terms that nobody has kept or rejected, likeliest to be kept first."""
        with self._recorder.current():
            return self._recorder.ranker.candidates(limit)

    # A language model's suggestions

    def assistant_suggestions(self, term: str | None = None) -> list[AssistantSuggestion]:
        """Those that are open, of all concepts or of one."""
        with self._recorder.current() as state:
            concept = term and concept_in_use(state, term)
            found = self._recorder.project.assistant_suggestions()
            return [one for one in found if not concept or concept in (*one.concepts, one.under)]

    def answer_assistant(
        self,
        suggestion: AssistantSuggestion,
        answer: str,
        *,
        wording: str | None = None,
        comment: str = "",
    ) -> Outcome:
        """Accept one, perhaps in a `wording` of your own, or reject it.

        To accept a cluster's concept, answer with the cluster's type: subgroup or compound.
        """
        return self._decide(
            lambda state: assisted.answer(state, suggestion, answer, wording), comment
        )

    # Answers

    def answer(self, items: Iterable[NamedItem], answer: str, *, comment: str = "") -> Outcome:
        def edit(state: ReviewState) -> Edit:
            project = self._recorder.project
            found = [
                (isinstance(x, str) and candidate_named(project, state, x)) or item_named(state, x)
                for x in items
            ]
            return tree_edits.answer(state, found, answer)

        return self._decide(edit, comment)

    def accept(self, *items: NamedItem, comment: str = "") -> Outcome:
        """Each is a term, or a line such as `("cash", "BT", "asset")`, which accepts its terms."""
        return self.answer(items, ACCEPT, comment=comment)

    def reject(self, *items: NamedItem, comment: str = "") -> Outcome:
        """A concept that had been accepted is withdrawn."""
        return self.answer(items, REJECT, comment=comment)

    def unsure(self, *items: NamedItem, comment: str = "") -> Outcome:
        return self.answer(items, UNSURE, comment=comment)

    def judge(
        self,
        cluster: Cluster,
        type: str,
        concept: str = "",
        *,
        score: int | None = None,
        explanation: str = "",
        links: Iterable[tuple[str, str, str]] = (),
    ) -> Outcome:
        """Give one of `Project.clusters()` its type, by letter or word."""
        pairings = tuple(map(Pairing._make, links))
        judgement = Judgement(type, concept, score, explanation, pairings)
        return self._decide(
            lambda state: judging.judge(state, judging.groups_of(state, cluster), judgement)
        )

    # Concepts

    def add(self, label: str, *, under: str | None = None, comment: str = "") -> Outcome:
        return self._decide(
            lambda state: edits.add_concept(state, label, under and concept_in_use(state, under)),
            comment,
        )

    def move(self, *terms: str, under: str | Sequence[str] | None, comment: str = "") -> Outcome:
        """Put them under that term alone or, with None, at the top."""

        def edit(state: ReviewState) -> Edit:
            found = [self._term(state, term, concept_in_use) for term in terms]
            return tree_edits.move(state, found, self._path(state, under))

        return self._decide(edit, comment)

    def set_top_concepts(self, labels: Iterable[str], *, comment: str = "") -> Outcome:
        """Add these concepts at the top, or move them there."""
        return self._decide(lambda state: edits.supply_top_concepts(state, labels), comment)

    def merge(self, term: str, into: str, *, comment: str = "") -> Outcome:
        """`term` becomes a UF of `into`, which takes over its links and notes."""
        return self._decide(
            lambda state: tree_edits.merge(
                state, self._term(state, term, any_concept), concept_in_use(state, into)
            ),
            comment,
        )

    def split(
        self, term: str, senses: Mapping[str, Sequence[NamedItem]], *, comment: str = ""
    ) -> Outcome:
        """Make a concept for each qualifier, with the lines of the entry that are given for it."""

        def edit(state: ReviewState) -> Edit:
            parts = {
                qualifier: [part_named(state, line) for line in lines]
                for qualifier, lines in senses.items()
            }
            return edits.split(state, concept_in_use(state, term), parts)

        return self._decide(edit, comment)

    def restore(self, term: str, *, comment: str = "") -> Outcome:
        """Put a concept that was rejected, withdrawn, merged or split back in use."""
        return self._decide(lambda state: edits.restore(state, any_concept(state, term)), comment)

    # Labels, links and notes

    def rename(
        self,
        term: str,
        label: str,
        *,
        keep_old: bool = True,
        language: str | None = None,
        comment: str = "",
    ) -> Outcome:
        """The old label stays as a UF, unless told otherwise. In another language it translates."""
        return self._decide(
            lambda state: edits.rename(
                state, concept_in_use(state, term), label, keep_old, language
            ),
            comment,
        )

    def qualify(self, term: str, qualifier: str, *, comment: str = "") -> Outcome:
        return self._decide(
            lambda state: edits.qualify(state, concept_in_use(state, term), qualifier), comment
        )

    def add_synonym(
        self, term: str, label: str, *, language: str | None = None, comment: str = ""
    ) -> Outcome:
        return self._decide(
            lambda state: edits.add_synonym(state, concept_in_use(state, term), label, language),
            comment,
        )

    def link(self, term: str, relation: str, other: str, *, comment: str = "") -> Outcome:
        """Add a BT, NT or RT."""
        return self._decide(
            lambda state: edits.add_link(state, _link(state, (term, relation, other))), comment
        )

    def change_link(self, link: NamedItem, relation: str, *, comment: str = "") -> Outcome:
        """Make it BT, NT, RT, USE or UF, as read from its first term."""

        def edit(state: ReviewState) -> Edit:
            found = _link(state, link)
            is_reversed = found.source != concept_in_use(state, str(link[0]))
            wanted = _INVERSES.get(relation, relation) if is_reversed else relation
            return edits.change_link(state, found, wanted)

        return self._decide(edit, comment)

    def write_note(
        self,
        term: str,
        text: str,
        kind: NoteKind = "scopeNote",
        *,
        replacing: NamedItem | None = None,
        language: str | None = None,
        comment: str = "",
    ) -> Outcome:
        """`replacing` is the line of the note to edit, as in `("cash", "DEF", "Coins.")`."""

        def edit(state: ReviewState) -> Edit:
            old = part_named(state, replacing) if replacing else None
            note = old.note if isinstance(old, Annotation) else None
            return edits.write_note(state, concept_in_use(state, term), kind, text, note, language)

        return self._decide(edit, comment)

    # Translations

    def translations(self, term: str, language: str) -> list[SuggestedLabel]:
        """What the documents in that language might call it, likeliest first."""
        with self._recorder.current() as state:
            concept, tag = concept_in_use(state, term), state.names.typed_language(language)
            return Translations(state).suggestions(concept, tag)

    def translate(
        self, term: str, label: str | None, language: str, *, comment: str = ""
    ) -> Outcome:
        """Give it its preferred label in that language or, with None, say that you are unsure."""

        def edit(state: ReviewState) -> Edit:
            concept = concept_in_use(state, term)
            if label is None:
                return translating.doubt(state, concept, language)
            return translating.translate(state, concept, label, language)

        return self._decide(edit, comment)

    def reject_translations(
        self, term: str, labels: Iterable[str], language: str, *, comment: str = ""
    ) -> Outcome:
        """They are not suggested for it again."""
        return self._decide(
            lambda state: translating.refuse(state, concept_in_use(state, term), labels, language),
            comment,
        )

    # The rest of the record

    def set_kind(self, term: str, broader: str, kind: BroaderKind, *, comment: str = "") -> Outcome:
        """Make a BT generic, partitive or instance, or with "" plain. It is added if need be."""
        return self._decide(
            lambda state: record_edits.set_kind(
                state, _link(state, (term, "BT", broader)), record_edits.broader_kind(kind)
            ),
            comment,
        )

    def add_hidden_label(
        self, term: str, label: str, *, language: str | None = None, comment: str = ""
    ) -> Outcome:
        """One that searches find and displays leave out, such as a misspelling."""
        return self._decide(
            lambda state: record_edits.add_label(
                state, concept_in_use(state, term), "hiddenLabel", label, language
            ),
            comment,
        )

    def change_label(
        self,
        term: str,
        label: str,
        new: str,
        *,
        role: LabelRole | None = None,
        language: str | None = None,
        new_language: str | None = None,
        comment: str = "",
    ) -> Outcome:
        """Give one of a concept's labels another spelling, role or language."""

        def edit(state: ReviewState) -> Edit:
            concept, old = concept_in_use(state, term), state.names.typed(label, language)
            return record_edits.change_label(state, concept, old, role, new, new_language)

        return self._decide(edit, comment)

    def remove_label(
        self, term: str, label: str, *, language: str | None = None, comment: str = ""
    ) -> Outcome:
        """A UF, a hidden label, or the preferred label in another language."""
        return self._decide(
            lambda state: record_edits.remove_label(
                state, concept_in_use(state, term), state.names.typed(label, language)
            ),
            comment,
        )

    def set_notation(self, term: str, *notations: str, comment: str = "") -> Outcome:
        """In place of any that it has. With none given, it has none."""
        return self._decide(
            lambda state: record_edits.set_notations(state, concept_in_use(state, term), notations),
            comment,
        )

    def match(
        self,
        term: str,
        iri: str,
        same: bool = True,
        *,
        kind: MappingKind = "exactMatch",
        comment: str = "",
    ) -> Outcome:
        """Map the concept to one of another vocabulary or, if not `same`, reject that match."""
        return self.match_all([(term, iri, kind if same else False)], comment=comment)

    def match_all(
        self, matches: Iterable[tuple[str, str, MatchAnswer]], *, comment: str = ""
    ) -> Outcome:
        """Each is a term, an IRI, and a kind of mapping, False for none or None for unsure."""

        def edit(state: ReviewState) -> Edit:
            named = [(concept_in_use(state, term), str(iri), kind) for term, iri, kind in matches]
            return record_edits.judge_matches(state, named)

        return self._decide(edit, comment)

    def remove_mapping(self, term: str, iri: str, *, comment: str = "") -> Outcome:
        return self._decide(
            lambda state: record_edits.remove_mapping(state, concept_in_use(state, term), str(iri)),
            comment,
        )

    def group(
        self, label: str, *terms: str, under: str | None = None, comment: str = ""
    ) -> Outcome:
        """Put terms in a collection, new or not. `under` their BT, `label` is a node label."""

        def edit(state: ReviewState) -> Edit:
            concepts = [concept_in_use(state, term) for term in terms]
            above = concept_in_use(state, under) if under else ""
            return group_edits.add_to_group(state, label, concepts, above)

        return self._decide(edit, comment)

    def ungroup(
        self, group: str, *terms: str, under: str | None = None, comment: str = ""
    ) -> Outcome:
        """Take terms out of a collection or array. With none given, the group is removed."""

        def edit(state: ReviewState) -> Edit:
            key = group_named(state, group, under)
            if not terms:
                return group_edits.remove_group(state, key)
            concepts = [concept_in_use(state, term) for term in terms]
            return group_edits.remove_from_group(state, key, concepts)

        return self._decide(edit, comment)

    def rename_group(
        self,
        group: str,
        label: str,
        *,
        under: str | None = None,
        language: str | None = None,
        comment: str = "",
    ) -> Outcome:
        return self._decide(
            lambda state: group_edits.rename_group(
                state, group_named(state, group, under), label, language
            ),
            comment,
        )

    # The log

    def import_sheet(
        self, path: Path | str, *, dry_run: bool = False, skip_bad_rows: bool = False
    ) -> SheetReport:
        """Record a filled-in sheet's new answers, as one decision."""
        report = record_sheet(self._recorder, Path(path), self._named, dry_run, skip_bad_rows)
        self._has_decided |= not dry_run
        return report

    def settle(self, disagreement: str, in_favour_of: str, *, comment: str = "") -> Outcome:
        return self._decide(lambda state: edits.settle(state, disagreement, in_favour_of), comment)

    def undo(self, number: int | None = None) -> Outcome:
        """By default the reviewer's latest decision. One that a later one needs is refused."""
        outcome = self._recorder.undo(self._reviewer, number)
        self._has_decided = True
        return outcome


_INVERSES = {"BT": "NT", "NT": "BT", "USE": "UF", "UF": "USE"}


def _link(state: ReviewState, named: NamedItem) -> Link:
    part = part_named(state, named)
    if not isinstance(part, Link):
        raise RefusedError("That is not a BT, NT or RT.")
    return part


def undo(
    project: Path | str,
    number: int | None = None,
    *,
    reviewer: str | None = None,
    progress: Progress = SILENT,
) -> str:
    """Undo a decision, by default the reviewer's latest; refresh the exports; say what was done."""
    with Review(Recorder(project), reviewer or None, progress) as review:
        return review.undo(number).summary


def settle(
    project: Path | str,
    disagreement: str,
    in_favour_of: str,
    *,
    reviewer: str | None = None,
    progress: Progress = SILENT,
) -> str:
    """Let one reviewer's answer hold; refresh the exports; say what was done."""
    with Review(Recorder(project), reviewer or None, progress) as review:
        return review.settle(disagreement, in_favour_of).summary


def import_sheet(
    path: Path | str,
    project: Path | str,
    *,
    reviewer: str | None = None,
    dry_run: bool = False,
    skip_bad_rows: bool = False,
    progress: Progress = SILENT,
) -> SheetReport:
    """Record a sheet's new answers and refresh the exports; with `dry_run`, only report on it."""
    with Review(Recorder(project), reviewer or None, progress) as review:
        return review.import_sheet(path, dry_run=dry_run, skip_bad_rows=skip_bad_rows)
