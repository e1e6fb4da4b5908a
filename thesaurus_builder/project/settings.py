"""A project's settings, and the values that each may have."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints
from urllib.parse import unquote_to_bytes

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
)

from thesaurus_builder import advice
from thesaurus_builder.affinity.clusters import parse_linkage
from thesaurus_builder.affinity.schemes import DEFAULT_SCHEME, parse_scheme
from thesaurus_builder.corpus.cleaning import clean
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.project.columns import TABLE_SETTINGS, by_input, merged_columns
from thesaurus_builder.tables import StatedLayout
from thesaurus_builder.terms.lists import MAX_TERMS
from thesaurus_builder.thesaurus.model import primary_language
from thesaurus_builder.thesaurus.values import PLACEHOLDER_BASE_IRI, Metadata, language_tag

MAX_LANGUAGES = 30
DESCRIPTIVE_SETTINGS = ("title", "description", "creator", "publisher", "licence")
ESCAPED = "escaped:"
"""Begins a percent-encoded path, whose bytes would not survive being edited as text."""
_BASE_IRI = re.compile(r"""[A-Za-z][\w+.-]*:(?:[^\s<>"{}|\\^`#%]|%[0-9A-Fa-f]{2})+[/#:]""")
_CODES = {"english": "en", "german": "de", "french": "fr"}
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
# By how pydantic's name for the error begins.
_WANTED = {
    "bool": "true or false",
    "int": "a whole number",
    "greater": f"from 1 to {MAX_TERMS:,}",
    "less": f"from 1 to {MAX_TERMS:,}",
}


def typed_path(name: str, text: str) -> Path:
    if text.startswith(ESCAPED):
        text = os.fsdecode(unquote_to_bytes(text.removeprefix(ESCAPED)))
    elif re.search(r"[\0\b\t\n\f\r]", text):  # "C:\texts" holds a tab
        raise ThesaurusBuilderError(
            "Write the path in " + advice.setting(name) + " with / instead of \\."
        )
    elif sys.getfilesystemencoding() == "ascii":  # a bare C locale
        text = os.fsdecode(text.encode("utf-8", "surrogateescape"))
    return Path(os.path.expanduser(text))  # noqa: PTH111 (never raises)


def _absolute(value: object, info: ValidationInfo) -> object:
    if isinstance(value, str):
        value = typed_path(info.field_name or "", value)
    if isinstance(value, Path):
        folder: Any = info.context
        return os.path.realpath(folder / os.path.expanduser(value))  # noqa: PTH111 (never raises)
    return value


def _several(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _listed(value: object) -> object:
    return re.findall(r"[^\s,;+]+", value) if isinstance(value, str) else value


def _with_languages_apart(given: dict[str, object]) -> dict[str, object]:
    """`language` may name them all, the main one first, as in "en,fr"."""
    if "language" not in given:
        return given
    listed, further = _listed(given["language"]), _listed(given.get("other_languages") or ())
    if not (isinstance(listed, list | tuple) and isinstance(further, list | tuple)):
        return {"other_languages": (), **given}
    main, *others = listed or [None]
    return given | {"language": main, "other_languages": (*others, *further)}


def _further(main: str, others: Sequence[str]) -> tuple[str, ...]:
    tags = tuple(tag for tag in dict.fromkeys(others) if tag != main)
    if len(codes := {primary_language(tag) for tag in (main, *tags)}) <= len(tags):
        raise ThesaurusBuilderError(f"Give each language once, not {', '.join((main, *tags))}.")
    if len(codes) > MAX_LANGUAGES:
        raise ThesaurusBuilderError(f"A project has at most {MAX_LANGUAGES} languages.")
    return tags


def _language(text: str) -> str:
    tag = language_tag(_CODES.get(text.lower(), text))
    if not _LANGUAGE.fullmatch(tag):
        raise ThesaurusBuilderError(f"“{tag}” is not a language code, such as en or pt-BR.")
    return tag


def _base_iri(text: str) -> str:
    iri = re.sub(r"(?<![/#:])$", "/", text)
    if not _BASE_IRI.fullmatch(iri):
        raise ThesaurusBuilderError(
            f"The base IRI “{iri}” must be a whole address, "
            "such as https://example.com/terms/, with no spaces."
        )
    return iri


_Text = Annotated[str, AfterValidator(clean)]
_Count = Annotated[int, Field(ge=1, le=MAX_TERMS), BeforeValidator(str)]  # so that true is not 1
_Path = Annotated[Path, BeforeValidator(_absolute)]
_Paths = Annotated[tuple[_Path, ...], BeforeValidator(_several)]
_Texts = Annotated[tuple[str, ...], BeforeValidator(_several)]
_Language = Annotated[_Text, AfterValidator(_language)]
_Languages = Annotated[tuple[_Language, ...], BeforeValidator(_listed)]
_BaseIri = Annotated[_Text, AfterValidator(_base_iri)]
_Scheme = Annotated[_Text, AfterValidator(parse_scheme), AfterValidator(lambda scheme: str(scheme))]
_Linkage = Annotated[_Text, AfterValidator(parse_linkage)]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Paths are absolute here. In the file they may be relative to the project's folder."""

    corpus: Annotated[_Paths, "The files and folders of documents."] = ()
    language: Annotated[_Language, "The main language: en, de, fr, or another with terms."] = "en"
    other_languages: Annotated[_Languages, 'Further languages of the thesaurus, as in ["fr"].'] = ()
    title: Annotated[_Text, "The thesaurus's title."] = ""
    description: Annotated[_Text, "What it covers."] = ""
    creator: Annotated[_Text, "Who made it."] = ""
    publisher: Annotated[_Text, "Who publishes it."] = ""
    licence: Annotated[_Text, "The address of its licence."] = ""
    base_iri: Annotated[_BaseIri, "What every concept's IRI begins with."] = PLACEHOLDER_BASE_IRI
    max_terms: Annotated[
        _Count | None, "The number of terms to draft; else it suits the corpus."
    ] = None
    plural: Annotated[bool, "Write English count nouns in the plural, as in ISO 25964."] = False
    scheme: Annotated[_Scheme, "The affinity scheme whose clusters become RT."] = str(
        DEFAULT_SCHEME
    )
    linkage: Annotated[_Linkage, "How groups of terms merge: single, average or complete."] = (
        "single"
    )
    min_support: Annotated[_Count, "The fewest units that a pair must share to be clustered."] = 1
    strict: Annotated[bool, "Stop at a file that cannot be read, instead of skipping it."] = False
    deduplicate: Annotated[
        bool | None, "Set aside repeated text; else on, unless terms is set."
    ] = None
    use_model: Annotated[bool, "Use term vectors."] = True
    extend: Annotated[_Path | None, "A thesaurus to start from, and to propose additions to."] = (
        None
    )
    reference: Annotated[_Path | None, "A thesaurus to compare with, and to show in review."] = None
    model: Annotated[_Path | None, "A folder that holds the model, instead of the download."] = None
    weights: Annotated[_Path | None, "A folder of fitted weights, instead of those shipped."] = None
    terms: Annotated[_Path | None, "A list that fixes the terms."] = None
    top_concepts: Annotated[_Path | None, "A list of the headings that head the draft."] = None
    phrases: Annotated[_Path | None, "A list of the only phrases to use."] = None
    stop_words: Annotated[_Path | None, "A list of words that are never terms."] = None
    abbreviations: Annotated[_Path | None, "A list of lines like: VAT = value added tax"] = None
    inflections: Annotated[_Path | None, "A list of lines like: yields = yield"] = None
    subjects: Annotated[_Path | None, "A list of the only terms to cluster."] = None
    columns: Annotated[_Texts, 'How to read tables, as in ["extend: Name=term; Parent=BT"].'] = ()

    @property
    def languages(self) -> tuple[str, ...]:
        return self.language, *self.other_languages

    def columns_of(self, name: str) -> str:
        """What is stated of the table that one of `TABLE_SETTINGS` names."""
        return by_input(self.columns).get(name, "")

    def layout_of(self, name: str) -> StatedLayout:
        return StatedLayout.parse(self.columns_of(name))

    def columns_for(self, file: object) -> str:
        """What is stated of a file, if it is the reference or the thesaurus to extend."""
        path = Path(file).resolve() if isinstance(file, Path | str) else None
        names = (name for name in ("reference", "extend") if path and getattr(self, name) == path)
        return next(filter(None, map(self.columns_of, names)), "")

    def metadata(self) -> Metadata:
        shared = {f.name for f in fields(Metadata)} & {f.name for f in fields(self)}
        return Metadata(**{name: getattr(self, name) for name in shared})

    def without(self, *names: str) -> "Settings":
        """With the defaults for these."""
        return replace(self, **{name: getattr(Settings, name) for name in names})

    def changed(self, changes: Mapping[str, object], relative_to: Path) -> "Settings":
        """With these values, checked. None or an empty string stands for the default."""
        given: dict[str, object] = {}
        for typed, value in changes.items():
            name = setting_name(typed)
            if name not in DESCRIPTIONS:
                close = get_close_matches(name, DESCRIPTIONS, 1)
                hint = f" Did you mean “{close[0]}”?" if close else ""
                raise ThesaurusBuilderError(f"There is no setting “{typed}”.{hint}")
            if name in given:
                raise ThesaurusBuilderError(f"The setting “{name}” is given twice.")
            given[name] = value.strip() if isinstance(value, str) else value
        given = _with_languages_apart(given)
        stated = {name: value for name, value in given.items() if value not in (None, "")}
        try:
            checked = _VALIDATOR.validate_python(stated, context=relative_to)
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            wanted = _WANTED.get(first["type"].partition("_")[0], "text in quotes")
            raise ThesaurusBuilderError(
                "The setting " + advice.setting(name) + f" must be {wanted}, not {stated[name]!r}."
            ) from error
        new = replace(self, **{name: getattr(checked, name) for name in given})
        new = replace(new, other_languages=_further(new.language, new.other_languages))
        before, after = ({name: getattr(s, name) for name in TABLE_SETTINGS} for s in (self, new))
        kept = () if "columns" in given and not new.columns else self.columns
        added = new.columns if "columns" in given else ()
        return replace(new, columns=merged_columns(kept, added, before, after, given.keys()))


_VALIDATOR = TypeAdapter(Settings)
DESCRIPTIONS: dict[str, str] = {
    setting.name: get_args(setting.type)[-1] for setting in fields(Settings)
}
TYPES = get_type_hints(Settings)
"""Without their checks, as in `int | None`."""
PATH_SETTINGS = tuple(name for name, kind in TYPES.items() if Path in get_args(kind))


def setting_name(typed: str) -> str:
    return re.sub(r"[- ]", "_", typed.strip().lower()).replace("license", "licence")
