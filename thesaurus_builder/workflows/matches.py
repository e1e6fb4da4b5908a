"""Confirming and rejecting matches with a reference, singly or from a filled-in report."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.messages import joined
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.reports.comparison_sections import ANSWER, ID, THEIR_IRI
from thesaurus_builder.review.decisions import UNSURE, MatchQuestion
from thesaurus_builder.review.record_edits import (
    MatchAnswer,
    judge_matches,
    mapping_kind,
    match_answer,
)
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.tables import column_name, read_table
from thesaurus_builder.thesaurus.values import ConceptId, MappingKind
from thesaurus_builder.workflows.recorder import Recorder, default_reviewer
from thesaurus_builder.workflows.review import Review

_ANSWERS: dict[str, MatchAnswer] = {
    **dict.fromkeys("yes y true x same confirm confirmed accept".split(), "exactMatch"),
    **dict.fromkeys("no n false different reject rejected".split(), False),
    **dict.fromkeys(["unsure", "?"], None),
}


class MatchReport(NamedTuple):
    """How many answers were new."""

    confirmed: int
    rejected: int


def judge_match(
    term: str,
    iri: str,
    same: bool,
    project: Path | str,
    *,
    kind: MappingKind = "exactMatch",
    reviewer: str | None = None,
    progress: Progress = SILENT,
) -> MatchReport:
    """Map a term to the concept with that IRI, or reject that match; refresh the exports."""
    recorder = Recorder(project)
    if (concept := recorder.state.names.find(term)) is None:
        raise ThesaurusBuilderError(f"The thesaurus has no term “{term}”.")
    return _record(recorder, {(concept, iri): kind if same else False}, reviewer, progress)


def import_matches(
    path: Path | str,
    project: Path | str,
    *,
    reviewer: str | None = None,
    progress: Progress = SILENT,
) -> MatchReport:
    """Record the answers in a report of `compare`: all of them or, if a row is bad, none.

    The login name serves as `reviewer` only if the report would replace none of its answers.
    """
    recorder = Recorder(project)
    columns = (ID, THEIR_IRI, ANSWER)
    name = recorder.known_as(reviewer or default_reviewer())
    answers: dict[tuple[ConceptId, str], MatchAnswer] = {}
    problems = []
    for number, cells in read_table(Path(path), columns):
        concept, iri, answer = (cells[column_name(column)] for column in columns)
        if not answer:
            continue
        try:
            same, pair = _answer(answer), (recorder.state.derivation.survivor(concept), iri)
            if same is None and not _is_new(recorder.state, name, *pair, same):
                continue
            if not recorder.state.names.is_known(concept):
                raise ThesaurusBuilderError(
                    "this project has no such concept" + advice.internal_id(concept) + "."
                )
            judge_matches(recorder.state, [(*pair, same)])  # Only to hear its objections.
            if answers.setdefault(pair, same) != same:
                raise ThesaurusBuilderError("an earlier row gives the opposite answer.")
        except ThesaurusBuilderError as error:
            problems.append(f"\n  Row {number}: " + str(error))
    if problems:
        raise FileError(path, "has bad rows, so nothing was recorded." + joined(problems))
    if not reviewer:
        for pair, same in answers.items():
            answered = name in recorder.state.answers(MatchQuestion(*pair))
            if answered and _is_new(recorder.state, name, *pair, same):
                problem = f"differs from the answers under your login name, {name}. "
                raise FileError(path, problem + advice.NAME_REVIEWER)
    return _record(recorder, answers, reviewer, progress)


def _answer(typed: str) -> MatchAnswer:
    if typed.casefold() in _ANSWERS:
        return _ANSWERS[typed.casefold()]
    if kind := mapping_kind(typed):
        return kind
    raise ThesaurusBuilderError(
        f"“{typed}” is no answer. Use yes, no or unsure, or else close, broad, narrow or related."
    )


def _record(
    recorder: Recorder,
    answers: Mapping[tuple[ConceptId, str], MatchAnswer],
    reviewer: str | None,
    progress: Progress,
) -> MatchReport:
    name = recorder.known_as(reviewer or default_reviewer())
    judged = [(*pair, same) for pair, same in answers.items()]
    new = [each for each in judged if _is_new(recorder.state, name, *each)]
    if new:
        outcome = Review(recorder, name).match_all(new)
        notes = outcome.notes()
        for index, assessment in enumerate(outcome.decision.assessments):
            for earlier in recorder.state.own_positions(assessment.subject, name)[-2:-1]:
                notes.setdefault(index, f"It replaces “{earlier.assessment.answer}” by {name}.")
            if index in notes:
                progress.note(f"{assessment.title}: {notes[index]}")
        recorder.refresh_exports(progress)
    given = [same for *_, same in new]
    return MatchReport(sum(map(bool, given)), given.count(False))


def _is_new(
    state: ReviewState, reviewer: str, concept: ConceptId, iri: str, same: MatchAnswer
) -> bool:
    """To be unsure is new only where it takes back an answer."""
    earlier = state.answers(MatchQuestion(concept, iri)).get(reviewer)
    before = earlier.assessment.answer if earlier else UNSURE
    return before != match_answer(same)
