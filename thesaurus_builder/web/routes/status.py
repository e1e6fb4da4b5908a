"""How far the job has come."""

from itertools import islice

from thesaurus_builder.assistant.connection import read_connection
from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES
from thesaurus_builder.project.settings_file import read_settings
from thesaurus_builder.review.queues import is_shown
from thesaurus_builder.web.api import Json, workspace_route
from thesaurus_builder.web.parameters import Params
from thesaurus_builder.web.routes.tree import collections
from thesaurus_builder.web.workspace import ReviewContext, Workspace
from thesaurus_builder.workflows.evidence import TOP_CLUSTERS
from thesaurus_builder.workflows.translations import languages_of


def status(workspace: Workspace, params: Params) -> Json:
    """The `stage` is none, empty or drafted."""
    general = {
        "stage": "none",
        "title": "No project yet",
        "reviewer": params.reviewer,
        "version": [workspace.has_project],
        "progress": {},
        "finished": {},
        "most_bytes": MAX_DOCUMENT_BYTES,
        "building": workspace.is_building,
        "has_assistant": workspace.has_project and bool(read_connection(workspace.folder)),
        "assisting": bool(workspace.assistant and workspace.assistant.state == "running"),
    }
    if workspace.has_draft:
        with workspace.context() as context:
            changed = workspace.is_outdated(context.project.revision)
            return general | _review(context, params) | {"changed": changed}
    if workspace.has_project:
        title = read_settings(workspace.folder).title or workspace.folder.name
        return general | {"stage": "empty", "title": title}
    return general


def _review(context: ReviewContext, params: Params) -> Json:
    project, state, progress = context.project, context.state, context.progress
    reviewer, outline = context.recorder.known_as(params.reviewer), progress.of_outline()
    top = [groups for _, groups in islice(context.evidence.clusters(), TOP_CLUSTERS)]
    judged = sum(g in state.histories and bool(state.histories[g].standing) for g in top)
    finished = {
        "outline": outline.done == outline.total,
        "tree": progress.is_finished_by(reviewer),
        "clusters": not any(is_shown(state, groups, "new", reviewer) for groups in top),
    }
    return {
        "stage": "drafted",
        "title": state.thesaurus.metadata.title or context.project.folder.name,
        "reviewer": reviewer,
        "language": state.names.language,
        "languages": languages_of(project.settings, state),
        "version": [project.revision, len(state.log), project.snapshot.assisted_revision],
        "assisted": sum(one.task != "translation" for one in project.assistant_suggestions()),
        "progress": {
            "outline": outline,
            "tree": progress.of_tree(),
            "clusters": (judged, len(top)),
        },
        "finished": finished,
        "step": next((step for step in finished if not finished[step]), "release"),
        "unplaced": len(progress.unplaced),
        "has_groups": bool(collections(context)),
        "disagreements": len(state.disagreements()),
    }


ROUTES = [workspace_route("/api/status", status)]
