"""What each of the eight types of cluster (Yin, 2004) does to the thesaurus."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.relations.cluster_types import CLUSTER_TYPES
from thesaurus_builder.review import effects
from thesaurus_builder.review.decisions import (
    UNSURE,
    Assessment,
    Edit,
    Groups,
    Judgement,
    Member,
    Naming,
    Pairing,
    RefusedError,
)
from thesaurus_builder.review.edits import link_between
from thesaurus_builder.review.effects import Accept, Effect, Imply, Keep
from thesaurus_builder.review.names import typed_text
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.identifiers import new_identifier
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Label, Link, Note, Synonym

MEANINGS = {
    "a": "Same meaning",
    "b": "Opposites",
    "c": "One term is broader than all the others",
    "d": "All are kinds of something else",
    "e": "Together they form a concept",
    "f": "Only some of the terms are related",
    "g": "Some other relation",
    "h": "No direct relation",
}
NAMED = {
    "a": "the preferred term",
    "c": "the broader term",
    "d": "what they are all kinds of",
    "e": "the concept that they form",
}
SCORES = {
    1: "under 20% related",
    2: "under 45% related",
    3: "hard to decide",
    4: "under 80% related",
    5: "80% related or more",
}
_TYPE_WORDS = {
    spelling: letter
    for letter, word in CLUSTER_TYPES.items()
    for spelling in (letter, word, word.removesuffix("s"), letter + word, word + letter)
} | {UNSURE: UNSURE, "notsure": UNSURE}


def parse_type(text: str) -> str:
    """
    >>> [parse_type(text) for text in ("C", "Broader", "(c) broader", "?")]
    ['c', 'c', 'c', 'unsure']
    """
    if text.strip() == "?":
        return UNSURE
    if letter := _TYPE_WORDS.get(re.sub(r"\W", "", text.lower())):
        return letter
    types = ", ".join(f"{letter} {word}" for letter, word in CLUSTER_TYPES.items())
    raise RefusedError(f"“{text}” is not a type. Give a letter or a word: {types}, or unsure.")


def groups_of(state: ReviewState, cluster: Cluster) -> Groups:
    def members(terms: Iterable[str]) -> tuple[Member, ...]:
        return tuple(
            Member(state.names.drafted(t) or new_identifier(Label(t, state.names.language), ()), t)
            for t in terms
        )

    one, other = members(cluster.pair)
    return Groups.of(members(cluster.first_group), members(cluster.second_group), (one, other))


def groups_title(groups: Groups) -> str:
    def listed(group: tuple[Member, ...]) -> str:
        terms = "; ".join(member.term for member in group[:4])
        return f"{terms}; …" if len(group) > 4 else terms

    return f"{listed(groups.first)} + {listed(groups.second)}"


class Judged(NamedTuple):
    """The judgement that stands, and each reviewer's own latest. None of them is "unsure"."""

    standing: Judgement
    by_reviewer: dict[str, Judgement]


def judged(state: ReviewState, cluster: Cluster) -> Judged | None:
    """What reviewers have said of these two groups, in whatever scheme or build."""
    history = state.histories.get(groups_of(state, cluster))
    if not (history and history.standing and history.standing.assessment.judgement):
        return None
    own = {who: position.assessment.judgement for who, position in history.answers().items()}
    sure = {who: said for who, said in own.items() if said and said.type != UNSURE}
    return Judged(history.standing.assessment.judgement, sure)


def checked(judgement: Judgement) -> Judgement:
    """In the one form that the log holds, without what its type has no use for."""
    letter = parse_type(judgement.type)
    if judgement.score is not None and judgement.score not in SCORES:
        raise RefusedError(f"The score must be a whole number from 1 to 5, not {judgement.score}.")
    concept = typed_text(judgement.concept) if letter in NAMED else ""
    if letter in NAMED and not concept:
        kind = f"Type {letter} ({CLUSTER_TYPES[letter]})"
        raise RefusedError(f"{kind} needs a concept: {NAMED[letter]}.")
    links = judgement.links if letter == "f" else ()
    return Judgement(letter, concept, judgement.score, typed_text(judgement.explanation), links)


def judge(state: ReviewState, groups: Groups, judgement: Judgement) -> Edit:
    """The reviewer's earlier judgement of the same groups, if any, is replaced."""
    judgement = checked(judgement)
    meaning = _ClusterEffects(state, groups, judgement)
    made = tuple(dict.fromkeys(meaning.effects()))
    answer = CLUSTER_TYPES.get(judgement.type, UNSURE)
    if meaning.detail:
        answer += f": {meaning.detail}"
    title = groups_title(groups)
    assessment = Assessment(groups, title, answer, made, judgement.explanation, judgement)
    return Edit(f"Judged “{title}” as {answer}", (assessment,))


