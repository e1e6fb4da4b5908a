"""Handing out sheets, and taking them in."""

import re
from functools import partial
from pathlib import Path
from typing import Literal

from starlette.responses import Response

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.store.file_names import safe_name
from thesaurus_builder.web.api import Json, attachment, upload_route, workspace_route
from thesaurus_builder.web.parameters import Count, Params
from thesaurus_builder.web.workspace import Workspace
from thesaurus_builder.workflows.review import import_sheet
from thesaurus_builder.workflows.sheets.exporting import export_sheet
from thesaurus_builder.workflows.sheets.reading import read_sheet


class HandOutParams(Params):
    format: Literal["xlsx", "csv"]
    kinds: str = ""
    branch: str = ""
    scheme: str = ""
    languages: str = ""
    translations: str | None = None
    order: Literal["likeliest", "closest"] = "likeliest"
    size: Count | None = None
    part: Count = 1
    reviewed: bool = False


def hand_out(workspace: Workspace, params: HandOutParams) -> Response:
    kinds, branch = params.kinds.split(), params.branch.strip()
    part = params.part
    of_concepts = kinds == ["concepts"]
    stem = kinds if of_concepts else ["review", *kinds]
    if params.translations:
        stem = ["translations", params.translations]
    name = "-".join([*stem, *branch.split(), *([str(part)] if part > 1 else [])])
    write = partial(
        export_sheet,
        project=workspace.folder,
        concepts=of_concepts,
        languages=re.findall(r"[^\s,;]+", params.languages),
        translations=params.translations,
        clusters=params.scheme if kinds == ["clusters"] else None,
        kinds=["terms"] if kinds == ["clusters"] or params.translations else kinds,
        branch=branch,
        size=params.size,
        part=part,
        reviewed=params.reviewed,
        by_distance=kinds == ["clusters"] and params.order == "closest",
    )
    return attachment(safe_name(f"{name}.{params.format}"), write)


class TakeInParams(Params):
    by: str = ""
    preview: bool = False
    skip_bad_rows: bool = False


def take_in(workspace: Workspace, params: TakeInParams, file: Path) -> Json:
    """A preview lists the bad rows. Only with the user's consent are the others then recorded."""
    preview = params.preview
    reviewer = params.by.strip() or read_sheet(file).reviewer()
    if not reviewer and preview:
        return {"reviewer": None}  # the page asks
    if not reviewer:
        raise ThesaurusBuilderError(f"Say who filled in {file.name}.")
    report = import_sheet(
        file,
        workspace.folder,
        reviewer=reviewer,
        dry_run=preview,
        skip_bad_rows=preview or params.skip_bad_rows,
    )
    return vars(report)


ROUTES = [workspace_route("/api/sheet", hand_out), upload_route("/api/sheet/import", take_in)]
