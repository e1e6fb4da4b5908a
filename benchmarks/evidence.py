"""What each kind of evidence adds: the link figures when the networks are not told it.

python -m benchmarks.evidence

Its features are put at their means, as they were now and then in fitting. The pairs that are
considered stay the same, and so do the checks of truth.
"""

from statistics import mean

import numpy as np

from benchmarks.data_sets import FOLDS, judge, listed, reference, weights_folder
from benchmarks.fitting.vocabularies import example
from benchmarks.quality import LINK_FIGURES, LINKED, print_table
from thesaurus_builder.relations.link_selection import (
    WITHOUT_OUTLINE,
    choose_links,
    read_link_model,
)
from thesaurus_builder.relations.scoring import RelationModel, compressed, read_relation_model


def _without(network, features):
    """The network with these features fixed at their means."""
    columns = [network.names.index(name) for name in features]
    means = np.array([compressed(np.float32(values)).mean() for values in features.values()])
    hidden = network.hidden.copy()
    hidden[:, columns] = 0
    bias = network.hidden_bias + network.hidden[:, columns] @ means
    return network._replace(hidden=hidden, hidden_bias=np.float32(bias))


def figures(one, left_out):
    folder, names = weights_folder(one.reference), one.extractors.get(left_out, [])
    model = read_relation_model(folder, "links")
    kept = model.predict(one.pairs, one.features)  # the second network sees only the likeliest
    first = _without(model.first, {name: one.features[name] for name in names})
    second = _without(model.second, {name: kept.features[name] for name in names})
    scored = RelationModel(first, second).predict(one.pairs, one.features)
    labels, pairs = one.labels, scored.pairs
    barred = np.zeros(len(pairs.a), bool)
    choices = choose_links(scored, read_link_model(folder, "links"), WITHOUT_OUTLINE, barred)
    rows = [
        {
            "term": labels[pairs.a[place]],
            "relation": relation,
            "other": labels[pairs.b[place]],
            "confidence": confidence,
        }
        for place, relation, confidence in choices
    ]
    given = listed(one.text, "given-terms.txt")
    return judge().score_relations(reference(one.reference), given, rows)


def rows(examples):
    for left_out in ("nothing", *examples[0].extractors):
        found = [figures(one, left_out) for one in examples]
        means = (mean(one[name] for one in found if name in one) for name in LINK_FIGURES)
        yield left_out.capitalize(), [f"{value:.1f}" for value in means]


if __name__ == "__main__":
    every = [example(name, FOLDS[name], weights_folder(FOLDS[name])) for name in LINKED]
    print_table("Left out", [f"`{name}`" for name in LINK_FIGURES], rows(every))
