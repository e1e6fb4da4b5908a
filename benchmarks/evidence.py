"""What each kind of evidence adds: the link figures when the weights are fitted without it.

python -m benchmarks.evidence

The pairs that are considered stay the same, and the top clusters are not added as RT.
"""

from statistics import mean

from benchmarks.data_sets import FOLDS, judge, listed, reference, weights_folder
from benchmarks.fitting.links import examples
from benchmarks.fitting.relation_model import fit_relation_model
from benchmarks.fitting.vocabularies import example
from benchmarks.quality import LINK_FIGURES, LINKED, print_table
from thesaurus_builder.relations.links import choose_links


def figures(one, scales):
    labels, pairs = one.labels, one.pairs
    features = dict.fromkeys(["head", "same_head"], 0 * pairs.a)
    features |= {name: one.features[name] for name in scales.names}
    rows = [
        {
            "term": labels[pairs.a[place]],
            "relation": relation,
            "other": labels[pairs.b[place]],
            "confidence": confidence,
        }
        for place, relation, confidence in choose_links(pairs, features, scales.weigh(features))
    ]
    given = listed(one.text, "given-terms.txt")
    return judge().score_relations(reference(one.reference), given, rows)


def rows():
    every = examples()
    scored = [example(name, FOLDS[name], weights_folder(FOLDS[name])) for name in LINKED]
    for left_out in (None, *every[0].extractors):
        names = [own for extractor, own in every[0].extractors.items() if extractor is not left_out]
        scales = {
            fold: fit_relation_model([one for one in every if one.reference != fold], names)
            for fold in {one.reference for one in scored}
        }
        found = [figures(one, scales[one.reference]) for one in scored]
        means = (mean(one[name] for one in found if name in one) for name in LINK_FIGURES)
        yield left_out.__name__ if left_out else "Nothing", [f"{value:.1f}" for value in means]


if __name__ == "__main__":
    print_table("Left out", [f"`{name}`" for name in LINK_FIGURES], rows())
