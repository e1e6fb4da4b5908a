"""Fit the weights for links: those that ship, and those without each reference.

python -m benchmarks.fitting.links
"""

import numpy as np

from benchmarks.data_sets import REFERENCES, WORK, weights_folder
from benchmarks.fitting.link_model import fit_link_model, labelled_links
from benchmarks.fitting.network import fit_network, save_network
from benchmarks.fitting.relation_model import fit_relation_model
from benchmarks.fitting.translated_examples import LANGUAGES, translated_example
from benchmarks.fitting.vocabularies import drafted_corpus, example, pair_features
from thesaurus_builder.relations.link_selection import read_link_model
from thesaurus_builder.relations.scoring import SCORERS

EXAMPLES = {
    "anatomy": ("mesh", "nasa", "plos"),
    "astronomy": ("nasa", "plos", "uat"),
    "chemistry-bundle": ("mesh", "nasa"),
    "economics": ("eurovoc", "stw"),
    "health": ("mesh", "plos"),
    "introduction-business": ("eurovoc", "stw"),
    "microbiology": ("plos",),
    "politics": ("eurovoc", "stw"),
    "principles-finance": ("stw",),
    "psychology": ("mesh", "plos"),
    "world-history": ("dyas", "eurovoc", "idai"),
}
"""Texts whose licences allow it, each with the thesauri that have hundreds of terms in it."""
UNSCORED_WEIGHTS = WORK / "weights" / "unscored"


def examples():
    """Their breadth network has seen no reference: knowing the answers would mislead."""
    save_network(fit_network([]), UNSCORED_WEIGHTS)
    return [
        example(text, name, UNSCORED_WEIGHTS) for text, names in EXAMPLES.items() for name in names
    ]


def translated_examples():
    listed = ((text, name) for text, names in EXAMPLES.items() for name in names)
    return [translated_example(*pair, UNSCORED_WEIGHTS) for pair in listed if pair[1] in LANGUAGES]


def labelled_corpora():
    terms = {}
    for row in labelled_links():
        terms.setdefault(row["text"], set()).update((row["term"], row["other"]))
    return {text: drafted_corpus(text, labels) for text, labels in terms.items()}


def fit_scorer(every, corpora, extractors, folder):
    """The relation model and the link model. `folder` has the breadth network."""
    model, scored = fit_relation_model(every, extractors)
    drafts = {}
    for text, corpus in corpora.items():
        pairs, features, names = pair_features(corpus, folder)
        own = {feature: features[feature] for name in extractors for feature in names[name]}
        drafts[text] = corpus.labels, model.predict(pairs, own)
    return model, fit_link_model(every, scored, drafts)


def with_english_rt(link_model, folder):
    """As many RT for each term as English gets. F1 hardly tells one number from another here."""
    per_term = read_link_model(folder, "links").limits.rt_per_term
    return link_model._replace(limits=link_model.limits._replace(rt_per_term=per_term))


def save_scorer(relation_model, link_model, folder, scorer):
    parts = relation_model._asdict() | link_model._asdict()
    arrays = {"limits": parts.pop("limits")}
    for part, fitted in parts.items():
        arrays |= {f"{part}_{field}": values for field, values in fitted._asdict().items()}
    np.savez_compressed(folder / f"{scorer}.npz", **arrays)


def main(folds=(None, *REFERENCES)):
    every, corpora = examples(), labelled_corpora()
    translated = translated_examples()
    for without in folds:
        folder = weights_folder(without)
        save_network(fit_network([name for name in REFERENCES if name != without]), folder)
        for scorer, extractors in SCORERS.items():
            # The translated examples are few, so each counts twice.
            suited = every + 2 * translated if scorer == "links-other-languages" else every
            allowed = [one for one in suited if one.reference != without]
            relation_model, link_model = fit_scorer(allowed, corpora, extractors, folder)
            if scorer == "links-other-languages":
                link_model = with_english_rt(link_model, folder)
            save_scorer(relation_model, link_model, folder, scorer)


if __name__ == "__main__":
    main()
