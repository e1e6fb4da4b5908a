"""One run of the assistant, from choosing the questions to storing the suggestions."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.assistant.connection import Connection, read_connection
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.review.assisted import TASKS, AssistantSuggestion, Task, is_open, merged
from thesaurus_builder.review.judging import groups_of
from thesaurus_builder.review.lookup import concept_in_use
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.tables.languages import language_named
from thesaurus_builder.wording import counted
from thesaurus_builder.workflows.assistant.asker import Asker
from thesaurus_builder.workflows.assistant.planning import Planner, cluster_request
from thesaurus_builder.workflows.assistant.suggesting import Request, SuggestionMaker
from thesaurus_builder.workflows.exports import write_exports

LIMIT = 50
"""Questions of each kind, when the whole draft is asked about."""
STEP = "Asking the assistant"


def run_assistant(
    folder: Path,
    about: str | Cluster | None,
    branch: bool,
    tasks: Iterable[str] | None,
    languages: Iterable[str],
    progress: Progress,
) -> list[AssistantSuggestion]:
    """Gives the suggestions that are open. What was answered before a cancellation is kept."""
    if not (connection := read_connection(folder)):
        raise ThesaurusBuilderError("There is no assistant yet. " + advice.CONNECT_ASSISTANT)
    progress.step(STEP)
    project = Project(folder)
    maker = SuggestionMaker(project, project.unassisted_state())
    requests = _requests(maker, about, branch, tasks, languages)
    made: list[AssistantSuggestion] = []
    try:
        _ask(folder, connection, maker, requests, made, progress)
    finally:
        if made := list(maker.gathered(made)):
            with project.store.writing() as transaction:
                transaction.replace_assisted(merged(transaction.assisted(), made))
            project = Project(folder)
            write_exports(project, progress)
    return [one for one in merged((), made) if is_open(project.state, one)]


def _requests(
    maker: SuggestionMaker,
    about: str | Cluster | None,
    branch: bool,
    tasks: Iterable[str] | None,
    languages: Iterable[str],
) -> list[Request]:
    state, thesaurus = maker.state, maker.state.thesaurus
    if isinstance(about, Cluster):
        return [cluster_request(groups_of(state, about), state.names.language)]
    chosen, into = _tasks(tasks), _languages(state, languages)
    if chosen == ["translation"] and not into:
        raise ThesaurusBuilderError("Name a language to translate into, other than the main one.")
    if about is None:
        scope = thesaurus.concepts.keys() - state.derivation.base.concepts.keys()
        planner = Planner(maker, scope, single=False)
    else:
        concept = concept_in_use(state, about)
        below = thesaurus.descendants(concept) if branch else set()
        planner = Planner(maker, {concept, *below}, single=not branch)
    limit = LIMIT if about is None else None
    return [request for task in chosen for request in planner.requests(task, into, limit)]


def _tasks(named: Iterable[str] | None) -> list[Task]:
    if named is None:
        return list(TASKS)
    wanted = {named} if isinstance(named, str) else set(named)
    if unknown := wanted.difference(TASKS):
        raise ThesaurusBuilderError(
            f"The assistant has no task “{min(unknown)}”. Give any of: {', '.join(TASKS)}."
        )
    return [task for task in TASKS if task in wanted]


def _languages(state: ReviewState, named: Iterable[str]) -> list[str]:
    """By default the other languages that the thesaurus has labels in."""
    typed = [named] if isinstance(named, str) else named
    tags = {state.names.typed_language(language_named(text) or text.strip()) for text in typed}
    tags = tags or {x.language for c in state.thesaurus.concepts_in_use() for x in c.preferred}
    return sorted(tag for tag in tags if not state.thesaurus.in_main_language(tag))


def _ask(
    folder: Path,
    connection: Connection,
    maker: SuggestionMaker,
    requests: Sequence[Request],
    made: list[AssistantSuggestion],
    progress: Progress,
) -> None:
    done = 0

    def report() -> None:
        progress.step(STEP, done, len(requests))

    with closing(Asker(folder, connection, report)) as asker:
        for request in requests:
            report()
            question = maker.question(request)
            reply = question and asker.ask(question)
            if question and reply and (one := maker.suggestion(request, question, reply)):
                made.append(one)
            done += 1
    if asker.failure:
        progress.note(
            f"The assistant at {connection.address} "
            + str(asker.failure)
            + f" {counted(asker.unanswered, 'question')} went unanswered; all else is as usual."
        )
    if maker.unusable:
        progress.note(
            f"Answers of the assistant that were no label or note, and were left out: "
            f"{maker.unusable:,} of {len(requests) - asker.unanswered:,}."
        )
