"""The thesaurus itself: a container that holds whatever it is given, even a cycle."""

import copy
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from thesaurus_builder.thesaurus.namespaces import RDFS, SKOS
from thesaurus_builder.thesaurus.values import (
    BROADER_TAGS,
    NARROWER_TAGS,
    BroaderKind,
    Concept,
    ConceptId,
    Group,
    Item,
    Label,
    Link,
    Metadata,
    Note,
    Statement,
    Suggestion,
    Value,
)

_NOBODY: Set[ConceptId] = frozenset()


def label_key(label: Label) -> Label:
    """What two labels share if they clash: the same but for case and spacing."""
    return Label(_text_key(label.text), label.language.lower())


def _text_key(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split())).casefold()


def primary_language(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0].lower()


class Thesaurus:
    """Concepts and links, indexed both ways. `conflicts` says whether a change would be sound.

    `suggestions` holds exactly the items that nobody has reviewed; all others are accepted or
    inherited. A link may lead to a concept that is not here, as in real files.

    `statements` holds, by IRI, what a file said of things other than concepts; `one_sided` the
    links that it stated from one end only; `declares_tops` whether it named any top concept.
    `rejected_matches` pairs its IRIs with others' that reviewers say mean something else.
    `kinds` holds the kind of each BT that has one.
    """

    def __init__(self, metadata: Metadata | None = None) -> None:
        self.metadata = metadata or Metadata()
        self.groups: dict[str, Group] = {}
        self.kinds: dict[Link, BroaderKind] = {}
        self.suggestions: dict[Item, Suggestion] = {}
        self.statements: dict[str, tuple[Statement, ...]] = {}
        self.one_sided: set[Link] = set()
        self.declares_tops = True
        self.fallback_language = ""
        """For names that the main language lacks, while it is shown in another."""
        self.rejected_matches: set[tuple[str, str]] = set()
        self._aliases: dict[ConceptId, str] = {}
        self._aliased: dict[str, ConceptId] = {}
        self._concepts: dict[ConceptId, Concept] = {}
        self._labelled: dict[Label, set[ConceptId]] | None = None  # Made when first asked.
        self._broader: dict[ConceptId, set[ConceptId]] = defaultdict(set)
        self._narrower: dict[ConceptId, set[ConceptId]] = defaultdict(set)
        self._related: dict[ConceptId, set[ConceptId]] = defaultdict(set)

    @property
    def concepts(self) -> Mapping[ConceptId, Concept]:
        return self._concepts

    def in_use(self, concept: ConceptId) -> bool:
        """Whether it is here, and not deprecated."""
        return concept in self._concepts and not self._concepts[concept].deprecated

    def concepts_in_use(self) -> list[Concept]:
        return [concept for concept in self._concepts.values() if not concept.deprecated]

    def copy(self) -> "Thesaurus":
        """One that can be changed without changing this."""
        twin = copy.copy(self)
        for name, held in vars(self).items():
            if isinstance(held, defaultdict):
                setattr(twin, name, defaultdict(set, {key: set(ids) for key, ids in held.items()}))
            elif isinstance(held, dict | set):
                setattr(twin, name, held.copy())
        return twin

    def put(self, concept: Concept) -> None:
        """Add a concept, or replace the one with its identifier. Its links stay."""
        self._forget_labels(concept.id)
        self._concepts[concept.id] = concept
        if self._labelled is not None:
            _index_labels(concept, self._labelled)

    def remove(self, concept: ConceptId) -> None:
        """Take a concept out, with its links."""
        for link in self.links_of(concept):
            self.unlink(link)
        self._forget_labels(concept)
        self.suggestions.pop(concept, None)
        del self._concepts[concept]

    def _forget_labels(self, concept: ConceptId) -> None:
        if self._labelled is not None and (old := self._concepts.get(concept)):
            for label in old.labels:
                self._labelled[label_key(label)].discard(concept)

    def _label_index(self) -> dict[Label, set[ConceptId]]:
        if self._labelled is None:
            index: dict[Label, set[ConceptId]] = defaultdict(set)
            for concept in self._concepts.values():
                _index_labels(concept, index)
            self._labelled = index
        return self._labelled

    def link(self, link: Link, kind: BroaderKind = "") -> None:
        """Without a `kind`, a BT that is here already keeps its own."""
        if kind and link.relation == "BT":
            self.kinds[link] = kind
        forward, backward = self._indexes(link)
        forward[link.source].add(link.target)
        backward[link.target].add(link.source)

    def unlink(self, link: Link) -> None:
        forward, backward = self._indexes(link)
        forward[link.source].discard(link.target)
        backward[link.target].discard(link.source)
        self.suggestions.pop(link, None)
        self.one_sided.discard(link)
        self.kinds.pop(link, None)

    def kind_of(self, link: Link) -> BroaderKind:
        return self.kinds.get(link, "")

    def tag(self, concept: ConceptId, relation: str, other: ConceptId) -> str:
        """BT, NT or RT as the concept's entry has it: BTG, NTP and so on for a BT of a kind."""
        if relation == "RT":
            return relation
        tags = BROADER_TAGS if relation == "BT" else NARROWER_TAGS
        return tags[self.kind_of(Link.of(concept, relation, other))]

    def has_link(self, link: Link) -> bool:
        return link.target in self._indexes(link)[0].get(link.source, _NOBODY)

    def _indexes(self, link: Link) -> tuple[dict[ConceptId, set[ConceptId]], ...]:
        if link.relation == "BT":
            return self._broader, self._narrower
        return self._related, self._related

    def links(self) -> Iterator[Link]:
        """Every link once, in a fixed order."""
        for source in sorted(self._broader):
            for target in sorted(self._broader[source]):
                yield Link(source, "BT", target)
        for source in sorted(self._related):
            for target in sorted(self._related[source]):
                if source <= target:
                    yield Link(source, "RT", target)

    def with_narrower(self) -> list[ConceptId]:
        """Everything that is the broader end of a link, also if it is not a concept here."""
        return [concept for concept, below in self._narrower.items() if below]

    def links_of(self, concept: ConceptId) -> list[Link]:
        return sorted(
            {Link.broader(concept, other) for other in self.broader(concept)}
            | {Link.broader(other, concept) for other in self.narrower(concept)}
            | {Link.related(concept, other) for other in self.related(concept)}
        )

    def neighbours(self, concept: ConceptId) -> dict[str, Set[ConceptId]]:
        """Under BT, NT and RT."""
        return {
            "BT": self.broader(concept),
            "NT": self.narrower(concept),
            "RT": self.related(concept),
        }

    def broader(self, concept: ConceptId) -> Set[ConceptId]:
        return self._broader.get(concept, _NOBODY)

    def narrower(self, concept: ConceptId) -> Set[ConceptId]:
        return self._narrower.get(concept, _NOBODY)

    def related(self, concept: ConceptId) -> Set[ConceptId]:
        return self._related.get(concept, _NOBODY)

    def ancestors(self, concept: ConceptId) -> set[ConceptId]:
        """Everything above a concept: itself too, if it is in a cycle."""
        return _reachable(concept, self._broader)

    def descendants(self, concept: ConceptId) -> set[ConceptId]:
        return _reachable(concept, self._narrower)

    def path_up(self, concept: ConceptId, ancestor: ConceptId) -> list[ConceptId]:
        """A shortest chain of BT links, with both ends; empty if there is none."""
        came_from = {concept: concept}
        pending = deque([concept])
        while pending and ancestor not in came_from:
            below = pending.popleft()
            for above in sorted(self.broader(below)):
                if above not in came_from:
                    came_from[above] = below
                    pending.append(above)
        if ancestor not in came_from:
            return []
        path = [ancestor]
        while path[-1] != concept:
            path.append(came_from[path[-1]])
        return path[::-1]

    def top_concepts(self) -> list[ConceptId]:
        """Concepts in use that have no broader concept here."""
        here, broader = self._concepts.keys(), self._broader
        tops = (concept for concept in here if here.isdisjoint(broader.get(concept, _NOBODY)))
        return sorted(filter(self.in_use, tops))

    def schemes_of(self, concept: ConceptId) -> tuple[str, ...]:
        if concept not in self._concepts:
            return ()
        return self._concepts[concept].schemes or (self.metadata.scheme,)

    def is_top_of(self, concept: ConceptId, scheme: str) -> bool:
        """Whether a concept is in use and in that scheme, and has no broader concept in it."""
        return (
            scheme in self.schemes_of(concept)
            and not self._concepts[concept].deprecated
            and not any(scheme in self.schemes_of(other) for other in self.broader(concept))
        )

    def in_main_language(self, language: str) -> bool:
        """`en-GB` is English too, and text with no tag is taken to be in the main language."""
        main = self.metadata.language
        return language in (main, "") or primary_language(language) == primary_language(main)

    def are_rivals(self, one: Note, other: Note) -> bool:
        """Whether two notes are of one kind and language."""
        tags = {primary_language(note.language or self.metadata.language) for note in (one, other)}
        return one.kind == other.kind and len(tags) == 1

    def labelled(self, label: Label) -> Set[ConceptId]:
        """The concepts that have this label, of any kind, whatever its case."""
        return self._label_index().get(label_key(label), _NOBODY)

    def shared_labels(self) -> Iterator[tuple[Label, Set[ConceptId]]]:
        """Each `label_key` that several concepts have, with those concepts."""
        first: dict[str, ConceptId] = {}
        involved = set()  # Few share any text, so only those are worth indexing.
        for concept in self._concepts.values():
            for text, _ in concept.labels:
                if (holder := first.setdefault(_text_key(text), concept.id)) != concept.id:
                    involved |= {holder, concept.id}
        index: dict[Label, set[ConceptId]] = defaultdict(set)
        for holder in involved:
            _index_labels(self._concepts[holder], index)
        return ((key, holders) for key, holders in index.items() if len(holders) > 1)

    def name(self, concept: ConceptId) -> str:
        """The preferred label in the main language, or else in any, or else the identifier."""
        if concept in self._concepts:
            labels = self._concepts[concept].preferred
        else:  # A file may name a concept that it only links to.
            labels = tuple(
                Label(value.text, value.language)
                for predicate, value in self.statements.get(self.iri(concept), ())
                if predicate in (SKOS + "prefLabel", RDFS + "label") and isinstance(value, Value)
            )
        for label in labels:
            if label.language == self.metadata.language:
                return label.text
        return self._nearest(labels).text if labels else concept

    def _nearest(self, labels: Sequence[Label]) -> Label:
        near = (label for label in labels if self.in_main_language(label.language))
        usual = (label for label in labels if label.language == self.fallback_language)
        return next(near, None) or next(usual, labels[0])

    def group_name(self, group: str) -> str:
        """Its label in the main language, or else in any, or else the identifier."""
        labels = self.groups[group].labels
        return self._nearest(labels).text if labels else group

    def arrays_under(self, concept: ConceptId) -> list[Group]:
        """By node label, each with just those members that are its narrower concepts."""
        narrower = self.narrower(concept)
        arrays = (
            replace(group, members=tuple(filter(narrower.__contains__, group.members)))
            for group in self.groups.values()
            if group.under == concept
        )
        filled = (array for array in arrays if array.members)
        return sorted(filled, key=lambda array: (self.group_name(array.id).casefold(), array.id))

    def iri(self, identifier: str) -> str:
        """The IRI of a concept or group."""
        name = self._aliases.get(identifier, identifier)
        return name if ":" in name else self.metadata.base_iri + name

    @property
    def aliases(self) -> Mapping[ConceptId, str]:
        return self._aliases

    def alias(self, concept: ConceptId, name: str) -> None:
        """Form its IRI from `name`, while decisions go on knowing it by its identifier."""
        self._aliases[concept], self._aliased[name] = name, concept

    def called(self, name: str) -> ConceptId | None:
        """The concept whose IRI is formed from this alias or identifier."""
        concept = self._aliased.get(name, name)
        known = concept in self._concepts and self._aliases.get(concept, concept) == name
        return concept if known else None


def _index_labels(concept: Concept, index: dict[Label, set[ConceptId]]) -> None:
    for label in concept.labels:
        index[label_key(label)].add(concept.id)


def _reachable(start: ConceptId, steps: Mapping[ConceptId, set[ConceptId]]) -> set[ConceptId]:
    found: set[ConceptId] = set()
    pending = [start]
    while pending:
        if next_ones := steps.get(pending.pop()):
            pending += next_ones - found
            found |= next_ones
    return found
