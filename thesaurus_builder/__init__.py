"""Draft a thesaurus from documents, review it, and export it as SKOS.

The names here are the public interface, as docs/library.md describes it. They are imported on
first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thesaurus_builder.errors import ThesaurusBuilderError as ThesaurusBuilderError
    from thesaurus_builder.formats import FORMATS as FORMATS
    from thesaurus_builder.formats import read_thesaurus as read_thesaurus
    from thesaurus_builder.formats import write_thesaurus as write_thesaurus
    from thesaurus_builder.formats.reports.comparison import write_comparison as write_comparison
    from thesaurus_builder.progress import Progress as Progress
    from thesaurus_builder.project.build import build as build
    from thesaurus_builder.project.build import prepare as prepare
    from thesaurus_builder.project.comparison import compare as compare
    from thesaurus_builder.project.demo import demo as demo
    from thesaurus_builder.project.entry import show as show
    from thesaurus_builder.project.history import list_decisions as list_decisions
    from thesaurus_builder.project.history import list_disagreements as list_disagreements
    from thesaurus_builder.project.history import reviewer_agreement as reviewer_agreement
    from thesaurus_builder.project.matches import import_matches as import_matches
    from thesaurus_builder.project.matches import judge_match as judge_match
    from thesaurus_builder.project.project import Project as Project
    from thesaurus_builder.project.publishing.releases import list_releases as list_releases
    from thesaurus_builder.project.publishing.releasing import preview_release as preview_release
    from thesaurus_builder.project.publishing.releasing import release as release
    from thesaurus_builder.project.reviewing import settle as settle
    from thesaurus_builder.project.reviewing import undo as undo
    from thesaurus_builder.project.sheets.exporting import export_sheet as export_sheet
    from thesaurus_builder.project.sheets.importing import import_sheet as import_sheet
    from thesaurus_builder.project.studies.phrases import find_phrases as find_phrases
    from thesaurus_builder.project.studies.study import study as study
    from thesaurus_builder.project.studies.trees import evaluate_trees as evaluate_trees
    from thesaurus_builder.project.studies.trees import reading_order as reading_order
    from thesaurus_builder.project.studies.trees import term_outline as term_outline
    from thesaurus_builder.project.vocabularies import check as check
    from thesaurus_builder.project.vocabularies import convert as convert
    from thesaurus_builder.project.vocabularies import repair as repair
    from thesaurus_builder.thesaurus.model import Thesaurus as Thesaurus
    from thesaurus_builder.web.server import serve as serve

_MODULES = {
    "FORMATS": "formats",
    "Progress": "progress",
    "Project": "project.project",
    "Thesaurus": "thesaurus.model",
    "ThesaurusBuilderError": "errors",
    "build": "project.build",
    "check": "project.vocabularies",
    "compare": "project.comparison",
    "convert": "project.vocabularies",
    "demo": "project.demo",
    "evaluate_trees": "project.studies.trees",
    "export_sheet": "project.sheets.exporting",
    "find_phrases": "project.studies.phrases",
    "import_matches": "project.matches",
    "import_sheet": "project.sheets.importing",
    "judge_match": "project.matches",
    "list_decisions": "project.history",
    "list_disagreements": "project.history",
    "list_releases": "project.publishing.releases",
    "prepare": "project.build",
    "preview_release": "project.publishing.releasing",
    "read_thesaurus": "formats",
    "reading_order": "project.studies.trees",
    "release": "project.publishing.releasing",
    "repair": "project.vocabularies",
    "reviewer_agreement": "project.history",
    "serve": "web.server",
    "settle": "project.reviewing",
    "show": "project.entry",
    "study": "project.studies.study",
    "term_outline": "project.studies.trees",
    "undo": "project.reviewing",
    "write_comparison": "formats.reports.comparison",
    "write_thesaurus": "formats",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
