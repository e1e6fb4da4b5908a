"""The setting `columns`: for each input that is a table, what the user has stated of it."""

import re
from collections.abc import Container, Iterable, Mapping
from pathlib import Path

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.formats.output import extension
from thesaurus_builder.tables import WORKBOOK_EXTENSIONS, StatedLayout
from thesaurus_builder.terms.lists import LIST_NAMES

TABLE_SETTINGS = ("extend", "reference", *LIST_NAMES, "corpus")
InputPaths = Mapping[str, Path | tuple[Path, ...] | None]

_NAMED = re.compile(rf"(?is)\s*({'|'.join(TABLE_SETTINGS).replace('_', '[-_ ]')}|documents):(.*)")
_EXTENSIONS = (".csv", ".tsv", ".tab", *WORKBOOK_EXTENSIONS)


def by_input(statements: Iterable[str]) -> dict[str, str]:
    """One that names no input is under the empty name.

    >>> by_input(["stop-words: B=term", "A=id"])
    {'stop_words': 'B=term', '': 'A=id'}
    """
    found = {}
    for statement in statements:
        named = _NAMED.fullmatch(statement)
        name = re.sub("[- ]", "_", named[1].lower()) if named else ""
        found["corpus" if name == "documents" else name] = (
            named[2] if named else statement
        ).strip()
    return found


def merged_columns(
    kept: Iterable[str],
    added: Iterable[str],
    before: InputPaths,
    after: InputPaths,
    named_now: Container[str],
) -> tuple[str, ...]:
    """A statement outlasts a new edition of its file, but not a file of another kind."""
    stated = {
        name: text
        for name, text in by_input(kept).items()
        if name == "corpus" or _kind(before[name]) == _kind(after[name])
    }
    for name, text in by_input(added).items():
        if name or text:
            stated[name or _only_table(after, named_now)] = str(StatedLayout.parse(text))
        else:
            stated.clear()
    return tuple(f"{name}: {stated[name]}" for name in TABLE_SETTINGS if stated.get(name))


def _kind(file: Path | tuple[Path, ...] | None) -> str:
    paths = file if isinstance(file, tuple) else [file] if file else []
    suffixes = list(map(extension, paths))
    return "table" if set(suffixes).intersection(_EXTENSIONS) else "".join(suffixes[:1])


def _only_table(inputs: InputPaths, named_now: Container[str]) -> str:
    names = [name for name in inputs if _kind(inputs[name]) == "table"]
    names = names or [name for name in inputs if name != "corpus" and _kind(inputs[name]) == ".txt"]
    names = [name for name in names if name in named_now] or names or ["corpus"]
    if len(names) > 1:
        raise ThesaurusBuilderError(
            "Say which table the columns are of, by beginning with "
            + " or ".join(f"“{name}:”" for name in names)
            + "."
        )
    return names[0]
