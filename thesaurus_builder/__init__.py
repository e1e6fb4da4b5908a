"""Draft a thesaurus from documents, review it, and export it as SKOS.

The names here are the public interface, as docs/library.md describes it. They are imported on
first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thesaurus_builder.errors import ThesaurusBuilderError as ThesaurusBuilderError
    from thesaurus_builder.progress import Progress as Progress
    from thesaurus_builder.project.build import build as build
    from thesaurus_builder.project.demo import demo as demo
    from thesaurus_builder.project.entry import show as show
    from thesaurus_builder.project.project import Project as Project
    from thesaurus_builder.thesaurus.model import Thesaurus as Thesaurus

_MODULES = {
    "Progress": "progress",
    "Project": "project.project",
    "Thesaurus": "thesaurus.model",
    "ThesaurusBuilderError": "errors",
    "build": "project.build",
    "demo": "project.demo",
    "show": "project.entry",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
