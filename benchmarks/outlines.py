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


def given_draft(name, weights, use_model=True):
    """The set's terms under its top concepts."""
    return fresh(
        DATA / name / "corpus",
        f"{name}-given",
        weights=weights,
        use_model=use_model,
        terms=DATA / name / "given-terms.txt",
        top_concepts=DATA / name / "top-concepts.txt",
    )


def outcomes(project, name):
    """Each link by subject's confidence, and whether the reference has it in that branch."""
    thesaurus, tops = project.thesaurus(), tops_of(project)
    gold = (line.lower().split("\t") for line in listed(name, "gold-places.tsv"))
    right = {term: above for term, *above in gold}
    found = []
    for link, why in thesaurus.suggestions.items():
        if isinstance(link, Link) and why.evidence[0].reason.startswith("Placed by subject"):
            wanted = right.get(thesaurus.name(link.source).lower(), ())
            reached = (thesaurus.name(top).lower() for top in tops[link.source])
            found.append((why.confidence, any(top in wanted for top in reached)))
    return found


def places():
    scores, links = {}, {}
    for name in PLACED:
        project = given_draft(name, weights_folder(FOLDS[name]))
        tops, gold = listed(name, "top-concepts.txt"), listed(name, "gold-places.tsv")
        rows = judge().table(project.exports / "relations.csv")
        scores[name] = judge().score_places(tops, gold, rows)["placed_right"]
        links[name] = outcomes(project, name)
    scores["**Mean**"] = mean(scores.values())
    print_table("Set", ["`placed_right`"], ((name, [f"{one:.1f}"]) for name, one in scores.items()))
    print_bands(links)


def print_bands(links):
    def share(numbers):
        return f"{mean(numbers):.0%}" if numbers else ""

    rows = []
    for band in range(5):
        sets = [[one for one in some if min(int(5 * one[0]), 4) == band] for some in links.values()]
        if every := [one for some in sets for one in some]:
            cells = [f"{len(every):,}", *map(share, zip(*every, strict=True))]
            cells += (share([is_right for _, is_right in some]) for some in sets)
            rows.append((f"{band / 5:.1f} to {(band + 1) / 5:.1f}", cells))
    print_table("Confidence", ["Links", "Mean confidence", "Right", *links], rows)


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
