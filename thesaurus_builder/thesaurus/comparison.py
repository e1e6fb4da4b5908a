"""What two thesauri share, and where they differ: a draft and a reference, or two releases."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import NamedTuple

from thesaurus_builder.thesaurus.changes import is_stamp
from thesaurus_builder.thesaurus.matching import (
    ConceptMatcher,
    LabelIndex,
    Match,
    Rejected,
    concept_at,
)
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.reference import Reference, ReferenceView
from thesaurus_builder.thesaurus.spellings import same_term
from thesaurus_builder.thesaurus.values import BROADER_TAGS, Concept, ConceptId, Link
from thesaurus_builder.thesaurus.verdicts import AGREES, IMPLIED, UNMATCHED, ComparedLink, Side


class MatchedConcept(NamedTuple):
    """`preferred` says of our preferred label: same, respelled, swapped, their UF or different."""

    id: ConceptId
    label: str
    broader: tuple[str, ...]
    theirs: ReferenceView
    how: str
    preferred: str
    confirmed: bool
    doubt: str
    frequency: int | None


class LoneConcept(NamedTuple):
    """A concept that one side has alone. `frequency` is None where there is no corpus."""

    iri: str
    label: str
    broader: tuple[str, ...]
    remark: str
    frequency: int | None


class ConceptDifference(NamedTuple):
    """What differs, apart from links and UF, between two concepts with the same IRI."""

    iri: str
    label: str
    part: str
    ours: tuple[str, ...]
    theirs: tuple[str, ...]


class Score(NamedTuple):
    """For concepts, BT, RT or UF. Shares run from 0 to 1, and are None if nothing was counted."""

    ours: dict[str, int]
    theirs: dict[str, int]
    precision: float | None
    direct_precision: float | None
    recall: float | None
    shared_recall: float | None
    corpus_recall: float | None


class ComparedCluster(NamedTuple):
    """How the reference relates two groups, and the pair that caused their merge; empty if not.

    `known` says whether it has a term of each group.
    """

    number: int
    first_group: tuple[str, ...]
    second_group: tuple[str, ...]
    relation: str
    terms: tuple[str, ...]
    pair: tuple[str, str]
    pair_relation: str
    known: bool


@dataclass
class Comparison:
    """`ours` and `theirs` name the two sides; `remarks` say what was left out of the count."""

    ours: str
    theirs: str
    remarks: list[str]
    scores: dict[str, Score]
    matched: list[MatchedConcept]
    only_ours: list[LoneConcept]
    only_theirs: list[LoneConcept]
    changes: list[ConceptDifference]
    our_links: list[ComparedLink]
    their_links: list[ComparedLink]
    clusters: list[ComparedCluster] = field(default_factory=list)


def compare_thesauri(
    ours: Thesaurus,
    reference: Reference,
    *,
    branch: str | None = None,
    rejected: Rejected = (),
    frequencies: tuple[Mapping[ConceptId, int], Mapping[ConceptId, int]] | None = None,
) -> Comparison:
    """`frequencies` says how often our concepts, and theirs, occur in a corpus."""
    theirs = reference.thesaurus
    matcher = ConceptMatcher(ours, reference.index, rejected)
    matches = matcher.matches()
    our_scope, their_scope = _in_use(ours), _in_use(theirs)
    remarks = []
    if branch:
        their_scope &= reference.branch(branch)
        our_scope -= _elsewhere(ours, matches, their_scope)
        matches = {concept: match for concept, match in matches.items() if concept in our_scope}
        remarks.append(f"Only the branch “{branch}” of the reference is compared.")
    if reference.categories:
        remarks.append(
            f"The reference's {len(reference.categories):,} subject categories count neither as "
            "concepts nor as broader terms."
        )
    back = defaultdict(list)
    for match in matches.values():
        back[match.theirs].append(match.ours)
    forth = {concept: [match.theirs] for concept, match in matches.items()}
    our_counts, their_counts = frequencies or (None, None)
    our_side = Side(LabelIndex(ours), our_scope, forth, our_counts)
    their_side = Side(reference.index, their_scope, dict(back), their_counts)
    our_links, their_links = our_side.links_against(their_side), their_side.links_against(our_side)
    only_ours, only_theirs = (
        _lone(our_side, their_side, matcher),
        _lone(their_side, our_side, matcher),
    )
    scores = {"concepts": _concept_score(our_side, their_side)}
    for relation in ("BT", "RT", "UF"):
        these, those = (
            [x for x in xs if x.relation == relation] for xs in (our_links, their_links)
        )
        scores[relation] = _link_score(these, those)
    matched = [_matched(match, our_side, their_side, reference) for match in matches.values()]
    return Comparison(
        ours.metadata.title or "Ours",
        theirs.metadata.title or "Theirs",
        remarks,
        scores,
        sorted(matched, key=lambda row: (-(row.frequency or 0), row.label.casefold(), row.id)),
        only_ours,
        only_theirs,
        [change for match in matches.values() for change in _changes(match, ours, theirs)],
        our_links,
        their_links,
    )


def _in_use(thesaurus: Thesaurus) -> set[ConceptId]:
    return {concept.id for concept in thesaurus.concepts_in_use()}


def _elsewhere(
    ours: Thesaurus, matches: Mapping[ConceptId, Match], branch: Set[ConceptId]
) -> set[ConceptId]:
    """Our concepts that they have outside the branch, and those that we put only under such."""

    def with_unmatched_below(inside: bool) -> set[ConceptId]:
        found = {c for c, match in matches.items() if (match.theirs in branch) == inside}
        for concept in (pending := list(found)):
            new = [c for c in ours.narrower(concept) if c not in matches and c not in found]
            found.update(new)
            pending += new
        return found

    return with_unmatched_below(inside=False) - with_unmatched_below(inside=True)


def _matched(match: Match, ours: Side, theirs: Side, reference: Reference) -> MatchedConcept:
    label, view = ours.thesaurus.name(match.ours), reference.view(match.theirs)
    rivals = theirs.counterparts[match.theirs]
    if label == view.label:
        preferred = "same"
    elif same_term(label, view.label, theirs.index.language):
        preferred = "respelled"
    elif len(rivals) > 1 and theirs.role(match.theirs, label):
        preferred = "their UF"
    elif theirs.role(match.theirs, label) or ours.role(match.ours, view.label):
        preferred = "swapped"
    else:
        preferred = "different"
    doubt = match.doubt
    if not doubt and match.how not in ("IRI", "confirmed"):
        # A phrase seldom has two senses, and any two thesauri lack many of each other's links.
        alone = " " not in label and match.ours not in ours.supported
        if alone and ours.unshared[match.ours] and theirs.unshared[match.theirs]:
            doubt = "The two are linked to quite different concepts."
        elif len(rivals) > 1:
            rival = ours.thesaurus.name(next(each for each in rivals if each != match.ours))
            if "UF" in match.how or " " not in label or label.casefold() == rival.casefold():
                doubt = f"Our “{rival}” matches the same concept."
    broader, frequency = ours.broader_names(match.ours), ours.frequency(match.ours)
    return MatchedConcept(
        match.ours, label, broader, view, match.how, preferred, match.confirmed, doubt, frequency
    )


def _lone(side: Side, other: Side, matcher: ConceptMatcher) -> list[LoneConcept]:
    """The most frequent first."""
    thesaurus, rows = side.thesaurus, []
    for concept in side.scope - side.counterparts.keys():
        iri, label = thesaurus.iri(concept), thesaurus.name(concept)
        remark = ""
        near = matcher.twin(iri, other.thesaurus)
        if near := near or next((found.concept for found in other.index.find(label)), None):
            remark = f"The other has the term under “{other.thesaurus.name(near)}”."
            if (held := other.thesaurus.concepts[near]).deprecated:
                instead = "".join(f" Use “{other.thesaurus.name(c)}”." for c in held.replaced_by)
                remark = f"Deprecated in the other.{instead}"
        frequency = side.frequency(concept)
        rows.append(LoneConcept(iri, label, side.broader_names(concept), remark, frequency))
    return sorted(rows, key=lambda row: (-(row.frequency or 0), row.label.casefold(), row.iri))


def _changes(match: Match, ours: Thesaurus, theirs: Thesaurus) -> Iterator[ConceptDifference]:
    this, that = ours.concepts[match.ours], theirs.concepts[match.theirs]
    if match.how == "IRI" and (this != that or ours.kinds or theirs.kinds):
        these, those = _details(this, ours), _details(that, ours)
        for above in ours.broader(this.id):  # A link that only one side has is listed elsewhere.
            their_link = Link.broader(that.id, concept_at(theirs, ours.iri(above)) or "")
            if theirs.has_link(their_link):
                name = ours.name(above)
                these["kind of BT"].add(f"{ours.tag(this.id, 'BT', above)} {name}")
                those["kind of BT"].add(f"{BROADER_TAGS[theirs.kind_of(their_link)]} {name}")
        for part in sorted(these.keys() | those.keys()):
            if these[part] != those[part]:
                sides = (
                    tuple(sorted(these[part] - those[part])),
                    tuple(sorted(those[part] - these[part])),
                )
                yield ConceptDifference(ours.iri(this.id), ours.name(this.id), part, *sides)


def _details(concept: Concept, ours: Thesaurus) -> dict[str, set[str]]:
    details = defaultdict(set)
    for kind, labels in concept.labels_by_kind().items():
        for text, tag in labels:
            if not ours.in_main_language(tag):
                details[f"{kind} ({tag})"].add(text)
            elif kind == "hiddenLabel":
                details[kind].add(text)
    for kind, text, tag, _ in filterfalse(is_stamp, concept.notes):  # those retell the changes
        details[kind if ours.in_main_language(tag) else f"{kind} ({tag})"].add(text)
    for relation, iri in concept.mappings:
        details[relation].add(iri)
    details["notation"] = {notation.text for notation in concept.notations}
    return details


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def _concept_score(ours: Side, theirs: Side) -> Score:
    these, those = (
        {AGREES: len(side.counterparts), UNMATCHED: len(side.scope) - len(side.counterparts)}
        for side in (ours, theirs)
    )
    occurring = [c for c in theirs.scope if theirs.frequencies and theirs.frequencies.get(c)]
    return Score(
        these,
        those,
        precision=_share(these[AGREES], len(ours.scope)),
        direct_precision=None,
        recall=_share(those[AGREES], len(theirs.scope)),
        shared_recall=None,
        corpus_recall=_share(sum(c in theirs.counterparts for c in occurring), len(occurring)),
    )


def _link_score(ours: list[ComparedLink], theirs: list[ComparedLink]) -> Score:
    def right(links: list[ComparedLink], counts: Callable[[ComparedLink], object]) -> float | None:
        verdicts = [link.verdict for link in links if counts(link)]
        return _share(verdicts.count(AGREES) + verdicts.count(IMPLIED), len(verdicts))

    these, those = (Counter(link.verdict for link in links) for links in (ours, theirs))
    return Score(
        dict(sorted(these.items())),
        dict(sorted(those.items())),
        precision=right(ours, lambda link: link.verdict != UNMATCHED),
        direct_precision=_share(these[AGREES], len(ours) - these[UNMATCHED]),
        recall=right(theirs, lambda link: True),
        shared_recall=right(theirs, lambda link: link.verdict != UNMATCHED),
        corpus_recall=right(theirs, lambda link: link.in_corpus),
    )
