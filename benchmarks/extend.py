"""Extending: take a tenth of the given terms that are leaves out of a reference, and build.

python benchmarks/extend.py [--rounds N] [DATA_SET ...]

Each round takes out another tenth. A term comes back if a new term is one of its labels, by the
judge's keys. Its broader term is right if the reference had that one directly above it.
"""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

from data_sets import DATA, FOLDS, REFERENCES, judge, language_of, listed, weights_folder

from thesaurus_builder import build
from thesaurus_builder.formats import read_thesaurus, write_thesaurus
from thesaurus_builder.thesaurus.matching import terms_of
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.thesaurus.values import Synonym

COLUMNS = (
    "Taken out",
    "Back",
    "Back, and had a BT",
    "Under a right BT",
    "Under a term further up",
    "Back as a UF",
    "New terms",
)


def given_leaves(name, reference):
    given = set(listed(name, "given-terms.txt"))
    thesaurus = reference.thesaurus
    leaves = [
        key
        for key, concept in sorted(thesaurus.concepts.items())
        if thesaurus.name(key) in given and not (concept.deprecated or thesaurus.narrower(key))
    ]
    random.Random(0).shuffle(leaves)
    return leaves


def one_round(name, reference, removed, folder):
    language, base = language_of(name), reference.whole.copy()
    for concept in removed:
        base.remove(concept)
    write_thesaurus(base, folder / "base.nt")
    project = build(
        DATA / name / "corpus",
        folder / name,
        language=language,
        extend=folder / "base.nt",
        weights=weights_folder(FOLDS[name]),
    )
    draft, truth, key = project.thesaurus(), reference.thesaurus, judge().key
    new = {key(draft.name(item)): item for item in draft.suggestions if isinstance(item, str)}
    synonyms = {key(item.label.text) for item in draft.suggestions if isinstance(item, Synonym)}
    counts = Counter({"Taken out": len(removed), "New terms": len(new)})
    for concept in removed:
        keys = [key(text) for text, _ in terms_of(truth.concepts[concept], language)]
        if back := next(filter(None, map(new.get, keys)), None):
            right = not truth.broader(concept).isdisjoint(draft.broader(back))
            above = not truth.ancestors(concept).isdisjoint(draft.broader(back))
            counts["Back"] += 1
            counts["Back, and had a BT"] += bool(truth.broader(concept))
            counts["Under a right BT"] += right
            counts["Under a term further up"] += above and not right
        else:
            counts["Back as a UF"] += not synonyms.isdisjoint(keys)
    return counts


def main(names, rounds, folder):
    print(f"| Documents | Reference | {' | '.join(COLUMNS)} |")
    for name in names:
        language = language_of(name)
        path = REFERENCES[FOLDS[name]]
        reference = Reference(read_thesaurus(path, language=language), language)
        leaves, counts = given_leaves(name, reference), Counter()
        for number in range(rounds):
            counts += one_round(name, reference, leaves[number::10], folder)
        counts["New terms"] //= rounds
        figures = " | ".join(f"{counts[column]:,}" for column in COLUMNS)
        print(f"| {name} | {FOLDS[name].upper()} | {figures} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=list(FOLDS), metavar="DATA_SET")
    parser.add_argument("--rounds", type=int, default=1, choices=range(1, 11))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.names, arguments.rounds, Path(scratch))
