"""The scheme study on each set with a reference, for docs/reference/published-results.md.

python benchmarks/study.py
"""

import tempfile
from pathlib import Path
from statistics import fmean

from data_sets import DATA, FOLDS, REFERENCES, language_of

from thesaurus_builder.affinity.schemes import DIRECTIONS, UNITS
from thesaurus_builder.workflows.build import prepare
from thesaurus_builder.workflows.studies.study import study


def main(folder):
    studies = {}
    for name, reference in FOLDS.items():
        terms, language = DATA / name / "given-terms.txt", language_of(name)
        project = prepare(DATA / name / "corpus", folder / name, terms=terms, language=language)
        for support in (1, 5):
            path = REFERENCES[reference]
            studies[name, support] = study(project, reference=path, min_support=support).results

    def match(results, units=UNITS, directions=DIRECTIONS[:3]):
        chosen = [results[unit, direction] for unit in units for direction in directions]
        if not all(result.findings for result in chosen):
            return "–"
        groups, pairs = (
            fmean(getattr(r, f) for r in chosen) for f in ("reference_match", "pair_match")
        )
        return f"{100 * groups:.0f} ({100 * pairs:.0f})"

    def table(title, columns, row, support=1):
        print(f"\n{title}\n\n| | {' | '.join(columns)} |")
        for name in FOLDS:
            print(f"| {name} | {' | '.join(row(studies[name, support], c) for c in columns)} |")

    def overlap(results, column):
        unit, direction = column.split(":")
        return f"{100 * results[unit, direction].overlap(results['sentence', direction]):.0f}"

    def span(results, direction):
        shares = [
            results[u, direction].reference_match for u in UNITS if results[u, direction].findings
        ]
        return f"{100 * min(shares):.0f}–{100 * max(shares):.0f}"

    def kind(results, names):
        findings = (f for d in DIRECTIONS[:2] for f in results["sentence", d].findings)
        return str(sum(finding.pair_relation in names.split("/") for finding in findings))

    table("Relations of the merging pair, sentence", ["USE", "BT/NT", "shared BT", "RT"], kind)
    table("Reference match, range over the units", DIRECTIONS, span)
    for support in (1, 5):
        about = f"groups (merging pair), minimum support {support}"
        table(
            f"By direction, sentence units: {about}",
            DIRECTIONS,
            lambda r, d: match(r, UNITS[:3], [d]),
            support,
        )
        table(
            f"By unit, AB_A and BA_A: {about}",
            UNITS,
            lambda r, u: match(r, [u], DIRECTIONS[:2]),
            support,
        )
    shared = [f"{unit}:{d}" for unit in ("window", "adjacent") for d in DIRECTIONS[:3]]
    table("Shared with sentence", shared, overlap)
    table(
        "Largest cluster, sentence", DIRECTIONS, lambda r, d: str(r["sentence", d].largest_cluster)
    )
    table(
        "sentence:AB_A shared with",
        ["BA_A"],
        lambda r, d: f"{100 * r['sentence', 'AB_A'].overlap(r['sentence', d]):.0f}",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
