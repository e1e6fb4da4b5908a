"""Showing how a table is read, and keeping the user's corrections."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from thesaurus_builder import advice
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.messages import on_page
from thesaurus_builder.project.settings_file import read_settings
from thesaurus_builder.tables import StatedLayout
from thesaurus_builder.terms.lists import LIST_NAMES
from thesaurus_builder.web.api import Json, Notes, upload_route, without_folder, workspace_route
from thesaurus_builder.web.parameters import Params
from thesaurus_builder.web.workspace import Workspace
from thesaurus_builder.workflows.previews import preview_list, preview_thesaurus

ListName = Annotated[str, Field(pattern=f"^({'|'.join(LIST_NAMES)})$")]
ThesaurusRole = Literal["extend", "reference"]


class PreviewParams(Params):
    """Without `columns`, what the project remembers is tried."""

    role: ThesaurusRole | ListName = Field(alias="as")
    columns: str | None = None


class _PreviewNotes(Notes):
    def how_read(self, message: str) -> None:
        """The controls show that."""


def of_upload(workspace: Workspace, params: PreviewParams, file: Path) -> Json | None:
    """Nothing, if the file is no table."""
    settings, role = read_settings(workspace.folder), params.role
    if params.columns is None and settings.columns_of(role):
        try:
            return _answer(file, role, settings.language, settings.layout_of(role))
        except ThesaurusBuilderError:
            pass  # That was said of a table with other sheets or columns.
    return _answer(file, role, settings.language, StatedLayout.parse(params.columns))


def of_input(workspace: Workspace, params: PreviewParams) -> Json | None:
    file = getattr(read_settings(workspace.folder), params.role)
    if file is None:
        raise ThesaurusBuilderError("That file is no longer in use. Choose it again.")
    return of_upload(workspace, params, file)


def _answer(file: Path, role: str, language: str, stated: StatedLayout) -> Json | None:
    notes = _PreviewNotes()
    if role in LIST_NAMES:
        preview = preview_list(file, role, stated, notes)
    else:
        preview = preview_thesaurus(file, language, stated, notes)
    if preview is None:
        return None
    said = [without_folder(note, file).removeprefix(f"{file.name}: ") for note in notes.said]
    return vars(preview) | {
        "sheets": list(preview.sheets.items()),
        "columns": [column._asdict() for column in preview.columns],
        "problem": on_page(preview.problem).removesuffix(advice.OPEN_COLUMNS),
        "notes": said,
        "stated": {"sheets": stated.sheets, "header": stated.header_row, "roles": stated.roles},
    }


ROUTES = [
    upload_route("/api/inputs/preview", of_upload),
    workspace_route("/api/inputs/table", of_input),
]
