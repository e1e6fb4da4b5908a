"""Previewing and making a release, and looking at those that have been made."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from starlette.responses import FileResponse, PlainTextResponse, Response

from thesaurus_builder.errors import FileError
from thesaurus_builder.project.releases import list_releases
from thesaurus_builder.web.api import Json, Notes, attachment, workspace_route
from thesaurus_builder.web.parameters import Params, chosen
from thesaurus_builder.web.workspace import Workspace
from thesaurus_builder.workflows.release.publish import preview_release, release
from thesaurus_builder.workflows.release.versions import next_version

_ROWS = 300


class VersionParams(Params):
    version: str = ""


def _folder(workspace: Workspace, params: VersionParams) -> Path:
    folders = {one.version: one.folder for one in list_releases(workspace.folder)}
    folder = chosen(params.version, folders)
    if not folder.is_dir():
        raise FileError(folder, "has been moved or deleted.")
    return folder.resolve()


def _cut(rows: Sequence[object]) -> Json:
    return {"count": len(rows), "rows": rows[:_ROWS]}


def preview(workspace: Workspace, params: Params) -> Json:
    seen = preview_release(workspace.folder)
    return {
        "obstacles": seen.obstacles,
        "placeholder": seen.needs_base_iri,
        "next_version": next_version(seen.previous, date.today()),
        "previous": seen.previous,
        "concepts": seen.concepts,
        "changes": _cut([(x.term, x.kind, x.old, x.new) for x in seen.changes]),
        "left_out": {kind: _cut(titles) for kind, titles in seen.left_out.items()},
        "disagreements": _cut(seen.disagreements),
        "losing_broader": _cut(list(seen.losing_broader.items())),
        "conflicts": _cut(seen.conflicts),
        "inherited_errors": _cut(seen.inherited_errors),
        "releases": [
            {name: getattr(one, name) for name in ("version", "date", "concepts", "changes")}
            for one in reversed(list_releases(workspace.folder))
        ],
    }


def make(workspace: Workspace, params: VersionParams) -> Json:
    notes = Notes()
    made = release(params.version.strip(), workspace.folder, progress=notes)
    return {"version": made.version, "folder": str(made.folder), "notes": notes.said}


def archive(workspace: Workspace, params: VersionParams) -> Response:
    folder = _folder(workspace, params)
    return attachment(
        f"release-{folder.name}.zip",
        lambda file: shutil.make_archive(str(file.with_suffix("")), "zip", folder),
    )


class ReleaseFileParams(VersionParams):
    path: str = ""


def file(workspace: Workspace, params: ReleaseFileParams) -> Response:
    folder = _folder(workspace, params)
    with suppress(OSError, ValueError):  # a name that no file can have
        wanted = folder / params.path
        path = (wanted / "index.html" if wanted.is_dir() else wanted).resolve()
        if path.is_relative_to(folder) and path.is_file():
            return FileResponse(path)
    return PlainTextResponse("The release has no such file.", 404)


ROUTES = [
    workspace_route("/api/release", preview),
    workspace_route("/api/release/make", make, "POST"),
    workspace_route("/api/release/archive", archive),
    workspace_route("/releases/{version}/{path:path}", file),
]
