"""The documents, lists and thesauri that a build reads."""

import tempfile
from pathlib import Path

from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.project import inputs
from thesaurus_builder.project.list_edits import merge_edits
from thesaurus_builder.project.lists import users_lists
from thesaurus_builder.project.settings import read_settings
from thesaurus_builder.terms.lists import LIST_NAMES
from thesaurus_builder.web.api import (
    Fields,
    Json,
    Notes,
    upload_route,
    without_folder,
    workspace_route,
)
from thesaurus_builder.web.workspace import Workspace
from thesaurus_builder.workflows.demo import sample_folder

_THESAURI = "extend", "reference"
_LISTED = 500
_CHANGED_ELSEWHERE = "The list had been changed elsewhere meanwhile."


def overview(workspace: Workspace, fields: Fields) -> Json:
    folder = workspace.folder
    settings, (own, elsewhere) = read_settings(folder), inputs.documents_of(folder)
    text = fields.text("text").strip().casefold()
    files = {
        "terms": users_lists(folder, settings).get("terms"),
        "extend": settings.extend,
        "reference": workspace.reference or settings.reference,
    }
    return {
        "folder": str(folder),
        "count": len(own),
        "documents": [name for name in own if text in name.casefold()][:_LISTED],
        "elsewhere": [{"name": str(path), "missing": not path.exists()} for path in elsewhere],
        "files": {
            setting: path and {"name": path.name, "missing": not path.exists()}
            for setting, path in files.items()
        },
    }


def add(workspace: Workspace, fields: Fields, file: Path) -> Json:
    role, notes = fields.choice("as", ("document", *_THESAURI, *LIST_NAMES)), Notes()
    with workspace.changing:
        folder = workspace.folder
        if role == "document":
            name, replaced = inputs.add_document(folder, file, fields.text("name"))
            answer: Json = {"name": name, "replaced": replaced}
        elif role in _THESAURI:
            answer = {"count": inputs.use_thesaurus(folder, role, file, notes)}
        else:
            answer = {"count": inputs.use_list(folder, role, file)}
        _changed(workspace, role)
    return answer | {"notes": [without_folder(note, file) for note in notes.said]}


def add_sample(workspace: Workspace, fields: Fields) -> None:
    with workspace.changing:
        for file in sorted((sample_folder() / "documents").iterdir()):
            inputs.add_document(workspace.folder, file, file.name)
        _changed(workspace, "document")


def remove(workspace: Workspace, fields: Fields) -> None:
    role = fields.choice("as", ("document", *_THESAURI, *LIST_NAMES))
    with workspace.changing:
        folder = workspace.folder
        if role == "document":
            every = inputs.documents_of(folder).own if fields.flag("all") else ()
            inputs.remove_documents(folder, [*every, fields.text("name")])
        elif role in _THESAURI:
            inputs.change_settings(folder, {role: None})
        else:
            inputs.drop_list(folder, role)
        _changed(workspace, role)


def _changed(workspace: Workspace, role: str) -> None:
    if role == "reference":
        workspace.reference = None
    else:
        workspace.mark_outdated()


def one_list(workspace: Workspace, fields: Fields) -> Json:
    folder, name = workspace.folder, fields.choice("name", LIST_NAMES)
    answer = {"own": list(users_lists(folder, read_settings(folder))), "text": "", "problem": ""}
    try:
        return answer | {"text": inputs.list_text(folder, name)}
    except FileError as error:  # so that the list can still be replaced
        return answer | {"problem": str(error)}


def save_list(workspace: Workspace, fields: Fields) -> Json:
    """`was` is the text that the edit began from. Changes saved elsewhere since then are kept."""
    name, text, was = fields.choice("as", LIST_NAMES), fields.text("text"), fields.text("was")
    with workspace.changing, tempfile.TemporaryDirectory() as scratch:
        try:
            current = inputs.list_text(workspace.folder, name)
        except FileError:  # the page showed the reason in its place
            current = was
        is_merged = current.splitlines() != was.splitlines()
        if is_merged:
            text = merge_edits(was, text, current)
        file = Path(scratch, "list.txt")
        file.write_bytes(text.encode(errors="ignore"))
        try:
            answer = add(workspace, fields, file)
        except FileError as error:
            if error.path != file:
                raise
            if is_merged:
                raise ThesaurusBuilderError(
                    f"Not saved. {_CHANGED_ELSEWHERE} With both changes, it cannot be used: "
                    + error.problem
                ) from error
            place = f"Line {error.line}:" if error.line else "It"
            raise ThesaurusBuilderError(f"{place} " + error.problem) from error
    if is_merged:
        answer["notes"].append(f"{_CHANGED_ELSEWHERE} It now has both changes.")
    return answer


ROUTES = [
    workspace_route("/api/inputs", overview),
    upload_route("/api/inputs/add", add),
    workspace_route("/api/inputs/sample", add_sample, "POST"),
    workspace_route("/api/inputs/remove", remove, "POST"),
    workspace_route("/api/list", one_list),
    workspace_route("/api/list/save", save_list, "POST"),
]
