"""The settings that the page may change. None of them names a path or another computer."""

from typing import get_args

from pydantic import BaseModel

from thesaurus_builder.advice import SETTING_LABELS
from thesaurus_builder.affinity.clusters import LINKAGES
from thesaurus_builder.affinity.schemes import SCHEMES
from thesaurus_builder.project.inputs import change_settings
from thesaurus_builder.project.settings import TYPES, Settings
from thesaurus_builder.project.settings_file import read_settings
from thesaurus_builder.web.api import Json, workspace_route
from thesaurus_builder.web.parameters import MalformedRequestError, Params
from thesaurus_builder.web.workspace import Workspace

SettingValue = bool | int | float | str | None
_ABOUT = {
    "title": "Shown in every export.",
    "base_iri": "A web address of yours, with which every concept's IRI begins.",
    "description": "What the thesaurus covers.",
    "creator": "Who made it. For the VocPub format, write: Name <https://its.site>",
    "publisher": "Who publishes it. For the VocPub format, write: Name <https://its.site>",
    "licence": "The web address of its licence.",
}
_DRAFTING = {
    "language": "That of the documents: en, de or fr. Any other needs a term list. "
    "For several, put the main one first: en, fr",
    "max_terms": "Leave it empty for a number that suits the documents.",
    "plural": "Write English count nouns in the plural, as in ISO 25964.",
    "use_model": "They give better links. The model is downloaded once.",
    "deduplicate": "Automatic means yes, unless you gave a term list of your own.",
    "strict": "Stop at a file that cannot be read, instead of skipping it.",
    "columns": "For documents in a table, if the wrong column is read. Write: Transcript=text",
    "scheme": "How the nearness of two terms is measured, for the clusters.",
    "linkage": "How groups of terms merge into clusters.",
    "min_support": "How often two terms must occur together to be clustered.",
}
_CHOICES = {"scheme": list(map(str, SCHEMES)), "linkage": LINKAGES}


def _value(settings: Settings, name: str) -> object:
    """Of the columns, only the documents' are set here. The others have a dialog of their own."""
    if name == "language":
        return ", ".join(settings.languages)
    return settings.columns_of("corpus") if name == "columns" else getattr(settings, name)


def _control(settings: Settings, name: str, hint: str) -> Json:
    own = str if name == "columns" else TYPES[name]
    kind, *optional = get_args(own) or (own,)
    return {
        "name": name,
        "label": SETTING_LABELS[name],
        "hint": hint,
        "kind": kind.__name__,
        "optional": bool(optional),
        "choices": _CHOICES.get(name),
        "value": _value(settings, name),
    }


def form(workspace: Workspace, params: Params) -> Json:
    settings = read_settings(workspace.folder)
    return {
        part: [_control(settings, name, hint) for name, hint in names.items()]
        for part, names in (("about", _ABOUT), ("drafting", _DRAFTING))
    }


class SeenValue(BaseModel):
    value: SettingValue = None


class SettingChange(Params):
    """With `seen`, it is saved only if the setting still has that value."""

    name: str
    value: SettingValue = None
    seen: SeenValue | None = None


def change(workspace: Workspace, params: SettingChange) -> Json:
    name = params.name
    if name not in _ABOUT | _DRAFTING:
        raise MalformedRequestError("name")
    with workspace.changing:
        current = _value(read_settings(workspace.folder), name)
        if params.seen and params.seen.value != current:
            return {"value": current, "problem": _changed_elsewhere(params.value)}
        value = f"corpus: {params.value or ''}" if name == "columns" else params.value
        settings = change_settings(workspace.folder, {name: value})
        if name in _DRAFTING:
            workspace.mark_outdated()
    return {"value": _value(settings, name)}


def _changed_elsewhere(typed: object) -> str:
    wanted = {True: "Yes", False: "No"}[typed] if isinstance(typed, bool) else typed
    return (
        f"Not saved: “{wanted}”. This had been changed elsewhere meanwhile, and now shows that "
        "change. To replace it, enter yours again."
    )


ROUTES = [workspace_route("/api/settings", form), workspace_route("/api/setting", change, "POST")]
