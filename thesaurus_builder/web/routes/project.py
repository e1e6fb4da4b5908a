"""Choosing or making the project, and building it."""

from pathlib import Path

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.project.folders import new_folder, projects_in
from thesaurus_builder.project.inputs import change_settings, documents_of
from thesaurus_builder.web.api import Json, workspace_route
from thesaurus_builder.web.parameters import Params, chosen
from thesaurus_builder.web.workspace import Workspace


def _projects(workspace: Workspace) -> dict[str, Path]:
    return {} if workspace.chosen else projects_in(workspace.home)


def choices(workspace: Workspace, params: Params) -> Json:
    return {
        "home": str(workspace.home),
        "folder": workspace.chosen and str(workspace.chosen),
        "projects": list(_projects(workspace)),
    }


class ProjectChoice(Params):
    open: str = ""
    title: str = ""
    language: str = ""


def choose(workspace: Workspace, params: ProjectChoice) -> None:
    """Open the project called `open`, or else make one."""
    with workspace.changing:
        if workspace.has_project:  # or another tab would go on deciding, in the wrong project
            raise ThesaurusBuilderError("A project is open already. Load the page again.")
        if params.open:
            folder = chosen(params.open, _projects(workspace))
        else:
            folder = workspace.chosen or new_folder(workspace.home, params.title)
            change_settings(folder, {"title": params.title, "language": params.language})
        workspace.chosen = folder.resolve()


def progress(workspace: Workspace, params: Params) -> Json | None:
    build = workspace.build
    if build is None:
        return {"state": "interrupted", "notes": []} if workspace.was_interrupted else None
    return {"state": build.state, "step": build.step, "notes": build.notes, "error": build.error}


def start(workspace: Workspace, params: Params) -> None:
    if not any(documents_of(workspace.folder)):
        raise ThesaurusBuilderError("Add some documents first.")
    workspace.start_build()


def cancel(workspace: Workspace, params: Params) -> None:
    if workspace.build:
        workspace.build.cancel()


ROUTES = [
    workspace_route("/api/projects", choices),
    workspace_route("/api/project", choose, "POST"),
    workspace_route("/api/build", progress),
    workspace_route("/api/build/start", start, "POST"),
    workspace_route("/api/build/cancel", cancel, "POST"),
]
