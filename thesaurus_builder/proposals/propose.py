"""From counted terms to proposals."""

from collections.abc import Sequence
from pathlib import Path

from thesaurus_builder.affinity.clusters import spanning_forests
from thesaurus_builder.affinity.counts import Counter
from thesaurus_builder.affinity.schemes import Scheme
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.proposals.draft import Proposals
from thesaurus_builder.terms.concordance import Concordance
from thesaurus_builder.terms.vectors import Encoder
from thesaurus_builder.thesaurus.values import (
    ConceptId,
    Evidence,
    Item,
    Label,
    Link,
    Suggestion,
    Synonym,
)


def propose(
    concordance: Concordance,
    ids: Sequence[ConceptId],
    scheme: Scheme,
    encoder: Encoder | None = None,
    weights: Path | None = None,
    progress: Progress = SILENT,
) -> Proposals:
    vocabulary = concordance.vocabulary
    folding = vocabulary.folding()
    keys = {folding.key(term.label): n for n, term in enumerate(vocabulary.terms)}
    items: dict[Item, Suggestion] = {}
    for n, term in enumerate(vocabulary.terms):
        items[ids[n]] = Suggestion(term.score, (Evidence(f"Occurs {term.frequency} times."),))
    for key, n in keys.items():
        for variant in vocabulary.terms[n].variants:
            label = Label(variant.label, vocabulary.language)
            items[Synonym(ids[n], label)] = Suggestion(
                variant.confidence, (Evidence(variant.reason),)
            )
        if head := next((head for head in folding.language.heads(key) if head in keys), None):
            items[Link.broader(ids[n], ids[keys[head]])] = Suggestion(
                0.6, (Evidence("Head word."),)
            )
    counter = Counter(concordance.stream, scheme.unit, vocabulary.subjects)
    for a, b, affinity in spanning_forests(counter, [scheme])[scheme][:300]:
        items[Link.related(ids[a], ids[b])] = Suggestion(affinity / 2, (Evidence("Cluster."),))
    labels = {
        i: Label(term.label, vocabulary.language)
        for i, term in zip(ids, vocabulary.terms, strict=True)
    }
    return Proposals(labels, items)
