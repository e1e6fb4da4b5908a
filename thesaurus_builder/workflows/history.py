"""The log of decisions, and where reviewers stand with one another, as plain values."""

from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.project.project import Project
from thesaurus_builder.review.agreement import Agreement, agreement
from thesaurus_builder.review.decisions import kind_of
from thesaurus_builder.review.positions import AnswerHistory


class LogEntry(NamedTuple):
    """`time` is in ISO 8601. `conflicts` say why a part of the decision does not simply hold."""

    number: int
    time: str
    reviewer: str
    summary: str
    undone: bool
    conflicts: tuple[str, ...]


class Answer(NamedTuple):
    reviewer: str
    answer: str
    comment: str
    stands: bool


class Disagreement(NamedTuple):
    """`code` names it to `settle`; `kind` is clusters, terms, links, notes or other."""

    code: str
    title: str
    kind: str
    answers: tuple[Answer, ...]


def list_decisions(project: Path | str) -> list[LogEntry]:
    """The log, oldest first."""
    state = Project.open(project).state
    conflicts: dict[int, list[str]] = {}
    for (number, _), why in sorted(state.conflicts.items()):
        conflicts.setdefault(number, []).append(why)
    return [
        LogEntry(n, d.time, d.reviewer, d.summary, n in state.undone, tuple(conflicts.get(n, ())))
        for n, d in enumerate(state.log, 1)
    ]


def list_disagreements(project: Path | str) -> list[Disagreement]:
    """Those that are unsettled, oldest first."""
    return list(map(disagreement_in, Project.open(project).state.disagreements()))


def reviewer_agreement(project: Path | str) -> list[Agreement]:
    """Cohen's kappa for each two reviewers and each kind of question that both have answered."""
    return agreement(Project.open(project).state)


def disagreement_in(history: AnswerHistory) -> Disagreement:
    assessment = history.positions[-1].assessment
    answers = tuple(
        Answer(reviewer, position.wording, position.assessment.comment, history.stands(position))
        for reviewer, position in history.current.items()
    )
    return Disagreement(history.key, assessment.title, kind_of(assessment.subject), answers)
