"""The role of each column: what the user states, then what its heading and its values agree on."""

import re
from collections import defaultdict

from thesaurus_builder import advice
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.formats.tabular.cells import find_label_separator
from thesaurus_builder.formats.tabular.headings import ROLE_NAMES, Certainty, read_heading
from thesaurus_builder.formats.tabular.layout import Field, Layout
from thesaurus_builder.formats.tabular.shapes import find_shape
from thesaurus_builder.formats.tabular.terms import find_terms, settle_terms, split_off_numbers
from thesaurus_builder.formats.tags import BROADER, LINKS, standard_tag
from thesaurus_builder.tables import Column, SheetTable, StatedLayout
from thesaurus_builder.tables.headings import words_of
from thesaurus_builder.tables.languages import language_named, standard_language
from thesaurus_builder.thesaurus.values import MAPPING_KINDS

DEPRECATED = re.compile(r"(?i)deprecated|obsolete|retired|withdrawn|superseded|inactive|veraltet")
NON_PREFERRED = re.compile(
    r"(?i)non.?(preferred|descriptor)( term)?|synonym|variant|alt(ernat\w+)?( ?label)?"
    r"|entry term|npt?|nd|uf"
)
COLLECTION = re.compile(r"(?i)(\S*[:#])?(ordered ?)?collection")
_STATUS = re.compile(
    DEPRECATED.pattern + "|approved|active|draft|proposed|candidate|accepted|current|published"
)
_TYPE = re.compile(r"(?i)pref(erred)?( ?term| ?label)?|descriptor|pt|(\S*[:#])?concept")
_WHOLE_NUMBER = re.compile(r"-?\d+\.0")  # as pandas saves a column that has gaps
_DEPTH = re.compile(r"(?i)(l|level |tier )?\d+")
_ANNOTATED = re.compile(r"(\S+:\S+) \(.*\)")  # as voc4cat has it: "ex:1 (boats)"
# A link table's headings, by `words_of`. NASA's are the last of each.
_ENDS = {
    "PT": ("term", "subject", "from", "source", "descriptor", "term1", "keydescriptor"),
    "other": ("other", "object", "to", "target", "relatedterm", "term2", "relateddescriptor"),
}


def find_layout(table: SheetTable, stated: StatedLayout) -> Layout:
    given = stated.roles_in(table)
    layout = Layout(table, [_field(c, given.get(c)) for c in table.columns if c.filled])
    if table.is_unsure and not any(role != "ignore" for role in given.values()):
        number, cells = table.rows[0]
        shown = ", ".join(filter(None, cells))[:80]
        layout.doubt = (
            f"nothing shows whether row {number} (“{shown}”) is a header, or the first concept. "
            + advice.state_columns(f"header={number}", "header=none")
        )
    if _find_relations(layout):
        return layout
    for field in layout.having("relation"):
        if field.is_exact:
            layout.ask(
                f"{field.column.name} needs a “term” and an “other” to link.", (field, "ignore")
            )
    for field in layout.fields:
        if not field.is_exact:
            _check_marks(layout, field)
            _check_kind(layout, field)
    settle_terms(layout)
    split_off_numbers(layout)
    find_shape(layout)
    find_terms(layout)
    _settle_identifiers(layout)
    _drop_repeated_links(layout)
    for field in layout.having("UF", "hidden"):
        find_label_separator(layout, field)
    return layout


def _field(column: Column, stated: str | None) -> Field:
    own = read_heading(column.heading)
    if all(map(_WHOLE_NUMBER.fullmatch, column.distinct)):
        column = Column(column.index, column.heading, [value[:-2] for value in column.values])
    if stated is None:
        if own.role in ("id", "type"):  # Even under "dc:type", only the values tell.
            own = own._replace(certainty=min(own.certainty, Certainty.USUAL))
        return Field(column, *own)
    heading = read_heading(stated)
    if heading.certainty < Certainty.LIKELY:
        usual = ", ".join(list(ROLE_NAMES.values())[:17])
        raise ThesaurusBuilderError(f"A column cannot hold “{stated}”. Use {usual} or ignore.")
    if heading.role == "level" and not heading.stem.startswith("level"):
        heading = heading._replace(stem=own.stem if own.stem.startswith("level") else "")
    return Field(column, *heading._replace(certainty=Certainty.EXACT))


def _share(column: Column, *patterns: re.Pattern[str]) -> float:
    fitting = sum(any(each.fullmatch(value) for each in patterns) for value in column.sample)
    return fitting / len(column.sample)


def _find_relations(layout: Layout) -> bool:
    """A row per link: a column of tags such as BT, with a term on either side."""
    fields = layout.fields

    def is_tags(field: Field) -> bool:
        if field.is_exact or field.column.kind not in ("words", "code"):
            return field.is_exact and field.role == "relation"
        share = sum(map(bool, map(standard_tag, field.column.sample))) / len(field.column.sample)
        is_named = field.role in ("relation", "type") or field.column.heading.lower() == "tag"
        return share >= (0.5 if is_named or not layout.table.header_row else 0.9)

    def end(role: str) -> Field | None:
        keys = {"".join(words_of(field.column.heading)): field for field in fields}
        stated = (field for field in fields if field.role == role and field.is_exact)
        return next(stated, None) or next((keys[k] for k in _ENDS[role] if k in keys), None)

    term, other = end("PT"), end("other")
    tags = [field for field in fields if field not in (term, other) and is_tags(field)]
    inner = [field for field in tags if field in fields[1:-1]]
    relation = min(inner or tags, key=lambda field: field.role != "relation", default=None)
    if relation is None or len(fields) < 3:
        return False
    if not (term and other):
        if relation.role not in ("", "relation") and layout.table.header_row:
            return False
        if relation not in inner:
            first, second, *_ = (field for field in fields if field is not relation)
            problem = f"{relation.column.name} holds relations, but from which column to which?"
            layout.ask(problem, (first, "term"), (relation, "relation"), (second, "other"))
            return False
        term, other = (fields[fields.index(relation) + step] for step in (-1, 1))
    for field in fields:
        field.role = ""
    term.role, relation.role, other.role = "PT", "relation", "other"
    return True


