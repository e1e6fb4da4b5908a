"""From the rows of tables whose layout is known to concepts and collections."""

from collections import defaultdict
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError, LayoutError
from thesaurus_builder.formats.assemble import Fact, Record, TermReference, is_absolute
from thesaurus_builder.formats.display import NOTE_KINDS_BY_TAG
from thesaurus_builder.formats.forest import Node, NodeForest
from thesaurus_builder.formats.tabular.cells import split_links
from thesaurus_builder.formats.tabular.facts import Remarks, facts_of
from thesaurus_builder.formats.tabular.layout import Field, Layout, cell_of
from thesaurus_builder.formats.tabular.links import ConceptIndex, Named
from thesaurus_builder.formats.tabular.nesting import Placer
from thesaurus_builder.formats.tabular.roles import COLLECTION, NON_PREFERRED
from thesaurus_builder.formats.tabular.scheme import SchemeDetails
from thesaurus_builder.formats.tags import LINKS, is_true
from thesaurus_builder.thesaurus.values import MAPPING_KINDS

MAX_TERM_LENGTH = 1_000
_LINKS = (*LINKS, "USE", "replaced")
_CONTINUED = ("UF", "hidden", "NT", "RT", *MAPPING_KINDS)


class RowReader:
    """Read the tables of concepts, `identify`, read the other tables, then take the `records`."""

    def __init__(self, path: Path, scheme: SchemeDetails) -> None:
        self._path, self._scheme = path, scheme
        self._forest, self._groups = NodeForest(), NodeForest()
        self.index = ConceptIndex(path, scheme.expand)
        self.remarks = Remarks()
        self._nodes: dict[Layout, list[Node | None]] = {}
        self._holders: dict[tuple[str, str], dict[str, tuple[str, str]]] = defaultdict(dict)
        """By identifier and language: each term that has it, with its own and its place."""
        self._variants: list[tuple[Layout, int, TermReference]] = []

    def read_concepts(self, layout: Layout, id_prefix: str, scheme: str) -> None:
        """`id_prefix` keeps apart the identifiers of sheets that each count from 1.

        `scheme` is the title of the sheet's own scheme, if it has one.
        """
        nodes = self._nodes[layout] = []
        placer, before = Placer(layout, self._forest), None
        ids, codes = layout.own("id"), layout.own("outline") or layout.own("notation")
        kind, use, titles = layout.first("type"), layout.first("USE"), layout.first("scheme")
        term, qualifier = layout.term, layout.first("qualifier")
        terms = [term, *layout.having("PT")] if term else []
        fields = [f for f in layout.fields if f.is_read and not f.stem and f not in layout.levels]
        names = [f for f in fields if f.role in ("PT", "notation", "outline", "key")]
        for at, (row, cells) in enumerate(layout.table.rows):
            given, steps = self._scheme.expand(cell_of(ids, at)), placer.steps(at)
            holder = next((field for field in terms if cell_of(field, at)), None)
            own = TermReference(
                self._term(layout, at, holder, qualifier if holder is term else None),
                id_prefix + given if given and not is_absolute(given) else given,
                layout.language_of(holder or placer.top, at),
            )
            if title := cell_of(titles, at):
                scheme, about = title, cell_of(layout.first("scheme description"), at)
                self._scheme.listed.setdefault(title, ("" if own.text or steps else given, about))
            node = None
            if _is_comment(layout, cells, own):
                self.remarks.add("left out, as comments", layout.place(at))
            elif COLLECTION.fullmatch(cell_of(kind, at)):
                nodes.append(self._group(layout, at, own))
                continue
            elif kind and _is_non_preferred(kind, at) and not cell_of(use, at):
                self._variants.append((layout, at, own))
            elif own.text or steps:
                own = self._kept_apart(own, own.text or steps[-1], layout.place(at))
                node = placer.place(at, steps, own, cell_of(codes, at))
                for level, each in placer.levels_of(at):
                    self._describe_level(layout, at, level, each)
            elif not title:
                node = self._nameless(layout, at, own, before)
            nodes.append(node)
            for each in placer.new_nodes():
                self.index.add("PT", each.term.text, Named(each, layout, row))
                if scheme:
                    each.facts.append(Fact("scheme", TermReference(scheme)))
            if node:
                before = node
                self._index(Named(node, layout, row), given, names, at)
                self._describe(layout, at, [field for field in fields if field is not holder], node)
        self._check_identifiers(layout)
        self._check_rows(layout)
        if layout.parent_codes and codes:
            self._link_codes(layout, codes)

    def _term(self, layout: Layout, at: int, holder: Field | None, qualifier: Field | None) -> str:
        text = cell_of(holder, at)
        if len(text) > MAX_TERM_LENGTH:
            problem = f"has a term of more than {MAX_TERM_LENGTH:,} characters."
            raise FileError(self._path, f"{layout.place(at)} {problem}")
        word = cell_of(qualifier, at).strip("()")
        return f"{text} ({word})" if text and word else text

    def _index(self, named: Named, identifier: str, fields: list[Field], at: int) -> None:
        if identifier:
            self.index.add("id", identifier, named)
        for field in fields:
            if name := cell_of(field, at):
                self.index.add("notation" if field.role == "outline" else field.role, name, named)

    def _describe(self, layout: Layout, at: int, fields: list[Field], node: Node) -> None:
        node.facts += facts_of(layout, fields, at, node.term.text, self._scheme, self.remarks)

    def _describe_level(self, layout: Layout, at: int, level: Field, node: Node) -> None:
        fields = [f for f in layout.fields if f.stem and f.stem == level.stem and f is not level]
        for field in fields:
            if field.role in ("id", "notation") and (code := cell_of(field, at)) and not node.code:
                above = node.parent.code if node.parent else ""
                # A level's codes may count from 1 in each branch.
                node.code = code if code.startswith(above) and code != above else f"{above} {code}"
        self._describe(layout, at, fields, node)

    def _link_codes(self, layout: Layout, codes: Field) -> None:
        pairs = [(at, node) for at, node in enumerate(self._nodes[layout]) if node and node.code]
        first: dict[str, tuple[int, Node]] = {}
        for at, node in pairs:
            earlier, other = first.setdefault(node.code, (at, node))
            if other.term.text != node.term.text and other.term.language == node.term.language:
                raise FileError(
                    self._path,
                    f"{layout.place(earlier)} and {layout.place(at)} have the same number in "
                    f"{codes.column.name}, {node.code}. A spreadsheet makes 1.1 of 1.10, unless "
                    "the column is text.",
                )
        for _, node in pairs:
            if (above := layout.parent_codes.get(node.code)) in first:
                node.links.append(("BT", first[above or ""][1]))

    def _kept_apart(self, term: TermReference, name: str, place: str) -> TermReference:
        """Two terms with one identifier are two concepts, and the later gets another."""
        if not term.id:
            return term
        holders = self._holders[term.id, term.language]
        if holders and name not in holders:
            first, (_, earlier) = next(iter(holders.items()))
            case = f"{term.id} is “{first}” in {earlier} and “{name}” in {place}"
            self.remarks.add("kept apart concepts that share an identifier", case)
            holders[name] = f"{term.id}-{len(holders) + 1}", place
        return term._replace(id=holders.setdefault(name, (term.id, place))[0])

    def _check_identifiers(self, layout: Layout) -> None:
        """A column in which many values stand for several terms identifies nothing."""
        shared = [holders for holders in self._holders.values() if len(holders) > 1]
        if len(shared) > max(0.3 * len(self._holders), 1) and (field := layout.own("id")):
            cases = [f"“{name}” in {place}" for name, (_, place) in shared[0].items()]
            raise LayoutError(
                self._path,
                f"{field.column.name} often gives different terms one identifier, such as "
                f"{cases[0]} and {cases[1]}. If they are synonyms, add a column “Type” that says "
                "“synonym” beside them. " + advice.state_columns(layout.stating((field, "ignore"))),
            )

    def _check_rows(self, layout: Layout) -> None:
        """Many rows with no term, but with words in an unread column, mean a misreading."""
        unread = [at for at, node in enumerate(self._nodes[layout]) if node is None]
        for field in layout.fields if not layout.first("type") else ():
            if not field.role and not field.is_exact and field.column.kind == "words":
                rows = [at for at in unread if field.column.values[at]]
                if len(rows) > 0.2 * len(layout.table.rows):
                    raise LayoutError(
                        self._path,
                        f"{layout.place(rows[0])} has no term, but words in {field.column.name}, "
                        "which is not read. "
                        + advice.state_columns(layout.stating((field, "ignore"))),
                    )

    def _nameless(
        self, layout: Layout, at: int, own: TermReference, before: Node | None
    ) -> Node | None:
        roles = {field.role for field in layout.fields if field.is_read and cell_of(field, at)}
        roles -= {"language", "type", "status", "depth"}
        if roles <= {"id", "key", "notation", "outline"}:
            self.remarks.add("left out, having no term", layout.place(at))
            return None
        if own.id:
            self.remarks.add("made concepts with no term", layout.place(at))
            return self._forest.add(None, own, own)
        if before and (layout.levels or roles.issubset(_CONTINUED)):
            self.remarks.add("took for more of the row above, having no term", layout.place(at))
            return before
        raise FileError(self._path, f"{layout.place(at)} has neither a term nor an identifier.")

    def _group(self, layout: Layout, at: int, own: TermReference) -> Node:
        node = self._groups.add(None, own, own.id or own.text)
        self._describe(layout, at, layout.having("PT", *NOTE_KINDS_BY_TAG), node)
        return node

    def identify(self) -> None:
        self._forest.identify()
        self.index.settle()

    def read_collections(self, layout: Layout) -> None:
        nodes = self._nodes[layout] = []
        term, ids = layout.term, layout.first("id")
        for at in range(len(layout.table.rows)):
            identifier = self._scheme.expand(cell_of(ids, at))
            own = TermReference(cell_of(term, at), identifier, layout.language_of(term, at))
            nodes.append(self._group(layout, at, own) if own.text or own.id else None)

    def read_additions(self, layout: Layout, key: Field) -> None:
        """A table that says more of concepts that another has listed."""
        nodes = self._nodes[layout] = []
        kinds = self.index.kinds_for(key)
        fields = [
            field
            for field in layout.fields
            if field is not key and (field.role != "PT" or layout.language_of(field, 0))
        ]
        for at, (row, _) in enumerate(layout.table.rows):
            nodes.append(node := self.index.one(cell_of(key, at), kinds, layout, row))
            if node:
                self._describe(layout, at, fields, node)
            else:
                self.remarks.add("left out, naming no concept", layout.place(at))

    def records(self) -> tuple[list[Record], list[Record], list[str]]:
        """The concepts, the groups, and what the user is to be told."""
        self._add_variants()
        groups = {name: node for node in self._groups.nodes for name in node.term[:2] if name}
        for layout, nodes in self._nodes.items():
            for field in layout.having(*_LINKS):
                self.index.link(layout, field, nodes)
            for field in layout.having("member", "collection"):
                self._add_members(layout, field, groups)
        for name in self.index.unlisted:
            self.remarks.add("made concepts of terms that only links name", f"“{name}”")
        records, arrays = self._forest.records()
        collections = [
            Record(node.term, node.facts + [Fact(tag, to.concept.term) for tag, to in node.links])
            for node in self._groups.nodes
        ]
        return records, collections + arrays, [*self._forest.notes, *self.remarks]

    def _add_variants(self) -> None:
        """A row that is marked as non-preferred has its concept's identifier, or that as parent."""
        for layout, at, term in self._variants:
            row, kinds = layout.table.rows[at][0], ["id", "notation", "key", "PT"]
            names = (cell_of(layout.first(role), at) for role in ("id", "notation", "BT"))
            nodes = (self.index.one(name, kinds, layout, row) for name in names if name)
            if not (node := next(filter(None, nodes), None)):
                raise FileError(
                    self._path,
                    f"{layout.place(at)} has the non-preferred term “{term.text}”, but no term "
                    "to use instead. Name that in a column “USE”.",
                )
            node.facts.append(Fact("UF", term._replace(id="")))

    def _add_members(self, layout: Layout, field: Field, groups: dict[str, Node]) -> None:
        def is_known(name: str) -> bool:
            return name in groups or self.index.knows(name)

        kinds = self.index.kinds_for(field)
        for at, node in enumerate(self._nodes[layout]):
            if node is None:
                continue
            for name in split_links(field.column.values[at], field.separator, is_known):
                whole, row = self._scheme.expand(name), layout.table.rows[at][0]
                term = TermReference("", whole) if is_absolute(whole) else TermReference(name)
                if field.role == "collection":
                    if whole not in groups:
                        groups[whole] = self._groups.add(None, term, whole)
                    groups[whole].links.append(("member", node))
                elif member := self.index.one(name, kinds, layout, row) or groups.get(whole):
                    node.links.append(("member", member))
                elif term.id:
                    node.facts.append(Fact("member", term))
                else:
                    self.remarks.add("left out members that are no concepts", f"“{name}”")


def _is_non_preferred(kind: Field, at: int) -> bool:
    """The column names each term's type, or says with yes and no whether it is preferred."""
    cell = cell_of(kind, at)
    return not is_true(cell) if kind.refers_to else bool(NON_PREFERRED.fullmatch(cell))


def _is_comment(layout: Layout, cells: list[str], own: TermReference) -> bool:
    """A lone cell in the first column that begins with "# ", or is a phrase among identifiers."""
    if len(cells) > 1 or len(layout.fields) == 1:
        return False
    is_marked = cells[0].startswith("# ") and not cells[0].startswith("# of ")
    return is_marked or (not own.text and " " in own.id)
