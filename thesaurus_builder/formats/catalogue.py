"""The table of formats, and reading and writing by it."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.formats.losses import losses
from thesaurus_builder.thesaurus.model import Thesaurus


class Format(NamedTuple):
    """`reader` and `writer` name functions of this package, imported on first use.

    `holds` lists the keys of `losses.PARTS` that the format keeps; None means everything.
    """

    description: str
    extensions: tuple[str, ...]
    reader: str | None
    writer: str
    holds: str | None = None


FORMATS = {
    "turtle": Format("SKOS in Turtle", (".ttl",), None, "rdf.writers:write_turtle"),
    "rdfxml": Format("SKOS in RDF/XML", (".rdf", ".xml"), None, "rdf.writers:write_rdfxml"),
    "jsonld": Format("SKOS in JSON-LD", (".jsonld", ".json"), None, "rdf.writers:write_jsonld"),
    "ntriples": Format("SKOS in N-Triples", (".nt",), None, "rdf.writers:write_ntriples"),
    "text": Format(
        "Alphabetical display", (".txt",), None, "text:write_text", "BT RT UF notes marks unlinked"
    ),
    "relations": Format(
        "A row per link",
        (".csv", ".tsv", ".xlsx"),
        None,
        "relations:write_relations",
        "BT RT UF marks",
    ),
}


def write_thesaurus(thesaurus: Thesaurus, path: Path, format: str | None = None) -> list[str]:
    """Write a file whole or not at all, and return notes of what the format could not hold.

    Without `format`, a name from `FORMATS`, the extension decides.
    """
    chosen = _named(format or _by_extension(path)[0])
    notes: list[str] = _function(chosen.writer)(thesaurus, path)
    return notes if chosen.holds is None else losses(thesaurus, chosen.holds.split()) + notes


def _named(format: str) -> Format:
    if format.lower() not in FORMATS:
        raise ThesaurusBuilderError(f"There is no format “{format}”. Use {', '.join(FORMATS)}.")
    return FORMATS[format.lower()]


def _by_extension(path: Path) -> list[str]:
    extension = Path(path.name.lower().removesuffix(".gz")).suffix
    if names := [name for name, format in FORMATS.items() if extension in format.extensions]:
        return names
    known = dict.fromkeys(each for format in FORMATS.values() for each in format.extensions)
    raise FileError(path, f"has no known extension ({', '.join(known)}). Name its format.")


def _function(name: str) -> Callable[..., Any]:
    module, function = name.split(":")
    found: Callable[..., Any] = getattr(import_module(f"{__package__}.{module}"), function)
    return found
