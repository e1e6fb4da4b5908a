"""A build's second half: from counted terms to proposals."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from thesaurus_builder.affinity.clusters import merging_pairs
from thesaurus_builder.affinity.counts import PairCounter
from thesaurus_builder.affinity.schemes import parse_scheme
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.identifiers import HeadingIdentifiers, identify
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.top_concepts import ListedHeading
from thesaurus_builder.store.snapshot import Aliases, Register, Snapshot
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.workflows.corpora import Resources
from thesaurus_builder.workflows.counting import CountedCorpus
from thesaurus_builder.workflows.extend.base import LazyBase
from thesaurus_builder.workflows.extend.proposals import fitted_to
from thesaurus_builder.workflows.outlining import guidance_for

if TYPE_CHECKING:  # these load much of scipy, which is not needed while the draft stands
    from thesaurus_builder.relations.term_links import TermLinks


@dataclass(frozen=True)
class DraftInputs:
    """While these stay the same, the last draft stands."""

    counted: CountedCorpus
    other_languages: Sequence[CountedCorpus]
    settings: Settings
    listed: Sequence[ListedHeading]
    base: LazyBase
    history: Snapshot
    """See `history_in`."""


class Draft(NamedTuple):
    proposals: Proposals
    term_scores: dict[str, Any]
    """As arrays."""


def history_in(snapshot: Snapshot) -> Snapshot:
    """Without what a build itself leaves there, or has made its base of, or does not read."""
    return replace(
        snapshot,
        revision=0,
        build=None,
        register={},
        stored_edition=None,
        aliases=Aliases(),
        releases=(),
        stored_release=None,
        assisted=(),
        assisted_revision=0,
    )


def draft_proposals(
    inputs: DraftInputs, register: Register, last: Project | None, resources: Resources
) -> Draft:
    """It keeps the identifiers in the `register`, and follows the outline of the `last` draft."""
    from thesaurus_builder.relations.outline.model import OutlineSources
    from thesaurus_builder.relations.outline.profiles import Profiler
    from thesaurus_builder.relations.propose import propose

    counted, settings, progress = inputs.counted, inputs.settings, resources.transcript
    vocabulary, base_vocabulary = counted.selection.vocabulary, inputs.base.vocabulary
    ids = identify(vocabulary, register, base_vocabulary)
    identifiers = HeadingIdentifiers(vocabulary, ids, register, base_vocabulary)
    guidance = guidance_for(settings, counted, inputs.listed, identifiers, base_vocabulary, last)
    inherited = base_vocabulary.hierarchy(vocabulary) if base_vocabulary else {}
    has_outline = guidance.wants_outline(len(ids))
    linking = _LinkingInputs(counted, settings, inherited, has_outline, guidance.has_skeleton)
    with ThreadPoolExecutor(1) as thread:  # linking leaves a core free
        profiling = thread.submit(Profiler, counted.index, counted.encoder) if has_outline else None
        linked, term_scores = resources.stages.run("links", partial(_link, progress), linking)
    profiler = profiling.result() if profiling else None
    sources = OutlineSources(guidance, identifiers, counted.selection.runners_up)
    proposals = propose(
        counted.index, ids, linked, profiler, settings.weights, progress, inherited, sources
    )
    if base_vocabulary:
        proposals = fitted_to(base_vocabulary, proposals)
    if inputs.other_languages:
        from thesaurus_builder.workflows.other_languages import with_other_languages

        snapshot = replace(inputs.history, register=register)
        others, base = inputs.other_languages, inputs.base.thesaurus
        proposals = with_other_languages(
            proposals, counted, others, base, snapshot, settings, progress
        )
    return Draft(proposals, term_scores)


@dataclass(frozen=True)
class _LinkingInputs:
    counted: CountedCorpus
    settings: Settings
    inherited: dict[int, list[int]]
    has_outline: bool
    has_skeleton: bool


def _link(progress: Progress, inputs: _LinkingInputs) -> tuple["TermLinks", dict[str, Any]]:
    from thesaurus_builder.relations.linker import Linker
    from thesaurus_builder.relations.term_links import link_terms

    counted, settings = inputs.counted, inputs.settings
    scheme, selection = parse_scheme(settings.scheme), counted.selection
    counter = PairCounter(selection.stream, scheme.unit, selection.vocabulary.subjects)
    clusters = merging_pairs(counter, [scheme], settings.linkage, settings.min_support)[scheme]
    labels = list(map(in_running_text, selection.vocabulary.labels))
    vectors = counted.encoder.vectors(labels) if counted.encoder else None
    linker = Linker(counted.index, vectors, settings.weights, progress)
    linked = link_terms(
        counted.index,
        linker,
        clusters,
        inputs.inherited,
        settings.weights,
        has_outline=inputs.has_outline,
        has_skeleton=inputs.has_skeleton,
    )
    return linked, linker.term_scores().arrays()
