"""`thesaurus.toml`, where a project's settings are kept."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import tomlkit
from tomlkit.exceptions import TOMLKitError

from thesaurus_builder.corpus.cleaning import clean
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import decode, read_bytes, write_bytes
from thesaurus_builder.project import locations
from thesaurus_builder.project.settings import (
    DESCRIPTIONS,
    ESCAPED,
    PATH_SETTINGS,
    Settings,
    setting_name,
    typed_path,
)

SETTINGS_FILE = "thesaurus.toml"
_MAX_BYTES = 16 * 1024**2
_LANGUAGES = "language", "other_languages"
_FOLDER = "project_folder"
_FOLDER_COMMENT = "Where this file was last saved, so that a moved project finds its inputs."


def read_settings(folder: Path) -> Settings:
    return SettingsFile(folder).settings


class SettingsFile:
    """The file as it was when read. One that is missing has the defaults."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / SETTINGS_FILE
        self._document = _parsed(self._path)
        self._values = self._document.unwrap()
        former = self._values.pop(_FOLDER, None)
        try:
            self._former = (
                typed_path(_FOLDER, former) if former and isinstance(former, str) else None
            )
            located = {key: self._located(key, value) for key, value in self._values.items()}
            self.settings = Settings().changed(located, folder)
        except ThesaurusBuilderError as error:
            raise FileError(self._path, str(error)) from error

    def moved_inputs(self) -> list[Path]:
        """If the project is not where its settings were saved, its inputs outside it."""
        here, paths = self._folder.resolve(), _paths(self.settings)
        if self._former is None:
            as_written = _paths(Settings().changed(self._values, self._folder))
            return [path for path in paths if path not in as_written]
        return [path for path in paths if self._former != here and not path.is_relative_to(here)]

    def write(self, settings: Settings) -> None:
        """Change only what differs, so that the user's own comments and order stay."""
        document, is_new = self._document, not self._path.exists()
        before = document.as_string()
        for name, description in DESCRIPTIONS.items():
            value = getattr(settings, name)
            spelled = next((key for key in document if setting_name(key) == name), name)
            plain = _plain(value, self._folder)
            moved = name in PATH_SETTINGS and value and document.get(spelled) != plain
            # Both are written, since the file may list every language under the first.
            relisted = name in _LANGUAGES and settings.languages != self.settings.languages
            if is_new:
                document.add(tomlkit.comment(description))
                document.add(name, plain).add(tomlkit.nl())
            elif (
                moved or (relisted and spelled in document) or value != getattr(self.settings, name)
            ):
                document[spelled] = plain
        here = _path_text(self._folder.resolve())
        if _FOLDER not in document:
            document.add(tomlkit.comment(_FOLDER_COMMENT))
        if document.get(_FOLDER) != here:
            document[_FOLDER] = here
        if document.as_string() != before:
            write_bytes(self._path, document.as_string().encode())
        self.settings = settings

    def _located(self, key: str, value: object) -> object:
        """A value from the file, with any path in it as it is to be read from this folder."""
        if setting_name(key) not in PATH_SETTINGS:
            return value
        if isinstance(value, list):
            return [self._located(key, one) for one in value]
        if not isinstance(value, str) or not value.strip():
            return value
        typed = typed_path(setting_name(key), value.strip())
        here, former = self._folder.resolve(), self._former
        if typed.is_absolute():
            return typed if former else locations.counterpart(typed, here, _is_named_by)
        return locations.after_move(typed, here, former) if former and former != here else typed


def _paths(settings: Settings) -> list[Path]:
    values = (*settings.corpus, *(getattr(settings, name) for name in PATH_SETTINGS))
    return [value for value in values if isinstance(value, Path)]


def _is_named_by(path: Path, folder: Path) -> bool:
    """Whether the settings of a project in that folder have this path."""
    with suppress(ThesaurusBuilderError, OSError):
        values = _parsed(folder / SETTINGS_FILE).unwrap()
        values.pop(_FOLDER, None)
        return path in _paths(Settings().changed(values, folder))
    return False


def _plain(value: object, folder: Path) -> Any:
    if isinstance(value, tuple):
        return [_plain(one, folder) for one in value]
    if isinstance(value, Path):
        return _path_text(locations.portable(value, folder.resolve()))
    return "" if value is None else value


def _path_text(path: Path) -> str:
    text = path.as_posix()
    plain = clean(text) == text and not text.startswith(("~", ESCAPED))
    return text if plain else ESCAPED + quote(os.fsencode(text))


def _parsed(path: Path) -> tomlkit.TOMLDocument:
    text = decode(read_bytes(path, _MAX_BYTES), path) if path.exists() else ""
    try:
        return tomlkit.parse(text.replace("\xa0", " "))
    except (TOMLKitError, RecursionError) as error:
        advice = 'Write name = "value" or name = true, and paths with / instead of \\.'
        raise FileError(path, f"{error}. {advice}") from error