def _check_marks(layout: Layout, field: Field) -> None:
    """Columns that mark rows as deprecated, as non-preferred or as collections."""
    column = field.column
    if field.role == "PT" and column.kind == "flag":  # "Preferred", over yes and no
        field.role, field.refers_to = "type", "PT"
    if field.role not in ("", "type", "status", "level") or field.refers_to:
        return
    is_marks = _share(column, _STATUS, _TYPE, NON_PREFERRED, COLLECTION) > 0.8
    if not is_marks and field.role in ("", "level"):
        return
    if any(map(DEPRECATED.fullmatch, column.distinct)):
        field.role = "status"
    elif is_marks and any(
        NON_PREFERRED.fullmatch(v) or COLLECTION.fullmatch(v) for v in column.distinct
    ):
        field.role = "type"
    elif (
        field.role == "type" and not is_marks and not layout.first("PT") and column.kind == "words"
    ):
        field.role, field.stem = "level", "type"
    else:
        field.role = "ignore"


def _check_kind(layout: Layout, field: Field) -> None:
    """Drop or change a role that the values do not bear out."""
    column, role = field.column, field.role
    kind, is_words = column.kind, column.kind in ("words", "prose")
    if role == "id" and _share(column, _ANNOTATED):
        values = [_ANNOTATED.sub(r"\1", value) for value in column.values]
        field.column = Column(column.index, column.heading, values)
    elif role == "level" and not field.stem and _share(column, _DEPTH) == 1:
        field.role = "depth"
    elif role == "level" and not is_words and not field.stem.startswith("level"):
        field.role = "" if len(column.distinct) < len(column.filled) else "key"
    elif role in ("id", "key") and kind == "words" and (language := _as_language(layout, field)):
        field.role, field.language = "PT", language
    elif role in ("relation", "other") or (
        role in ("id", "notation") and is_words and field.certainty == Certainty.HINT
    ):
        field.role = ""
    elif not _can_hold(field):
        field.role = "ignore"


def _can_hold(field: Field) -> bool:
    column, role = field.column, field.role
    if role == "language":
        codes = (value.partition(",")[0].strip() for value in column.sample)
        return all(code.isdecimal() or standard_language(code) for code in codes)
    if role == "PT" and field.language:
        return column.kind in ("words", "prose", "code")
    if role in MAPPING_KINDS:
        return any(":" in value for value in column.sample)
    if role == "deprecated":
        return column.kind != "words" or len(column.distinct) < 4
    return column.kind != "flag" or role not in ("UF", "hidden", *LINKS)


def _as_language(layout: Layout, field: Field) -> str:
    """The headings "ID" and "No" are languages only over words, and beside other languages."""
    is_text = any(" " in v or not v.isascii() or v.istitle() for v in field.column.sample)
    words = words_of(field.column.heading)
    has_others = any(other.language for other in layout.having("PT"))
    return language_named(words[-1]) if has_others and is_text and words else ""


def _settle_identifiers(layout: Layout) -> None:
    """One column identifies the concepts, by preference with IRIs. Links may use the others."""
    stems = {level.stem for level in layout.levels if level.stem}
    for field in layout.fields:
        column = field.column
        if field.stem in stems:
            continue
        field.stem = ""
        if field.role in ("id", "notation", "key") and field.certainty < Certainty.USUAL:
            if len(column.distinct) < 0.6 * len(column.filled):
                field.role = ""
            elif field.certainty == Certainty.HINT and layout.first("outline", "notation"):
                field.role = "key" if field.role == "id" else field.role  # "Seq. No."
    ids = [field for field in layout.having("id") if not field.stem]
    ids = ids or [field for field in layout.having("")[:3] if _looks_like_ids(layout, field)]

    def standing(field: Field) -> tuple[bool, bool, bool, bool, int]:
        is_likely, is_iris = field.certainty > Certainty.HINT, field.column.kind == "iri"
        return field.is_exact, not field.language, is_likely, is_iris, field.certainty

    best = max(ids, key=standing, default=None)
    for field in ids:
        field.role, field.language = "id" if field is best else "key", ""
    if not layout.first(*LINKS, "USE", "replaced", "member"):
        for field in layout.having("key"):
            field.role = "ignore"


def _looks_like_ids(layout: Layout, field: Field) -> bool:
    column, is_first = field.column, field is layout.fields[0]
    if len(column.distinct) < len(column.values):
        return False
    if column.kind == "iri":
        return is_first or len(layout.having("")) == 1
    return is_first and column.kind in ("code", "number") and not column.heading


def _drop_repeated_links(layout: Layout) -> None:
    """A parent's name beside its identifier says nothing more, and may be ambiguous."""
    keyed: dict[str, int] = defaultdict(int)
    for field in layout.having(*BROADER):
        if field.column.kind != "words":
            keyed[field.role] = max(keyed[field.role], len(field.column.filled))
    for field in layout.having(*BROADER):
        is_name = field.column.kind == "words" and not field.is_exact
        if is_name and keyed[field.role] >= len(field.column.filled):
            field.role = "ignore"
