"""Comparing the thesaurus with another."""

from functools import partial
from pathlib import Path
from typing import Literal

from starlette.responses import Response

from thesaurus_builder.project.releases import list_releases
from thesaurus_builder.project.settings_file import read_settings
from thesaurus_builder.reports.comparison import write_comparison
from thesaurus_builder.reports.comparison_sections import (
    Section,
    all_sections,
    score_section,
    summary,
)
from thesaurus_builder.thesaurus.comparison import Comparison
from thesaurus_builder.web.api import Json, Notes, attachment, upload_route, workspace_route
from thesaurus_builder.web.parameters import Params, chosen
from thesaurus_builder.web.workspace import Workspace
from thesaurus_builder.workflows.comparison import compare
from thesaurus_builder.workflows.matches import import_matches
from thesaurus_builder.workflows.vocabularies import ThesaurusSource

_ROWS = 300
_CONCEPTS = 4

_ROWS = 300


def _files(workspace: Workspace) -> dict[str, tuple[str, Path]]:
    """Each thesaurus that the project has as a file, with a title for it."""
    settings, files = read_settings(workspace.folder), {}
    reference = workspace.reference or settings.reference
    if reference:
        files["reference"] = f"Reference: {reference.name}", reference
    if settings.extend:
        files["extend"] = f"Being extended: {settings.extend.name}", settings.extend
    for one in reversed(list_releases(workspace.folder)):
        files[f"release {one.version}"] = f"Release {one.version}", one.folder / "thesaurus.ttl"
    return files


def sides(workspace: Workspace, params: Params) -> Json:
    return {key: title for key, (title, _) in _files(workspace).items()}


class ComparisonParams(Params):
    ours: str
    theirs: str
    branch: str = ""
    format: Literal["html", "xlsx"] | None = None


def _compared(workspace: Workspace, params: ComparisonParams) -> Comparison:
    files: dict[str, tuple[str, ThesaurusSource]] = {**_files(workspace)}
    their_title, theirs = chosen(params.theirs, files)
    files["draft"] = "The whole draft", workspace.folder
    if params.ours == "accepted":
        with workspace.context() as context:
            files["accepted"] = (
                "What has been accepted",
                context.project.derived(only_accepted=True),
            )
    our_title, ours = chosen(params.ours, files)
    comparison = compare(ours, theirs, branch=params.branch.strip() or None)
    comparison.ours, comparison.theirs = our_title, their_title
    return comparison


def _table(section: Section) -> Json:
    shown = section._replace(rows=section.rows[:_ROWS]).for_reading()
    return shown._asdict() | {"count": len(section.rows)}


def comparison(workspace: Workspace, params: ComparisonParams) -> Json | Response:
    compared = _compared(workspace, params)
    if params.format:
        return attachment(f"comparison.{params.format}", partial(write_comparison, compared))
    return {
        "counts": [len(compared.only_ours), len(compared.matched), len(compared.only_theirs)],
        "summary": summary(compared),
        "scores": _table(score_section(compared)),
        "sections": list(map(_table, all_sections(compared))),
    }


def take_matches(workspace: Workspace, params: Params, file: Path) -> Json:
    notes = Notes()
    report = import_matches(file, workspace.folder, reviewer=params.reviewer, progress=notes)
    return report._asdict() | {"notes": notes.said}


ROUTES = [
    workspace_route("/api/sides", sides),
    workspace_route("/api/comparison", comparison),
    upload_route("/api/matches", take_matches),
]
