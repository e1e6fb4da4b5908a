"""A project's settings, and `thesaurus.toml`, where they are kept."""

import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin
from urllib.parse import quote, unquote_to_bytes

import tomlkit
from tomlkit.exceptions import TOMLKitError

from thesaurus_builder.affinity.clusters import parse_linkage
from thesaurus_builder.affinity.schemes import DEFAULT_SCHEME, parse_scheme
from thesaurus_builder.corpus.cleaning import clean
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import decode, read_bytes, write_bytes
from thesaurus_builder.project import locations
from thesaurus_builder.terms.lists import MAX_TERMS
from thesaurus_builder.thesaurus.values import PLACEHOLDER_BASE_IRI, Metadata, language_tag

SETTINGS_FILE = "thesaurus.toml"
_MAX_BYTES = 16 * 1024**2
_ESCAPED = "escaped:"
"""Begins a percent-encoded path, whose bytes would not survive being edited as text."""
_FOLDER = "project_folder"
_FOLDER_COMMENT = "Where this file was last saved, so that a moved project finds its inputs."
_BASE_IRI = re.compile(r"""[A-Za-z][\w+.-]*:(?:[^\s<>"{}|\\^`#%]|%[0-9A-Fa-f]{2})+[/#:]""")
_CODES = {"english": "en", "german": "de", "french": "fr"}
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Paths are absolute here. In the file they may be relative to the project's folder."""

    corpus: Annotated[tuple[Path, ...], "The files and folders of documents."] = ()
    language: Annotated[str, "The documents' language: en, de, fr, or another with terms."] = "en"
    title: Annotated[str, "The thesaurus's title."] = ""
    description: Annotated[str, "What it covers."] = ""
    creator: Annotated[str, "Who made it."] = ""
    publisher: Annotated[str, "Who publishes it."] = ""
    licence: Annotated[str, "The address of its licence."] = ""
    base_iri: Annotated[str, "What every concept's IRI begins with."] = PLACEHOLDER_BASE_IRI
    max_terms: Annotated[int | None, "The number of terms to draft; else it suits the corpus."] = (
        None
    )
    plural: Annotated[bool, "Write English count nouns in the plural, as in ISO 25964."] = False
    scheme: Annotated[str, "The affinity scheme whose clusters become RT."] = str(DEFAULT_SCHEME)
    linkage: Annotated[str, "How groups of terms merge: single, average or complete."] = "single"
    min_support: Annotated[int, "The fewest units that a pair must share to be clustered."] = 1
    strict: Annotated[bool, "Stop at a file that cannot be read, instead of skipping it."] = False
    deduplicate: Annotated[
        bool | None, "Set aside repeated text; else on, unless terms is set."
    ] = None
    use_model: Annotated[bool, "Use term vectors."] = True
    extend: Annotated[Path | None, "A thesaurus to start from, and to propose additions to."] = None
    reference: Annotated[Path | None, "A thesaurus to compare with, and to show in review."] = None
    model: Annotated[Path | None, "A folder that holds the model, instead of the download."] = None
    weights: Annotated[Path | None, "A folder of fitted weights, instead of those shipped."] = None
    terms: Annotated[Path | None, "A list that fixes the terms."] = None
    top_concepts: Annotated[Path | None, "A list of the headings that head the draft."] = None
    phrases: Annotated[Path | None, "A list of the only phrases to use."] = None
    stop_words: Annotated[Path | None, "A list of words that are never terms."] = None
    abbreviations: Annotated[Path | None, "A list of lines like: VAT = value added tax"] = None
    inflections: Annotated[Path | None, "A list of lines like: yields = yield"] = None
    subjects: Annotated[Path | None, "A list of the only terms to cluster."] = None

    def metadata(self) -> Metadata:
        shared = {f.name for f in fields(Metadata)} & {f.name for f in fields(self)}
        return Metadata(**{name: getattr(self, name) for name in shared})

    def changed(self, changes: Mapping[str, object], relative_to: Path) -> "Settings":
        """With these values, checked. None or an empty string stands for the default."""
        known = {setting.name: setting for setting in fields(self)}
        values: dict[str, Any] = {}
        for typed, value in changes.items():
            if (name := _name(typed)) not in known:
                close = "".join(f" Did you mean “{n}”?" for n in get_close_matches(name, known, 1))
                raise ThesaurusBuilderError(f"There is no setting “{typed}”.{close}")
            if name in values:
                raise ThesaurusBuilderError(f"The setting “{name}” is given twice.")
            value = value.strip() if isinstance(value, str) else value
            if value is None or value == "":
                values[name] = known[name].default
            else:
                kind, _ = get_args(known[name].type)
                values[name] = _checked(name, _typed(name, kind, value, relative_to))
        return replace(self, **values)


