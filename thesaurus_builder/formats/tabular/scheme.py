"""What a workbook says of the vocabulary as a whole, above its table or on a sheet of its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from thesaurus_builder.formats.assemble import Record, assemble, is_absolute
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tabular.cells import iso_date
from thesaurus_builder.formats.tabular.headings import read_heading
from thesaurus_builder.formats.tabular.layout import Layout
from thesaurus_builder.tables.headings import words_of
from thesaurus_builder.tables.sheet import NumberedRow
from thesaurus_builder.thesaurus.identifiers import new_identifier
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import DCT, DETAILS, PREFIXES, SKOS, TYPE
from thesaurus_builder.thesaurus.values import Label, Statement, Value

_KEYS = {
    "scheme_iri": "uri iri scheme conceptscheme",
    "title": "title preflabel preferredlabel titel titre",
    "description": "description definition beschreibung",
    "licence": "licence license lizenz",
    "creator": "creator",
    "publisher": "publisher",
    "version": "version versioninfo",
    "created": "created createdon",
    "modified": "modified lastupdatedon",
}
_DETAILS = {key: detail for detail, keys in _KEYS.items() for key in keys.split()}
_FILLERS = ("vocabulary", "concept", "scheme", "thesaurus", "date")
_USUAL_PREFIXES = {name: iri for iri, name in PREFIXES.items()} | {"dcterms": DCT}


@dataclass
class SchemeDetails:
    """`details` has each field of `Metadata` that is given, in each language."""

    details: dict[str, dict[str, str]] = field(default_factory=dict)
    prefixes: dict[str, str] = field(default_factory=dict)
    statements: list[Statement] = field(default_factory=list)
    listed: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The IRI and description of each scheme that a column names, by its title."""

    def expand(self, name: str) -> str:
        """A whole IRI for `<iri>` or `prefix:name`; anything else stays as it is."""
        if name[:1] == "<" and name[-1] == ">" and is_absolute(name[1:]):
            return name[1:-1]
        prefix, colon, rest = name.partition(":")
        return self.prefixes[prefix] + rest if colon and prefix in self.prefixes else name

    def predicate(self, heading: str) -> str:
        """The IRI of a property such as dct:source@en; empty if its prefix is not known."""
        found = re.match(r"([\w-]+):([\w-]+)(?:$|[@^(])", heading)
        namespace = found and (self.prefixes.get(found[1]) or _USUAL_PREFIXES.get(found[1]))
        return namespace + found[2] if found and namespace else ""

    def read_prefixes(self, rows: Iterable[NumberedRow]) -> bool:
        """Rows such as `PREFIX, ex, https://…`, or those under the heading "Prefix"."""
        is_listed, before = False, len(self.prefixes)
        for _, row in rows:
            cells = [cell for cell in row if cell]
            if cells[0].lower() in ("prefix", "@prefix"):
                is_listed = (
                    len(cells) > 1
                    and not is_absolute(cells[-1].strip("<>"))
                    and cells[1].lower().startswith(("namespace", "uri", "iri"))
                )
                cells = cells[1:]
            elif not is_listed:
                continue
            if len(cells) > 1 and is_absolute(namespace := cells[1].strip("<>")):
                self.prefixes[cells[0].rstrip(":")] = namespace
        return len(self.prefixes) > before

    def read_details(self, rows: Iterable[NumberedRow], *, least: int = 1) -> bool:
        """Rows of a name and a value. Fewer than `least` known names are taken for chance."""
        details: dict[str, dict[str, str]] = {}
        statements = []
        for number, row in rows:
            name, value, *_ = [*row[next(at for at, cell in enumerate(row) if cell) :], ""]
            if not value or name.lower() in ("prefix", "@prefix"):
                continue
            language = read_heading(name).language
            words = words_of(re.sub(r"^\w+:(?=\w)|[@^(].*", "", name))
            detail = _DETAILS.get("".join([w for w in words if w not in _FILLERS] or words), "")
            if number == 1 and not detail and is_absolute(value):  # xls2rdf's cell B1
                detail = "scheme_iri"
            if detail == "scheme_iri" and not is_absolute(value := self.expand(value)):
                return False  # These rows explain a template, and do not fill it in.
            if detail in ("created", "modified"):
                value = _date(value)
            if detail and value:
                details.setdefault(detail, {}).setdefault(language, value)
            elif predicate := self.predicate(name):
                statements.append(
                    Statement(predicate, value if is_absolute(value) else Value(value, language))
                )
        if len(details) < least or (
            self.details and details.get("scheme_iri") != self.details.get("scheme_iri")
        ):
            return False
        self.details = details | self.details
        self.statements += statements
        return bool(details)

    def metadata(self, language: str) -> dict[str, str]:
        return {
            detail: texts.get(language) or texts.get("") or next(iter(texts.values()))
            for detail, texts in self.details.items()
        }

    def translations(self) -> list[Statement]:
        return [
            Statement(DETAILS[detail][0], Value(text, language))
            for detail in ("title", "description")
            for language, text in self.details.get(detail, {}).items()
            if language
        ]


def _date(text: str) -> str:
    if re.fullmatch(r"[34]\d{4}", text):  # A spreadsheet's count of days, in a cell with no format.
        return (date(1899, 12, 30) + timedelta(int(text))).isoformat()
    return iso_date(text)


def schemes_by_sheet(layouts: list[Layout], scheme: SchemeDetails) -> dict[Layout, str]:
    """In xls2rdf's workbooks, each sheet can be a scheme of its own. Gives their titles."""
    found = {}
    for layout in layouts:
        own = SchemeDetails(prefixes=scheme.prefixes)
        own.read_details(layout.table.titles)
        found[layout] = own.metadata("")
    if len({about.get("scheme_iri") for about in found.values()} - {None}) < 2:
        return {}
    titles = {each: about.get("title", each.table.sheet.title) for each, about in found.items()}
    for layout, about in found.items():
        scheme.listed[titles[layout]] = about.get("scheme_iri", ""), about.get("description", "")
    return titles


def assemble_with_schemes(
    records: list[Record],
    groups: list[Record],
    source: Source,
    schemes: dict[str, tuple[str, str]],
    details: dict[str, str],
) -> Thesaurus:
    """One scheme named in a column is the thesaurus itself. Several stay several."""
    if len(schemes) == 1:
        ((title, (iri, about)),) = schemes.items()
        named = (
            {"scheme_iri": title}
            if "://" in title
            else {"title": title, "scheme_iri": iri if "://" in iri else ""}
        )
        details = named | {"description": about} | details
        for record in records:
            record.facts = [fact for fact in record.facts if fact.tag != "scheme"]
    thesaurus = assemble(records, source, groups, **details)
    if len(schemes) > 1:
        language, iris = thesaurus.metadata.language, {}
        for title, (iri, about) in schemes.items():
            made = thesaurus.iri(new_identifier(Label(title, language), (), "s"))
            iris[title] = iri = next((each for each in (iri, title) if "://" in each), made)
            said = [Statement(TYPE, SKOS + "ConceptScheme")]
            for predicate, text in (
                (DCT + "title", title),
                (SKOS + "prefLabel", title),
                (DCT + "description", about or title),
            ):
                said.append(Statement(predicate, Value(text, language)))
            thesaurus.statements[iri] = tuple(said)
        for concept in list(thesaurus.concepts.values()):
            thesaurus.put(replace(concept, schemes=tuple(sorted(iris[t] for t in concept.schemes))))
        first = next(iter(schemes))
        thesaurus.metadata = replace(thesaurus.metadata, scheme_iri=iris[first], title=first)
    return thesaurus
