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
from thesaurus_builder.wording import counted
from thesaurus_builder.workflows.assistant.asker import Asker
from thesaurus_builder.workflows.assistant.planning import Planner, cluster_request
from thesaurus_builder.workflows.assistant.suggesting import Request, SuggestionMaker
from thesaurus_builder.workflows.exports import write_exports
from thesaurus_builder.workflows.translations import languages_of

LIMIT = 50
"""Questions of each kind, when the whole draft is asked about."""
STEP = "Asking the assistant"


def run_assistant(
    folder: Path,
    about: str | Cluster | None,
    branch: bool,
    tasks: Iterable[str] | None,
    progress: Progress,
) -> list[AssistantSuggestion]:
    """Gives the suggestions that are open. What was answered before a cancellation is kept."""
    if not (connection := read_connection(folder)):
        raise ThesaurusBuilderError("There is no assistant yet. " + advice.CONNECT_ASSISTANT)
    progress.step(STEP)
    project = Project(folder)
    maker = SuggestionMaker(project)
    requests = _requests(maker, about, branch, tasks)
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
) -> list[Request]:
    state, thesaurus = maker.state, maker.state.thesaurus
    if isinstance(about, Cluster):
        return [cluster_request(groups_of(state, about), state.names.language)]
    chosen, into = _tasks(tasks), languages_of(maker.project.settings, state)[1:]
    if chosen == ["translation"] and not into:
        raise ThesaurusBuilderError(
            "There is no language to translate into. " + advice.ADD_LANGUAGE
        )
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
            if one := maker.suggestion(request, asker.ask):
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
            "Answers of the assistant that were no label or note in the right language, "
            "and were left out: "
            f"{maker.unusable:,} of {maker.replies:,}."
        )