_PATH_SETTINGS = tuple(
    setting.name for setting in fields(Settings) if Path in get_args(get_args(setting.type)[0])
)


def _name(typed: str) -> str:
    return re.sub(r"[- ]", "_", typed.strip().lower()).replace("license", "licence")


def _typed(name: str, kind: Any, value: object, folder: Path) -> Any:
    if get_origin(kind) is tuple:
        several = value if isinstance(value, list | tuple) else [value]
        return tuple(_typed(name, Path, one, folder) for one in several)
    kind = (get_args(kind) or (kind,))[0]
    if kind is Path and isinstance(value, str | Path):
        return _path(name, value, folder)
    if kind is bool and isinstance(value, str):
        value = {"true": True, "false": False}.get(value.lower(), value)
    if kind is int and isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value):
        value = int(value)
    if type(value) is not kind:
        wanted = {bool: "true or false", int: "a whole number"}.get(kind, "text in quotes")
        raise ThesaurusBuilderError(f"The setting “{name}” must be {wanted}, not {value!r}.")
    return clean(value) if isinstance(value, str) else value


def _path(name: str, value: str | Path, folder: Path) -> Path:
    return Path(os.path.realpath(folder / _as_typed(name, value)))


def _as_typed(name: str, value: str | Path) -> Path:
    if isinstance(value, str) and value.startswith(_ESCAPED):
        value = os.fsdecode(unquote_to_bytes(value.removeprefix(_ESCAPED)))
    elif isinstance(value, str) and re.search(r"[\0\b\t\n\f\r]", value):  # "C:\texts" holds a tab
        raise ThesaurusBuilderError(f"Write the path in “{name}” with / instead of \\.")
    elif isinstance(value, str) and sys.getfilesystemencoding() == "ascii":  # a bare C locale
        value = os.fsdecode(value.encode("utf-8", "surrogateescape"))
    return Path(os.path.expanduser(value))  # noqa: PTH111 (never raises)


def _checked(name: str, value: Any) -> Any:
    if name == "scheme":
        return str(parse_scheme(value))
    if name == "linkage":
        return parse_linkage(value)
    if name == "language":
        value = language_tag(_CODES.get(value.lower(), value))
        if not _LANGUAGE.fullmatch(value):
            raise ThesaurusBuilderError(f"“{value}” is not a language code, such as en or pt-BR.")
    if name == "base_iri":
        value = re.sub(r"(?<![/#:])$", "/", value)
        if not _BASE_IRI.fullmatch(value):
            raise ThesaurusBuilderError(
                f"The base IRI “{value}” must be a whole address, "
                "such as https://example.com/terms/, with no spaces."
            )
    if name in ("max_terms", "min_support") and not 1 <= value <= MAX_TERMS:
        raise ThesaurusBuilderError(f"The setting “{name}” must be from 1 to {MAX_TERMS:,}.")
    return value


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS_FILE
    values = _document(path).unwrap()
    try:
        former = _former_folder(values.pop(_FOLDER, None))
        located = {key: _located(key, value, folder, former) for key, value in values.items()}
        return Settings().changed(located, folder)
    except ThesaurusBuilderError as error:
        raise FileError(path, str(error)) from error


