"""Handing out sheets, and taking them in."""

import tempfile
from pathlib import Path

from starlette.responses import Response

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.store.file_names import safe_name
from thesaurus_builder.web.api import Fields, Json, attachment, upload_route, workspace_route
from thesaurus_builder.web.workspace import Workspace
from thesaurus_builder.workflows.sheets.exporting import export_sheet
from thesaurus_builder.workflows.sheets.importing import import_sheet
from thesaurus_builder.workflows.sheets.reading import read_sheet


def hand_out(workspace: Workspace, fields: Fields) -> Response:
    kinds, branch = fields.text("kinds").split(), fields.text("branch").strip()
    part = fields.number("part", 1)
    name = "-".join(["review", *kinds, *branch.split(), *([str(part)] if part > 1 else [])])
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, safe_name(f"{name}.{fields.choice('format', ('xlsx', 'csv'))}"))
        export_sheet(
            file,
            workspace.folder,
            clusters=fields.text("scheme") if kinds == ["clusters"] else None,
            kinds=["terms"] if kinds == ["clusters"] else kinds,
            branch=branch,
            size=fields.number("size") or None,
            part=part,
            reviewed=fields.flag("reviewed"),
        )
        return attachment(file)


def take_in(workspace: Workspace, fields: Fields, file: Path) -> Json:
    """A preview lists the bad rows. Only with the user's consent are the others then recorded."""
    preview = fields.flag("preview")
    reviewer = fields.text("by").strip() or read_sheet(file).reviewer()
    if not reviewer and preview:
        return {"reviewer": None}  # the page asks
    if not reviewer:
        raise ThesaurusBuilderError(f"Say who filled in {file.name}.")
    report = import_sheet(
        file,
        workspace.folder,
        reviewer=reviewer,
        dry_run=preview,
        skip_bad_rows=preview or fields.flag("skip_bad_rows"),
    )
    return vars(report)


ROUTES = [workspace_route("/api/sheet", hand_out), upload_route("/api/sheet/import", take_in)]
