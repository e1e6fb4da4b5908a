"""Asking a language model about a project, and keeping what it suggests."""

from collections.abc import Iterable
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.assistant.connection import chosen_connection, write_connection
from thesaurus_builder.errors import FileError
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.folders import is_project
from thesaurus_builder.review.assisted import AssistantSuggestion


def connect_assistant(
    project: Path | str, address: str, *, model: str | None = None, send_passages: bool = False
) -> None:
    """Let a project ask the server at this address, on this computer; with "", none.

    Another computer's address needs `send_passages`. Nothing is sent yet.
    """
    folder = Path(project)
    if not is_project(folder):
        raise FileError(folder, "there is no project here. " + advice.make_project(folder))
    write_connection(folder, chosen_connection(folder, address, model, send_passages))


def ask_assistant(
    project: Path | str,
    about: str | Cluster | None = None,
    *,
    branch: bool = False,
    tasks: Iterable[str] | None = None,
    progress: Progress = SILENT,
) -> list[AssistantSuggestion]:
    """Ask about a term, with `branch` also those below it; a cluster; or else the whole draft.

    The suggestions are stored, also those from before a cancellation, and the open ones returned.
    A server's failure is a note to `progress`.
    """
    from thesaurus_builder.workflows.assistant.running import run_assistant  # loads the client

    return run_assistant(Path(project), about, branch, tasks, progress)