def moved_inputs(folder: Path) -> list[Path]:
    """If the project is not where its settings were saved, its inputs outside it."""
    values, here = _document(folder / SETTINGS_FILE).unwrap(), folder.resolve()
    former = _former_folder(values.pop(_FOLDER, None))
    paths = _paths(read_settings(folder))
    if former is None:
        as_written = _paths(Settings().changed(values, folder))
        return [path for path in paths if path not in as_written]
    return [path for path in paths if former != here and not path.is_relative_to(here)]


def _former_folder(value: object) -> Path | None:
    return _as_typed(_FOLDER, value) if value and isinstance(value, str) else None


def _paths(settings: Settings) -> list[Path]:
    values = (*settings.corpus, *(getattr(settings, name) for name in _PATH_SETTINGS))
    return [value for value in values if isinstance(value, Path)]


def _located(key: str, value: object, folder: Path, former: Path | None) -> object:
    """A value from the file, with any path in it as it is to be read from this folder."""
    if _name(key) not in _PATH_SETTINGS:
        return value
    if isinstance(value, list):
        return [_located(key, one, folder, former) for one in value]
    if not isinstance(value, str) or not value.strip():
        return value
    typed, here = _as_typed(_name(key), value.strip()), folder.resolve()
    if typed.is_absolute():
        return typed if former else locations.counterpart(typed, here, _is_named_by)
    return locations.after_move(typed, here, former) if former and former != here else typed


def _is_named_by(path: Path, folder: Path) -> bool:
    """Whether the settings of a project in that folder have this path."""
    with suppress(ThesaurusBuilderError, OSError):
        values = _document(folder / SETTINGS_FILE).unwrap()
        values.pop(_FOLDER, None)
        return path in _paths(Settings().changed(values, folder))
    return False


def write_settings(folder: Path, settings: Settings) -> None:
    """Change only what differs, so that the user's own comments and order stay."""
    path = folder / SETTINGS_FILE
    document, old = _document(path), read_settings(folder)
    before = document.as_string()
    for setting in fields(settings):
        name, value = setting.name, getattr(settings, setting.name)
        spelled, plain = (
            next((k for k in document if _name(k) == name), name),
            _plain(value, folder),
        )
        if not path.exists():
            document.add(tomlkit.comment(get_args(setting.type)[1]))
            document.add(name, plain).add(tomlkit.nl())
        elif value != getattr(old, name) or (
            name in _PATH_SETTINGS and value and document.get(spelled) != plain
        ):
            document[spelled] = plain
    here = _path_text(folder.resolve())
    if _FOLDER not in document:
        document.add(tomlkit.comment(_FOLDER_COMMENT))
    if document.get(_FOLDER) != here:
        document[_FOLDER] = here
    if document.as_string() != before:
        write_bytes(path, document.as_string().encode())


def _plain(value: object, folder: Path) -> Any:
    if isinstance(value, tuple):
        return [_plain(one, folder) for one in value]
    if isinstance(value, Path):
        return _path_text(locations.portable(value, folder.resolve()))
    return "" if value is None else value


def _path_text(path: Path) -> str:
    text = path.as_posix()
    plain = clean(text) == text and not text.startswith(("~", _ESCAPED))
    return text if plain else _ESCAPED + quote(os.fsencode(text))


def _document(path: Path) -> tomlkit.TOMLDocument:
    text = decode(read_bytes(path, _MAX_BYTES), path) if path.exists() else ""
    try:
        return tomlkit.parse(text.replace("\xa0", " "))
    except (TOMLKitError, RecursionError) as error:
        advice = 'Write name = "value" or name = true, and paths with / instead of \\.'
        raise FileError(path, f"{error}. {advice}") from error
