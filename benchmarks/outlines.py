"""Print the figures of docs/outline.md.

python -m benchmarks.outlines [places] [shapes] [stability]

`places` needs the weights of each fold, which `python -m benchmarks.quality` fits.
"""

import shutil
import sys
from statistics import mean

from benchmarks.data_sets import DATA, FOLDS, WORK, judge, listed, weights_folder
from benchmarks.quality import print_table
from thesaurus_builder import build
from thesaurus_builder.thesaurus.values import Link

PLACED = ("economics", "astronomy", "anatomy", "politics")
ENGLISH = (
    "handbook",
    "health",
    "accounting",
    "aeronautics",
    *PLACED,
    "corruption",
    "dressage",
    "wind",
)
SHAPE = ("roots", "unplaced", "widest")
LEFT_OUT = 20
"""One document in so many."""


def fresh(corpus, name, **settings):
    """A last draft would guide the outline, so only the cache is kept."""
    folder = WORK / "outlines" / name
    for path in set(folder.glob("*")) - {folder / "cache"}:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    print("Drafting", name, file=sys.stderr)
    return build(corpus, folder, workers=1, **settings)


def by_subject(thesaurus):
    """Each term that is placed by subject, with its top concept and the confidence."""
    tops = set(thesaurus.top_concepts())
    for link, why in thesaurus.suggestions.items():
        if isinstance(link, Link) and why.evidence[0].reason.startswith("Placed by subject"):
            above = map(thesaurus.name, tops & {link.target})
            yield from ((thesaurus.name(link.source), top, why.confidence) for top in above)


def places():
    scores, outcomes = {}, []
    for name in PLACED:
        lists = {"terms": "given-terms.txt", "top_concepts": "top-concepts.txt"}
        project = fresh(
            DATA / name / "corpus",
            f"{name}-given",
            weights=weights_folder(FOLDS[name]),
            **{setting: DATA / name / file for setting, file in lists.items()},
        )
        gold, rows = (
            listed(name, "gold-places.tsv"),
            judge().table(project.exports / "relations.csv"),
        )
        tops = listed(name, "top-concepts.txt")
        scores[name] = judge().score_places(tops, gold, rows)["placed_right"]
        right = {term.lower(): above for term, *above in (line.split("\t") for line in gold)}
        placed = by_subject(project.thesaurus())
        outcomes += [(chance, top in right.get(term.lower(), ())) for term, top, chance in placed]
    scores["**Mean**"] = mean(scores.values())
    print_table("Set", ["`placed_right`"], ((name, [f"{one:.1f}"]) for name, one in scores.items()))
    bands = {band: [ok for p, ok in outcomes if min(int(5 * p), 4) == band] for band in range(5)}
    rows = (
        (f"{band / 5:.1f} to {(band + 1) / 5:.1f}", [f"{len(some):,}", f"{mean(some):.0%}"])
        for band, some in bands.items()
        if some
    )
    print_table("Confidence", ["Links by subject", "Under that heading in the reference"], rows)


def shapes():
    rows = []
    for name in ENGLISH:
        exports = fresh(DATA / name / "corpus", name).exports
        terms = judge().table(exports / "terms.csv")
        drafted = [row["term"] for row in terms if row["in_draft"] == "yes"]
        shape = judge().score_shape(drafted, judge().table(exports / "relations.csv"))
        rows.append((name, [str(shape[figure]) for figure in SHAPE]))
    print_table("Set", [f"`{figure}`" for figure in SHAPE], rows)


def tops_of(project):
    """The top concepts of each concept."""
    thesaurus = project.thesaurus()
    tops = set(thesaurus.top_concepts())
    above = {one.id: tops & thesaurus.ancestors(one.id) for one in thesaurus.concepts_in_use()}
    return {concept: some for concept, some in above.items() if some}


def stability():
    """A draft of most of the documents, built again with all of them."""
    rows = []
    for name in ("health", "politics"):
        records = (DATA / name / "corpus" / "documents.jsonl").read_bytes().splitlines()
        (fewer := WORK / "outlines" / f"{name}.jsonl").parent.mkdir(parents=True, exist_ok=True)
        fewer.write_bytes(b"\n".join(one for n, one in enumerate(records) if n % LEFT_OUT))
        first = fresh(fewer, f"{name}-fewer")
        before, after = (
            tops_of(first),
            tops_of(build(DATA / name / "corpus", first.folder, workers=1)),
        )
        old, new = (set().union(*each.values()) for each in (before, after))
        stayed = mean(before[term] == after[term] for term in before.keys() & after.keys())
        rows.append(
            (name, [f"{len(old & new)} of {len(old)}", str(len(new - old)), f"{stayed:.0%}"])
        )
    print_table("Set", ["Top concepts kept", "New", "Terms under the same one"], rows)


if __name__ == "__main__":
    every = {one.__name__: one for one in (places, shapes, stability)}
    for name in sys.argv[1:] or every:
        every[name]()
