"""The settings that the page may change. None of them names a path or another computer."""

from dataclasses import fields as fields_of
from typing import get_args

from thesaurus_builder.affinity.clusters import LINKAGES
from thesaurus_builder.affinity.schemes import SCHEMES
from thesaurus_builder.project.inputs import change_settings
from thesaurus_builder.project.settings import Settings, read_settings
from thesaurus_builder.web.api import Fields, Json, workspace_route
from thesaurus_builder.web.workspace import Workspace

_ABOUT = {
    "title": ("Title", "Shown in every export."),
    "base_iri": ("Base IRI", "A web address of yours, with which every concept's IRI begins."),
    "description": ("Description", "What the thesaurus covers."),
    "creator": ("Creator", "Who made it."),
    "publisher": ("Publisher", "Who publishes it."),
    "licence": ("Licence", "The web address of its licence."),
}
_DRAFTING = {
    "language": ("Language", "That of the documents: en, de or fr. Any other needs a term list."),
    "max_terms": ("Number of terms", "Leave it empty for a number that suits the documents."),
    "plural": ("Plural terms", "Write English count nouns in the plural, as in ISO 25964."),
    "use_model": ("Term vectors", "They give better links. The model is downloaded once."),
    "deduplicate": ("Set aside repeated text", "Automatic means yes, unless there is a term list."),
    "strict": ("Strict reading", "Stop at a file that cannot be read, instead of skipping it."),
    "scheme": ("Scheme", "How the nearness of two terms is measured, for the clusters."),
    "linkage": ("Linkage", "How groups of terms merge into clusters."),
    "min_support": ("Least support", "How often two terms must occur together to be clustered."),
}
_CHOICES = {"scheme": list(map(str, SCHEMES)), "linkage": LINKAGES}
_TYPES = {setting.name: get_args(setting.type)[0] for setting in fields_of(Settings)}


def _control(settings: Settings, name: str, label: str, hint: str) -> Json:
    kind, *optional = get_args(_TYPES[name]) or (_TYPES[name],)
    return {
        "name": name,
        "label": label,
        "hint": hint,
        "kind": kind.__name__,
        "optional": bool(optional),
        "choices": _CHOICES.get(name),
        "value": getattr(settings, name),
    }


def form(workspace: Workspace, fields: Fields) -> Json:
    settings = read_settings(workspace.folder)
    return {
        part: [_control(settings, name, *words) for name, words in names.items()]
        for part, names in (("about", _ABOUT), ("drafting", _DRAFTING))
    }


def change(workspace: Workspace, fields: Fields) -> Json:
    name = fields.choice("name", _ABOUT | _DRAFTING)
    with workspace.changing:
        settings = change_settings(workspace.folder, {name: fields.get("to", dict).get("value")})
        if name in _DRAFTING:
            workspace.mark_outdated()
    return {"value": getattr(settings, name)}


ROUTES = [workspace_route("/api/settings", form), workspace_route("/api/setting", change, "POST")]
