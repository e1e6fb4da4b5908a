"""Build every data set, and print the judge's figures as the tables of docs/reference/quality.md.

python -m benchmarks.quality [DATA_SET ...]

Each set is drafted with weights that were fitted without its reference. They are fitted first if
they are missing, which needs the extra `fitting` and Debian's wordnet-base.
"""

import sys
from collections import Counter
from importlib import import_module
from statistics import mean

from benchmarks.data_sets import (
    DATA,
    FOLDS,
    REFERENCES,
    WORK,
    concepts_of,
    judge,
    language_of,
    listed,
    reference,
    weights_folder,
)
from thesaurus_builder import build
from thesaurus_builder.workflows.sheets.exporting import export_sheet

ACTER = ("corruption", "dressage", "wind")
LINKED = ("accounting", "economics", "astronomy", "aeronautics", "anatomy", "politics", "health")
TERM_FIGURES = ("terms_at_100", "terms_f1", "terms_recall_at_2000")
LINK_FIGURES = ("bt_precision", "bt_recall", "bt_direct_f1", "rt_f1", "top_links")
USE_FIGURES = ("use_right", "use_scored", "use_total")
CLUSTER_FIGURES = ("clusters_related", "by_distance", "types_right")
BANDS = (0.8, 0.6, 0.4, 0.2, 0)
FITTING = {
    "terms": "terms-other-languages.json.gz",
    "projection": "projection.npz",
    "links": "links-other-languages-without-model.npz",
    "subjects": "subjects-without-model.npz",
    "confidences": "outline-confidences-without-model.npz",
    "places": "places.npz",
}
"""Each script, after those whose weights it needs, and the last file that it writes in a fold."""


def draft(name, *, given, use_model=True):
    parts = [name, "given" if given else "", "" if use_model else "no-model"]
    folder = WORK / "drafts" / "-".join(filter(None, parts))
    settings = {
        "terms": DATA / name / "given-terms.txt" if given else None,
        "language": language_of(name),
        "weights": weights_folder(FOLDS.get(name)),
        "use_model": use_model,
    }
    print("Drafting", folder.name, file=sys.stderr)
    return build(DATA / name / "corpus", folder, **settings)


def reference_types(source, a, b, named):
    """The types that the reference bears out for two concepts; None if it does not relate them."""
    types = {
        "broader": named in source.ancestors(a) | source.ancestors(b) and named in (a, b),
        "subgroup": not source.broader[a].isdisjoint(source.broader[b]),
        "other": b in source.related[a],
        "antonyms": b in source.related[a],  # which become RT
    }
    if any(types.values()) or a in source.ancestors(b) or b in source.ancestors(a):
        return {name for name, holds in types.items() if holds}
    return None


def cluster_figures(name, project):
    source, sheet = reference(FOLDS[name], language_of(name)), project.folder / "clusters.csv"

    def related(by_distance):
        export_sheet(
            sheet, project.folder, clusters=project.settings.scheme, by_distance=by_distance
        )
        return judge().score_clusters(source, judge().table(sheet))["clusters_related"]

    found = {"by_distance": related(True), "clusters_related": related(False)}
    rows = [r for r in judge().table(sheet) if "; " not in r["first_group"] + r["second_group"]]
    columns = ("first_group", "second_group", "suggested_concept")
    concepts = zip(*(concepts_of(source, [row[c] for row in rows]) for c in columns), strict=True)
    right = [
        row["suggested_type"] in types
        for row, ends in zip(rows, concepts, strict=True)
        if (types := reference_types(source, *ends)) is not None
    ]
    return found | {"types_right": judge().percent(sum(right), len(right))}


def link_figures(name, use_model):
    project = draft(name, given=True, use_model=use_model)
    source, rows = reference(FOLDS[name], language_of(name)), project.exports / "relations.csv"
    scores = judge().score_relations(source, listed(name, "given-terms.txt"), judge().table(rows))
    return scores | cluster_figures(name, project)


def figures(name, use_model):
    scores = judge().judge(DATA / name, draft(name, given=False, use_model=use_model).exports)
    found = {k: v for k, v in scores.items() if k in TERM_FIGURES + USE_FIGURES}
    return found | link_figures(name, use_model) if name in FOLDS else found


def print_table(title, columns, rows):
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for label, cells in rows:
        print(f"| {label} | {' | '.join(cells)} |")


def print_figures(columns, scores, summaries):
    """`summaries` are titles, each with the figures to sum up and the function to do it."""

    def cells(some, summary):
        values = ([one[column] for one in some if column in one] for column in columns)
        return [f"{summary(v):.{int(columns != USE_FIGURES)}f}" if v else "" for v in values]

    rows = [(name, cells([one], mean)) for name, one in scores.items() if columns[0] in one]
    rows += [(f"**{title}**", cells(some, how)) for title, some, how in summaries if some]
    print_table("Set", [f"`{column}`" for column in columns], rows)


def print_bands(names):
    """Of the links of each confidence, how many the reference has."""
    counts = Counter()
    for name in names:
        source = reference(FOLDS[name])
        concepts = {label.lower(): concept for concept, label in source.preferred.items()}
        given = frozenset(concepts.get(label.lower()) for label in listed(name, "given-terms.txt"))
        for row in judge().table(WORK / "drafts" / f"{name}-given" / "exports" / "relations.csv"):
            a, b = (concepts.get(row[end].lower()) for end in ("term", "other"))
            if a and b and row["relation"] != "USE":
                band = next(band for band in BANDS if float(row["confidence"]) >= band)
                broader, related = b in source.ancestors(a, given), b in source.related[a]
                counts[band, "links"] += 1
                counts[band, "direct"] += broader or related or a in source.ancestors(b, given)
                counts[band, "same"] += broader if row["relation"] == "BT" else related
    rows = (
        (
            f"{band:.1f} to {band + 0.2:.1f}",
            [f"{total:,}", *(f"{counts[band, kind] / total:.0%}" for kind in ("direct", "same"))],
        )
        for band in BANDS
        if (total := counts[band, "links"])
    )
    print_table("Confidence", ["Links", "Linked directly", "By the same relation"], rows)


def fit_missing_weights():
    """Only the folds' weights: measuring must not change those that ship."""
    for script, last_file in FITTING.items():
        folds = [name for name in REFERENCES if not (weights_folder(name) / last_file).exists()]
        if folds:
            import_module(f"benchmarks.fitting.{script}").main(folds)


def main(names):
    fit_missing_weights()
    scores = {name: figures(name, True) for name in names}
    plain = {name: figures(name, False) for name in names if language_of(name) == "en"}

    def summaries(title, sets, how=mean):
        for suffix, every in (("", scores), (", `--no-model`", plain)):
            yield title + suffix, [every[name] for name in sets if name in every], how

    books = summaries("accounting and economics", LINKED[:2])
    print_figures(TERM_FIGURES, scores, [*summaries("First three", ACTER), *books])
    print_figures(LINK_FIGURES, scores, summaries("Seven English sets", LINKED))
    print_figures(CLUSTER_FIGURES, scores, summaries("Seven English sets", LINKED))
    print_figures(USE_FIGURES, scores, summaries("Seven English sets", LINKED, sum))
    print_bands([name for name in names if name in LINKED])


if __name__ == "__main__":
    main(sys.argv[1:] or [*ACTER, *LINKED, "law-de", "wind-fr"])
