"""Changing what the next build reads: the settings, documents, lists and thesauri."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.corpus.file_types.catalogue import READERS
from thesaurus_builder.corpus.sources import extension, find_files
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import read_bytes, read_text, write_bytes
from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project import uploads
from thesaurus_builder.project.lists import list_path, users_lists
from thesaurus_builder.project.releases import check_base_iri
from thesaurus_builder.project.replacements import DOCUMENTS, record_replacement
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.settings_file import SettingsFile, read_settings
from thesaurus_builder.project.top_concepts import read_top_concepts
from thesaurus_builder.store.database import Store
from thesaurus_builder.store.file_names import safe_name, safe_path
from thesaurus_builder.terms.lists import is_table, list_lines, read_lists


def change_settings(folder: Path, changes: Mapping[str, object]) -> Settings:
    """This makes a project of the folder, if it is not one yet."""
    settings_file = SettingsFile(folder)
    settings = settings_file.settings.changed(changes, folder)
    if "base_iri" in changes:
        with Store(folder).reading() as transaction:
            check_base_iri(settings, transaction.releases())
    settings_file.write(settings)
    return settings


class DocumentPaths(NamedTuple):
    """The files in the project's own `documents/` by name, and what else the corpus names."""

    own: dict[str, Path]
    elsewhere: list[Path]


def documents_of(folder: Path) -> DocumentPaths:
    home, corpus = (folder / DOCUMENTS).resolve(), read_settings(folder).corpus
    files = find_files([home], ()) if home in corpus and home.is_dir() else {}
    own = {name: path for path, name in files.items()}
    return DocumentPaths(own, [path for path in corpus if path != home])


def add_document(folder: Path, file: Path, name: str) -> tuple[str, bool]:
    """Copy a file into the corpus. Returns its name there, and whether it replaced another."""
    if extension(name) not in (*READERS, ".zip"):
        raise FileError(name, "is not a kind of file that can be read. Save it as PDF or docx.")
    if not file.stat().st_size:
        raise FileError(name, "is empty.")
    home, corpus = folder / DOCUMENTS, read_settings(folder).corpus
    kept, replaced = uploads.put(file, home / safe_path(name), folder)
    if home.resolve() not in corpus:
        change_settings(folder, {"corpus": (*corpus, home.resolve())})
    name = kept.relative_to(home).as_posix()
    return name, record_replacement(folder, corpus, name) or replaced


def remove_documents(folder: Path, names: Iterable[str]) -> None:
    """The project's own are set aside; those elsewhere are only no longer read."""
    names, (own, elsewhere) = set(names), documents_of(folder)
    for name in sorted(names & own.keys()):
        uploads.set_aside(own[name], folder)
    if dropped := {path for path in elsewhere if str(path) in names}:
        corpus = read_settings(folder).corpus
        change_settings(folder, {"corpus": [path for path in corpus if path not in dropped]})


def use_thesaurus(
    folder: Path, setting: str, file: Path, columns: str = "", progress: Progress = SILENT
) -> int:
    """Copy a file in as `reference` or `extend`, and return its number of concepts."""
    count = _count_concepts(folder, file, columns, progress)
    kept = uploads.keep(file, folder / uploads.INPUTS / safe_name(file.name), folder)
    change_settings(folder, {setting: kept.resolve(), "columns": f"{setting}: {columns}"})
    return count


def state_columns(folder: Path, setting: str, columns: str, progress: Progress = SILENT) -> int:
    """Keep how to read the `reference` or `extend` in use, and return its number of concepts."""
    if (file := getattr(read_settings(folder), setting)) is None:
        raise ThesaurusBuilderError("That file is no longer in use. Choose it again.")
    count = _count_concepts(folder, file, columns, progress)
    change_settings(folder, {"columns": f"{setting}: {columns}"})
    return count


def _count_concepts(folder: Path, file: Path, columns: str, progress: Progress) -> int:
    language = read_settings(folder).language
    thesaurus = read_thesaurus(file, language=language, columns=columns, progress=progress)
    if not thesaurus.concepts:
        raise FileError(file, "holds no concepts.")
    return len(thesaurus.concepts)


def use_top_concepts(folder: Path, file: Path, progress: Progress = SILENT) -> int:
    """Copy a file in as the list of top concepts, and return its number of headings."""
    headings = read_top_concepts(file, progress)
    kept = uploads.keep(file, folder / uploads.INPUTS / safe_name(file.name), folder)
    change_settings(folder, {"top_concepts": kept.resolve()})
    return len(headings)


def list_text(folder: Path, name: str) -> str:
    """A list as it stands, whether the user's or the last build's, to be edited."""
    settings = read_settings(folder)
    if named := getattr(settings, name):
        return _as_text(name, named, settings.columns_of(name), SILENT)
    path = list_path(folder, name)
    return read_text(path) if path.exists() else ""


def use_list(
    folder: Path, name: str, file: Path, columns: str = "", progress: Progress = SILENT
) -> int:
    """Make a copy of a text file or spreadsheet the user's list. Returns its number of entries."""
    text = _as_text(name, file, columns, progress)
    count = text.count("\n")
    if file.suffix.lower() == ".txt" and not is_table(read_bytes(file), file):
        text = read_text(file)  # with its comments
    drop_list(folder, name)
    write_bytes(list_path(folder, name), text.encode())
    return count


def drop_list(folder: Path, name: str) -> None:
    """Leave a list for the next build to derive."""
    settings = change_settings(folder, {name: None})
    if path := users_lists(folder, settings).get(name):
        uploads.set_aside(path, folder)


def _as_text(name: str, file: Path, columns: str, progress: Progress) -> str:
    entries = getattr(read_lists({name: file}, {name: columns}, progress), name)
    return "".join(f"{line}\n" for line in list_lines(entries))