class _ClusterEffects:
    """Effects name the terms' own concepts, so they hold whether or not these are merged."""

    def __init__(self, state: ReviewState, groups: Groups, judgement: Judgement) -> None:
        self._state, self._names = state, state.names
        self._groups, self._judgement = groups, judgement
        self._ids = {member: self._concept(member) for member in groups.members}
        self.detail = ""
        """What the judgement names, in a spelling that is the same for every reviewer."""

    def _concept(self, member: Member) -> ConceptId:
        """Its own, unless a build has since made the term a UF of another."""
        derivation, concept = self._state.derivation, member.concept
        gone = concept in derivation.merged or concept in derivation.withdrawn
        if gone or concept in derivation.thesaurus.concepts:
            return concept
        return self._names.holder(self._label(member)) or concept

    def _label(self, member: Member) -> Label:
        return Label(member.term, self._names.language)

    def _name(self, member: Member) -> str:
        """The preferred label of the concept that now stands for the term."""
        concept = self._state.derivation.survivor(self._ids[member])
        return self._names.title(concept) if self._names.is_known(concept) else member.term

    def _is_renamed(self, member: Member) -> bool:
        history = self._state.histories.get(Naming(self._ids[member], self._names.language))
        return bool(history and history.standing)

    def _keep(self, *members: Member) -> Iterator[Effect]:
        for member in members:
            if self._names.is_known(self._ids[member]):
                yield from self._names.keep(self._ids[member])
            else:
                yield Keep(self._ids[member], self._label(member))

    def effects(self) -> Iterable[Effect]:
        letter, named = self._judgement.type, self._judgement.concept
        match letter:
            case "a":
                return self._synonyms(named)
            case "b" | "g":
                return self._related(*self._groups.pair)
            case "c":
                top = self._member(named, NAMED["c"])
                self.detail = top.term
                return [*self._keep(top), *self._under(self._ids[top])]
            case "d" | "e":
                concept, made = self._named_concept(named)
                return [*made, *(self._under if letter == "d" else self._compound)(concept)]
            case "f":
                return self._partial()
            case "h":
                groups = self._groups.first, self._groups.second
                return [effects.Separate(*(tuple(self._ids[m] for m in g) for g in groups))]
        return []

    def _member(self, text: str, role: str) -> Member:
        members, key = self._groups.members, self._names.folding.key
        found = [m for m in members if m.term == text]
        found = found or [m for m in members if key(m.term) == key(text)]
        if not found and (concept := self._names.find(text)):
            found = [m for m in members if self._state.derivation.survivor(self._ids[m]) == concept]
        if not found:
            cluster = groups_title(self._groups)
            raise RefusedError(f"“{text}” is not in the cluster {cluster}, so it cannot be {role}.")
        return found[0]

    def _named_concept(self, text: str) -> tuple[ConceptId, tuple[Effect, ...]]:
        if concept := self._names.find(text):
            self.detail = self._names.title(concept)
            return concept, self._names.keep(concept)
        label = self._names.typed(text)
        self.detail = label.text
        concept = self._names.drafted(label.text) or self._names.fresh(label)
        self._names.learn(concept, label)  # another row of the same sheet may name it too
        return concept, (Keep(concept, label),)

    def _synonyms(self, named: str) -> Iterator[Effect]:
        preferred = self._member(named, NAMED["a"])
        key = self._names.folding.key
        self.detail = preferred.term if key(named) == key(preferred.term) else named
        yield from self._keep(preferred)
        for member in self._groups.members:
            if self._ids[member] != self._ids[preferred]:
                yield effects.Merge(self._ids[member], self._label(member), self._ids[preferred])
        # To choose a term as the corpus spells it is not to take back its new label.
        if not (self.detail == preferred.term and self._is_renamed(preferred)):
            label = self._names.typed(self.detail)
            yield effects.Prefer(self._ids[preferred], label, keep_old=True)
        for member in self._groups.members:  # one that was only suggested as a UF is now accepted
            if member != preferred and self._ids[member] == self._ids[preferred]:
                yield Accept(Synonym(self._ids[preferred], self._label(member)))

    def _related(self, one: Member, other: Member) -> Iterator[Effect]:
        yield from self._keep(one, other)
        yield Accept(Link.related(self._ids[one], self._ids[other]))
        for this, that in ((one, other), (other, one)):
            text = f"Opposite of “{self._name(that)}”."
            if self._judgement.type == "g":
                if not self._judgement.explanation:
                    return
                text = f"Related to “{self._name(that)}”: {self._judgement.explanation}"
            yield Accept(Annotation(self._ids[this], Note("note", text, self._names.language)))

    def _under(self, top: ConceptId) -> Iterator[Effect]:
        """The judgement is between the groups, so within the top's own group earlier ones stand."""
        first, second = self._groups.first, self._groups.second
        own = next((set(g) for g in (first, second) if top in map(self._ids.get, g)), set())
        depth = {m: len(self._state.thesaurus.ancestors(c)) for m, c in self._ids.items()}
        for member in sorted(self._ids, key=depth.__getitem__):
            if self._ids[member] != top:
                yield from self._keep(member)
                yield Imply(Link.broader(self._ids[member], top), optional=member in own)

    def _compound(self, compound: ConceptId) -> Iterator[Effect]:
        folding = self._names.folding
        others = [m for m in self._groups.members if self._ids[m] != compound]
        by_key = {folding.key(member.term): member for member in others}
        heads = folding.language.heads(folding.key(self._judgement.concept))
        head = next((by_key[key] for key in heads if key in by_key), None)
        yield from self._keep(*others)
        if head:
            yield Imply(Link.broader(compound, self._ids[head]))
        for member in others:
            if member != head:
                yield Imply(Link.related(compound, self._ids[member]), optional=True)

    def _partial(self) -> Iterator[Effect]:
        said = set()
        for term, relation, other_term in self._judgement.links:
            one, other = (self._member(t, "linked") for t in (term, other_term))
            if one == other:
                raise RefusedError(f"“{one.term}” cannot be linked to itself.")
            if relation in ("NT", "UF") or (relation == "RT" and other.term < one.term):
                one, other = other, one
            relation = {"NT": "BT", "UF": "USE"}.get(relation, relation)
            said.add(Pairing(one.term, relation, other.term))
            if relation == "USE":
                yield from self._keep(other)
                yield effects.Merge(self._ids[one], self._label(one), self._ids[other])
            else:
                yield from self._keep(one, other)
                yield Accept(link_between(self._ids[one], relation, self._ids[other]))
        self.detail = "; ".join(map(" ".join, sorted(said)))
