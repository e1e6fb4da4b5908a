"""How well, and how quickly, a review's suggestions learn.

python -m benchmarks.ranking places [DATA_SET ...]      a simulated reviewer places every term
python -m benchmarks.ranking candidates [DATA_SET ...]  one keeps the gold terms, and no others
python -m benchmarks.ranking speed [PROJECT]            a decision and a card, at 5,000 concepts

Each set is drafted and ranked with weights that were fitted without its reference.
"""

import argparse
import random
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from statistics import mean, median, quantiles
from unittest.mock import patch

from benchmarks.data_sets import DATA, FOLDS, SHARED, WORK, judge, listed, weights_folder
from benchmarks.quality import print_table
from thesaurus_builder import Project, ThesaurusBuilderError, build
from thesaurus_builder.relations.placing.model import WEIGHTS
from thesaurus_builder.workflows.evidence import CorpusEvidence
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.review import Review

PLACED = ("accounting", "economics", "astronomy", "aeronautics", "anatomy", "politics", "health")
WITH_GOLD = ("corruption", "dressage", "wind")
BANDS = (0.8, 0.6, 0.4, 0.2, 0)
JUDGED, CONCEPTS, DECISIONS = 400, 5_000, 200


@contextmanager
def copy_of(folder, corpus, **settings):
    """Of a project that is drafted unless it is there."""
    if not folder.exists():
        build(corpus, folder, workers=1, **settings)
    with tempfile.TemporaryDirectory() as scratch, patch.object(Recorder, "refresh_exports"):
        yield Path(shutil.copytree(folder, Path(scratch, "project")))


def simulated(name, use_model):
    """The simulation's figures, after those before any decision; and all that it offered."""
    sys.path.append(str(SHARED / "tools"))
    import simulate_review

    weights = weights_folder(FOLDS[name])
    if not (weights / f"{WEIGHTS}.npz").exists():
        sys.exit("First run python -m benchmarks.fitting.places")
    folder = WORK / "places" / f"{name}-{FOLDS[name]}{'' if use_model else '-no-model'}"
    settings = {"terms": DATA / name / "given-terms.txt", "weights": weights}
    right, offers, places = simulate_review.right_places(DATA / name), [], Review.places

    def noted(review, term, limit):
        found = places(review, term, limit)
        offers.append([(place.confidence, place.label in right[term]) for place in found])
        return found

    with copy_of(folder, DATA / name / "corpus", use_model=use_model, **settings) as project:
        review = Project.open(project).review("benchmark")
        fixed = [[one.label in right[term] for one in review.places(term)] for term in right]
        with patch.object(Review, "places", noted):
            figures = simulate_review.simulate(DATA / name, project)
    before = [100 * mean(any(hits[:count]) for hits in fixed) for count in (1, 5)]
    return [*before, figures["first_right"], figures["among_five"]], offers


def places(names, use_model):
    figures, bands = {}, defaultdict(list)
    for name in names or PLACED:
        figures[name], offers = simulated(name, use_model)
        for confidence, is_right in (offer[0] for offer in offers if offer):
            bands[next(band for band in BANDS if confidence >= band)].append((confidence, is_right))
    figures["**Mean**"] = list(map(mean, zip(*figures.values(), strict=True)))
    columns = ["First, not learning", "Among five, not learning", "`first_right`", "`among_five`"]
    print_table("Set", columns, [(k, [f"{one:.1f}" for one in v]) for k, v in figures.items()])
    rows = [
        (
            f"{band:.1f} to {band + 0.2:.1f}",
            [f"{len(own):,}", *(f"{mean(c):.0%}" for c in zip(*own, strict=True))],
        )
        for band, own in sorted(bands.items(), reverse=True)
    ]
    print_table("Confidence", ["First places", "Mean confidence", "Right"], rows)


def candidates(names, use_model):
    rows = []
    for name in names or WITH_GOLD:
        gold = set(map(judge().key, listed(name, "gold-terms.txt")))
        folder = WORK / "places" / f"{name}{'' if use_model else '-no-model'}"
        with copy_of(folder, DATA / name / "corpus", use_model=use_model) as project:
            review, kept = Project.open(project).review("benchmark"), 0
            fixed = sum(judge().key(one.label) in gold for one in review.candidates(JUDGED))
            for _ in range(JUDGED):
                (term,) = review.candidates(1)
                if judge().key(term.label) in gold:
                    review.keep(term.label)
                    kept += 1
                else:
                    review.withdraw(term.label)
        rows.append((name, [str(fixed), str(kept)]))
    print_table(f"Gold terms among the first {JUDGED}", ["Not learning", "Learning"], rows)


def speed(folders, use_model):
    """In CPU time, and by the clock. A card is five places, five RT and the term's sentences."""
    drafted = Path(folders[0]) if folders else WORK / "places" / "speed"
    corpus = [DATA / name / "corpus" for name in ("economics", "anatomy")]
    with copy_of(drafted, corpus, max_terms=CONCEPTS, use_model=use_model) as folder:
        recorder, chance, times = Recorder(folder), random.Random(0), defaultdict(list)
        review, evidence = (
            Review(recorder, "benchmark"),
            CorpusEvidence(recorder.project, recorder.state),
        )
        thesaurus = recorder.state.thesaurus
        print(f"{len(thesaurus.concepts):,} concepts, {len(thesaurus.suggestions):,} suggestions")

        @contextmanager
        def timed(what):
            start = time.process_time(), time.perf_counter()
            with suppress(ThesaurusBuilderError):
                yield
            times[what].append((time.process_time() - start[0], time.perf_counter() - start[1]))

        def card(review, term):
            review.related(term), evidence.quotes([term])
            return review.places(term)

        links = [link for link in thesaurus.links() if link.relation == "BT"]
        chance.shuffle(links)
        review.accept(*links[: len(links) // 2])  # the middle of a review
        terms = [link.source for link in links[len(links) // 2 :]]
        with timed("The first card"):
            offered = card(review, terms[0])
        for number, (term, following) in enumerate(pairwise(terms[: DECISIONS + 1])):
            if number % 10 == 3:
                with timed("Rejecting a term, and the next card"):
                    review.reject(term)
                    offered = card(review, following)
            elif number % 10 == 6:
                with timed("Undoing, and the next card"):
                    review.undo()
                    offered = card(review, following)
            elif number % 10 == 9:
                with timed("Adding a concept, and the next card"):
                    review.add(label := f"{thesaurus.name(term)} studies")
                    offered = card(review, following)
                with timed("The candidates, ranked again"):
                    review.candidates(50)
                with timed("What else belongs here?"):
                    review.narrower(label)
            else:
                with timed("Placing a term, and the next card"):
                    review.move(term, under=chance.choice(offered[:2]).concept)
                    offered = card(review, following)
        for _ in range(2):
            with timed("Peer: a card, worked out afresh from the log"):
                card(Project.open(folder).review("benchmark"), terms[DECISIONS])
    rows = [
        (what, [summary(column) for column in zip(*pairs, strict=True)])
        for what, pairs in times.items()
    ]
    print_table("Milliseconds: median, 95th percentile", ["CPU", "Clock"], rows)


def summary(seconds):
    figures = [median(seconds), *(quantiles(seconds, n=20)[-1:] if len(seconds) >= 20 else [])]
    return ", ".join(f"{1000 * one:,.0f}" for one in figures)


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (places, candidates, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--no-model", action="store_true")
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.names, not arguments.no_model)
