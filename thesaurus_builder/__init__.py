"""Draft a thesaurus from documents, review it, and export it as SKOS.

The names here are the public interface, as docs/reference/library.md describes it. They are
imported on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thesaurus_builder.errors import ThesaurusBuilderError as ThesaurusBuilderError
    from thesaurus_builder.formats import FORMATS as FORMATS
    from thesaurus_builder.formats import read_thesaurus as read_thesaurus
    from thesaurus_builder.formats import write_thesaurus as write_thesaurus
    from thesaurus_builder.formats.rdf.graphs import from_graph as from_graph
    from thesaurus_builder.formats.rdf.graphs import to_graph as to_graph
    from thesaurus_builder.progress import Progress as Progress
    from thesaurus_builder.project.project import Project as Project
    from thesaurus_builder.project.releases import list_releases as list_releases
    from thesaurus_builder.reports.comparison import write_comparison as write_comparison
    from thesaurus_builder.reports.coverage import write_coverage as write_coverage
    from thesaurus_builder.reports.entry import show as show
    from thesaurus_builder.reports.tags import write_tags as write_tags
    from thesaurus_builder.thesaurus.model import Thesaurus as Thesaurus
    from thesaurus_builder.web.server import serve as serve
    from thesaurus_builder.workflows.assistant import ask_assistant as ask_assistant
    from thesaurus_builder.workflows.assistant import connect_assistant as connect_assistant
    from thesaurus_builder.workflows.build import build as build
    from thesaurus_builder.workflows.build import prepare as prepare
    from thesaurus_builder.workflows.comparison import compare as compare
    from thesaurus_builder.workflows.demo import demo as demo
    from thesaurus_builder.workflows.history import list_decisions as list_decisions
    from thesaurus_builder.workflows.history import list_disagreements as list_disagreements
    from thesaurus_builder.workflows.history import reviewer_agreement as reviewer_agreement
    from thesaurus_builder.workflows.matches import import_matches as import_matches
    from thesaurus_builder.workflows.matches import judge_match as judge_match
    from thesaurus_builder.workflows.release.publish import preview_release as preview_release
    from thesaurus_builder.workflows.release.publish import release as release
    from thesaurus_builder.workflows.review import import_sheet as import_sheet
    from thesaurus_builder.workflows.review import settle as settle
    from thesaurus_builder.workflows.review import undo as undo
    from thesaurus_builder.workflows.sheets.exporting import export_sheet as export_sheet
    from thesaurus_builder.workflows.studies.phrases import find_phrases as find_phrases
    from thesaurus_builder.workflows.studies.study import study as study
    from thesaurus_builder.workflows.studies.trees import evaluate_trees as evaluate_trees
    from thesaurus_builder.workflows.studies.trees import reading_order as reading_order
    from thesaurus_builder.workflows.studies.trees import term_outline as term_outline
    from thesaurus_builder.workflows.tagging.coverage import coverage as coverage
    from thesaurus_builder.workflows.tagging.tags import tag as tag
    from thesaurus_builder.workflows.vocabularies import check as check
    from thesaurus_builder.workflows.vocabularies import convert as convert
    from thesaurus_builder.workflows.vocabularies import repair as repair

_MODULES = {
    "FORMATS": "formats",
    "Progress": "progress",
    "Project": "project.project",
    "Thesaurus": "thesaurus.model",
    "ThesaurusBuilderError": "errors",
    "ask_assistant": "workflows.assistant",
    "build": "workflows.build",
    "check": "workflows.vocabularies",
    "compare": "workflows.comparison",
    "connect_assistant": "workflows.assistant",
    "convert": "workflows.vocabularies",
    "coverage": "workflows.tagging.coverage",
    "demo": "workflows.demo",
    "evaluate_trees": "workflows.studies.trees",
    "export_sheet": "workflows.sheets.exporting",
    "find_phrases": "workflows.studies.phrases",
    "from_graph": "formats.rdf.graphs",
    "import_matches": "workflows.matches",
    "import_sheet": "workflows.review",
    "judge_match": "workflows.matches",
    "list_decisions": "workflows.history",
    "list_disagreements": "workflows.history",
    "list_releases": "project.releases",
    "prepare": "workflows.build",
    "preview_release": "workflows.release.publish",
    "read_thesaurus": "formats",
    "reading_order": "workflows.studies.trees",
    "release": "workflows.release.publish",
    "repair": "workflows.vocabularies",
    "reviewer_agreement": "workflows.history",
    "serve": "web.server",
    "settle": "workflows.review",
    "show": "reports.entry",
    "study": "workflows.studies.study",
    "tag": "workflows.tagging.tags",
    "term_outline": "workflows.studies.trees",
    "to_graph": "formats.rdf.graphs",
    "undo": "workflows.review",
    "write_comparison": "reports.comparison",
    "write_coverage": "reports.coverage",
    "write_tags": "reports.tags",
    "write_thesaurus": "formats",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
