"""The documents, lists and thesauri that a build reads."""

import tempfile
from pathlib import Path
from typing import Literal

from pydantic import Field

from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.project import inputs
from thesaurus_builder.project.list_edits import merge_edits
from thesaurus_builder.project.lists import users_lists
from thesaurus_builder.project.settings_file import read_settings
from thesaurus_builder.web.api import Json, Notes, upload_route, without_folder, workspace_route
from thesaurus_builder.web.parameters import Params
from thesaurus_builder.web.routes.previews import ListName, ThesaurusRole
from thesaurus_builder.web.workspace import Workspace
from thesaurus_builder.workflows.demo import sample_folder
from thesaurus_builder.workflows.vocabularies import is_table_file

_THESAURI = "extend", "reference"
_LISTED = 500
_CHANGED_ELSEWHERE = "The list had been changed elsewhere meanwhile."


class OverviewParams(Params):
    text: str = ""


def overview(workspace: Workspace, params: OverviewParams) -> Json:
    folder = workspace.folder
    settings, (own, elsewhere) = read_settings(folder), inputs.documents_of(folder)
    text = params.text.strip().casefold()
    files = {
        "terms": users_lists(folder, settings).get("terms"),
        "top_concepts": settings.top_concepts,
        "extend": settings.extend,
        "reference": workspace.reference or settings.reference,
    }
    return {
        "folder": str(folder),
        "count": len(own),
        "documents": [name for name in own if text in name.casefold()][:_LISTED],
        "elsewhere": [{"name": str(path), "missing": not path.exists()} for path in elsewhere],
        "files": {
            setting: path
            and {
                "name": path.name,
                "missing": not path.exists(),
                "table": setting in _THESAURI
                and path == getattr(settings, setting)
                and is_table_file(path),
            }
            for setting, path in files.items()
        },
    }


class InputParams(Params):
    role: Literal["document", "top_concepts", "extend", "reference"] | ListName = Field(alias="as")
    name: str = ""
    all: bool = False
    columns: str = ""


def add(workspace: Workspace, params: InputParams, file: Path) -> Json:
    role, notes = params.role, Notes()
    with workspace.changing:
        folder = workspace.folder
        if role == "document":
            name, replaced = inputs.add_document(folder, file, params.name)
            answer: Json = {"name": name, "replaced": replaced}
        elif role == "top_concepts":
            answer = {"count": inputs.use_top_concepts(folder, file, notes)}
        elif role in _THESAURI:
            answer = {"count": inputs.use_thesaurus(folder, role, file, params.columns, notes)}
        else:
            answer = {"count": inputs.use_list(folder, role, file, params.columns, notes)}
        _changed(workspace, role)
    return answer | {"notes": [without_folder(note, file) for note in notes.said]}


class ColumnsParams(Params):
    role: ThesaurusRole = Field(alias="as")
    columns: str


def state_columns(workspace: Workspace, params: ColumnsParams) -> Json:
    notes = Notes()
    with workspace.changing:
        count = inputs.state_columns(workspace.folder, params.role, params.columns, notes)
        file = getattr(read_settings(workspace.folder), params.role)
        _changed(workspace, params.role)
    return {"count": count, "notes": [without_folder(note, file) for note in notes.said]}


def add_sample(workspace: Workspace, params: Params) -> None:
    with workspace.changing:
        for file in sorted((sample_folder() / "documents").iterdir()):
            inputs.add_document(workspace.folder, file, file.name)
        _changed(workspace, "document")


def remove(workspace: Workspace, params: InputParams) -> None:
    role = params.role
    with workspace.changing:
        folder = workspace.folder
        if role == "document":
            every = inputs.documents_of(folder).own if params.all else ()
            inputs.remove_documents(folder, [*every, params.name])
        elif role in ("top_concepts", *_THESAURI):
            inputs.change_settings(folder, {role: None})
        else:
            inputs.drop_list(folder, role)
        _changed(workspace, role)


def _changed(workspace: Workspace, role: str) -> None:
    if role == "reference":
        workspace.reference = None
    else:
        workspace.mark_outdated()


class ListNameParams(Params):
    name: ListName


def one_list(workspace: Workspace, params: ListNameParams) -> Json:
    folder, name = workspace.folder, params.name
    answer = {"own": list(users_lists(folder, read_settings(folder))), "text": "", "problem": ""}
    try:
        return answer | {"text": inputs.list_text(folder, name)}
    except FileError as error:  # so that the list can still be replaced
        return answer | {"problem": str(error)}


class ListEdit(InputParams):
    role: ListName = Field(alias="as")
    text: str = ""
    was: str = ""


def save_list(workspace: Workspace, params: ListEdit) -> Json:
    """`was` is the text that the edit began from. Changes saved elsewhere since then are kept."""
    name, text, was = params.role, params.text, params.was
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
            answer = add(workspace, params, file)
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
    answer["notes"] = [note.replace(f"{file.name}: left", "Left") for note in answer["notes"]]
    if is_merged:
        answer["notes"].append(f"{_CHANGED_ELSEWHERE} It now has both changes.")
    return answer


ROUTES = [
    workspace_route("/api/inputs", overview),
    upload_route("/api/inputs/add", add),
    workspace_route("/api/inputs/columns", state_columns, "POST"),
    workspace_route("/api/inputs/sample", add_sample, "POST"),
    workspace_route("/api/inputs/remove", remove, "POST"),
    workspace_route("/api/list", one_list),
    workspace_route("/api/list/save", save_list, "POST"),
]
