"""What a build's outline must follow: the user's headings, the decisions, and the last draft."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from thesaurus_builder.index.vocabulary import Vocabulary
from thesaurus_builder.project.identifiers import HeadingIdentifiers
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.top_concepts import ListedHeading
from thesaurus_builder.relations.outline.guidance import GivenHeading, Guidance
from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import ConceptId, Link
from thesaurus_builder.workflows.counting import CountedCorpus

MOST_IN_SKELETON = 300
Headings = dict[ConceptId, GivenHeading]


def guidance_for(
    settings: Settings,
    counted: CountedCorpus,
    listed: Sequence[ListedHeading],
    identify: HeadingIdentifiers,
    base_vocabulary: BaseVocabulary | None,
    last: Project | None,
) -> Guidance:
    """`last` is the project as the build before left it, if that made a draft."""
    vocabulary = counted.selection.vocabulary
    headings = _skeleton(base_vocabulary, vocabulary) if base_vocabulary else {}
    for label, broader in listed:
        above = identify(broader) if broader else None
        headings.setdefault(identify(label), GivenHeading(label, "listed", above))
    may_propose = not (listed or base_vocabulary or settings.terms)
    guidance = Guidance(
        headings, may_propose, may_add=not (counted.terms_are_listed or base_vocabulary)
    )
    if not last:
        return guidance
    previous = _top_concepts(last.proposals) if may_propose else {}
    guidance = replace(guidance, previous=list(previous.values()))
    if last.snapshot.log:
        guidance = _with_decisions(guidance, _decided(last), previous)
    # An outline made from other evidence is no guide.
    build = last.snapshot.build
    alike = last.vocabulary.language == vocabulary.language
    alike &= bool(build and build.used_model) == bool(counted.encoder)
    return guidance if alike else replace(guidance, previous=())


def _skeleton(base_vocabulary: BaseVocabulary, vocabulary: Vocabulary) -> Headings:
    """All of a thesaurus that is too small, or too flat, to learn the places of terms from."""
    thesaurus, concepts = base_vocabulary.thesaurus, set(base_vocabulary.concepts.values())
    outnumbered = 2 * len(concepts) < len(vocabulary.terms)
    if len(concepts) > MOST_IN_SKELETON or (thesaurus.with_narrower() and not outnumbered):
        return {}
    return {
        concept: GivenHeading(label, "inherited", min(above, default=None))
        for label, concept in base_vocabulary.concepts.items()
        for above in [thesaurus.broader(concept) & concepts]
    }


def _top_concepts(proposals: Proposals) -> dict[ConceptId, str]:
    return {concept: proposals.labels[concept].text for concept in proposals.top_concepts}


def _decided(last: Project) -> Derivation:
    """The decisions alone, which hold whatever is suggested."""
    bare, snapshot = replace(last.proposals, suggestions={}, groups=()), last.snapshot
    return ReviewState(last.base(), bare, snapshot.log, snapshot.register).derivation


def _with_decisions(
    guidance: Guidance, derivation: Derivation, previous: Mapping[ConceptId, str]
) -> Guidance:
    accepted, drafted = derivation.result(only_accepted=True), derivation.proposals.labels
    gone = (*derivation.withdrawn, *derivation.merged)
    withdrawn = {concept: drafted[concept].text if concept in drafted else "" for concept in gone}
    own = {
        concept
        for concept in accepted.concepts.keys() - derivation.base.concepts.keys()
        if accepted.in_use(concept) and concept not in derivation.kept
    }
    tops = {c for c in derivation.suggester.tops if accepted.in_use(c) and not accepted.broader(c)}
    headings = {c: one for c, one in guidance.headings.items() if c not in withdrawn}
    for concept in sorted(tops):
        headings[concept] = headings.get(concept, GivenHeading("", "added"))._replace(broader=None)
    for concept in filter(accepted.in_use, previous):
        headings.setdefault(concept, GivenHeading("", "accepted"))
    for concept in (pending := list(headings)):
        pending += (below := sorted(accepted.narrower(concept) & own - headings.keys()))
        headings |= dict.fromkeys(below, GivenHeading("", "added"))
    links = [link for link in accepted.links() if link.relation == "BT"]
    return replace(
        guidance,
        headings={c: _as_decided(c, headings, accepted, derivation) for c in headings},
        accepted=sorted(links),
        rejected=frozenset(derivation.suggester.rejected_links()),
        withdrawn=withdrawn,
        previous=[x for c, x in previous.items() if c not in headings and c not in withdrawn],
    )


def _as_decided(
    concept: ConceptId, headings: Headings, accepted: Thesaurus, derivation: Derivation
) -> GivenHeading:
    """With the label and the broader heading that reviewers have given it."""
    label, origin, broader = headings[concept]
    if accepted.in_use(concept):
        label = accepted.name(concept)
        broader = min(accepted.broader(concept) & headings.keys(), default=broader)
    if broader not in headings or derivation.suggester.rejected_by(Link.broader(concept, broader)):
        broader = None
    return GivenHeading(label, origin, broader)
