"""Connecting a language model, asking it, and what it has suggested."""

from collections.abc import Iterable
from contextlib import closing
from functools import partial

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.assistant.connection import (
    KEY_VARIABLE,
    ConsentNeededError,
    chosen_connection,
    is_this_computer,
    read_connection,
    write_connection,
)
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.review.assisted import AssistantSuggestion, Task, is_open
from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.web.api import Json, route, workspace_route
from thesaurus_builder.web.parameters import Count, Params
from thesaurus_builder.web.views import evidence_view
from thesaurus_builder.web.workspace import ReviewContext, Workspace
from thesaurus_builder.workflows.assistant import ask_assistant
from thesaurus_builder.workflows.review import Review


def connection(workspace: Workspace, params: Params) -> Json:
    view: Json = {"key_variable": KEY_VARIABLE}
    if found := read_connection(workspace.folder):
        view |= found._asdict() | {"is_local": is_this_computer(found.address)}
    return view


class ConnectParams(Params):
    address: str = ""
    model: str = ""
    agreed: bool = False


def connect(workspace: Workspace, params: ConnectParams) -> Json:
    """Gives a `warning` to agree to, or else connects if the server has a model to ask."""
    from thesaurus_builder.assistant.client import AssistantError, ChatClient  # slow to load

    try:
        chosen = chosen_connection(workspace.folder, params.address, params.model, params.agreed)
    except ConsentNeededError as needed:
        return {"warning": needed.warning}
    if chosen and not chosen.model:
        try:
            with closing(ChatClient(chosen.address)) as client:
                chosen = chosen._replace(model=client.only_model())
        except AssistantError as error:
            raise ThesaurusBuilderError(
                f"The assistant at {chosen.address} " + str(error)
            ) from error
    if workspace.assistant:
        workspace.assistant.cancel()  # or it would go on sending to the former address
    write_connection(workspace.folder, chosen)
    return {}


class AskParams(Params):
    """About a `concept`, the `cluster` with that key, or else the whole draft."""

    concept: str | None = None
    branch: bool = False
    cluster: str = ""
    scheme: str = ""
    tasks: tuple[Task, ...] | None = None


def ask(workspace: Workspace, params: AskParams) -> None:
    about: str | Cluster | None = params.concept
    with workspace.context() as context:
        if params.cluster:
            if not (found := context.evidence.cluster_queue(params.scheme).find(params.cluster)):
                raise RefusedError("That cluster is no longer in this scheme.")
            about = found[0]
    work = partial(ask_assistant, workspace.folder, about, branch=params.branch, tasks=params.tasks)
    workspace.start_assistant(work)


def progress(workspace: Workspace, params: Params) -> Json | None:
    if not (run := workspace.assistant):
        return None
    return {name: getattr(run, name) for name in ("state", "done", "total", "found", "notes")}


def cancel(workspace: Workspace, params: Params) -> None:
    if workspace.assistant:
        workspace.assistant.cancel()


class AssistantListParams(Params):
    task: Task | None = None
    limit: Count = 100


def suggestions(context: ReviewContext, params: AssistantListParams) -> Json:
    """Translations have a queue of their own, and are only counted."""
    found = context.project.assistant_suggestions()
    listed = [one for one in found if one.task != "translation"]
    shown = [one for one in listed if params.task in (None, one.task)]
    rows = _views(context, shown[: params.limit])
    return {"count": len(shown), "rows": rows, "translations": len(found) - len(listed)}


def for_concept(context: ReviewContext, concept: str) -> list[Json]:
    """Broader concepts for it, or below it. Its UF and notes are among the lines of its entry."""
    own = (
        one for one in context.project.snapshot.assisted if concept in (*one.concepts, one.under)
    )
    return _views(context, (one for one in own if one.task == "broader"))


def for_cluster(context: ReviewContext, key: str) -> list[Json]:
    found = context.project.snapshot.assisted
    return _views(context, (one for one in found if one.groups and one.groups.key == key))


def _views(context: ReviewContext, found: Iterable[AssistantSuggestion]) -> list[Json]:
    title = context.state.names.title
    return [
        {
            name: getattr(one, name)
            for name in ("key", "task", "text", "language", "model", "occurs")
        }
        | {
            "concepts": [{"id": concept, "label": title(concept)} for concept in one.concepts],
            "under": one.under and title(one.under),
            "is_new": one.task == "broader" and not context.state.names.find(one.text),
            "evidence": evidence_view(one.evidence),
        }
        for one in found
        if is_open(context.state, one)
    ]


class AssistantAnswer(Params):
    key: str
    answer: str
    wording: str | None = None
    comment: str = ""


def answer(review: Review, context: ReviewContext, params: AssistantAnswer) -> Outcome:
    for one in context.project.snapshot.assisted:
        if one.key == params.key:
            return review.answer_assistant(
                one, params.answer, wording=params.wording, comment=params.comment
            )
    raise RefusedError("The assistant has since suggested something else. Look again.")


ROUTES = [
    workspace_route("/api/assistant", connection),
    workspace_route("/api/assistant/connect", connect, "POST"),
    workspace_route("/api/assistant/ask", ask, "POST"),
    workspace_route("/api/assistant/progress", progress),
    workspace_route("/api/assistant/cancel", cancel, "POST"),
    route("/api/assistant/suggestions", suggestions),
]
