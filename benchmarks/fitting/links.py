"""Fit the weights for links: those that ship, and those without each reference.

python -m benchmarks.fitting.links
"""

from benchmarks.data_sets import FITTING_TEXTS, REFERENCES, WORK, weights_folder
from benchmarks.fitting.network import fit_network, save_network
from benchmarks.fitting.relation_model import fit_relation_model, save_relation_model
from benchmarks.fitting.vocabularies import example
from thesaurus_builder.relations.scoring import MODEL_FILES

FEWEST_TERMS = 100


def examples():
    """Their breadth features are from WordNet alone: knowing the answers would mislead."""
    folder = WORK / "weights" / "wordnet"
    if not folder.exists():
        save_network(fit_network(["wordnet"]), folder)
    every = (example(text, name, folder) for text in FITTING_TEXTS for name in REFERENCES)
    return [one for one in every if len(one.labels) >= FEWEST_TERMS]


def main(folds=(None, *REFERENCES)):
    every = examples()
    for without in folds:
        folder = weights_folder(without)
        save_network(fit_network(["wordnet", *(r for r in REFERENCES if r != without)]), folder)
        allowed, names = [one for one in every if one.reference != without], []
        for extractor, own in every[0].extractors.items():
            names = [*names, own]
            if extractor in MODEL_FILES:
                save_relation_model(
                    fit_relation_model(allowed, names), folder, MODEL_FILES[extractor]
                )


if __name__ == "__main__":
    main()
