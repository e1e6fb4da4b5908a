"""Whatever is decided, the suggestions follow from the log, and change nothing."""

import ast
import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.ranking.samples import SUBJECTS, TERMS, UNCOUNTED, offers, review_of_copy
from thesaurus_builder import Project, ThesaurusBuilderError, list_decisions

ASKED = ["kitchen", "ladle", "craft knife", "pantry", "spade"]
names = st.sampled_from([*TERMS, *UNCOUNTED.values()])
places = st.sampled_from([*SUBJECTS, "knife", "pantry"])
ACTIONS = {
    "move": lambda review, term, place: review.move(term, under=place),
    "keep": lambda review, term, place: review.keep(term, under=[place]),
    "top": lambda review, term, _: review.move(term, under=None),
    "add": lambda review, _, place: review.add("pantry", under=place),
    "refuse": lambda review, term, place: review.reject((term, "BT", place)),
    "relate": lambda review, term, place: review.link(term, "RT", place),
    "reject": lambda review, term, _: review.reject(term),
    "merge": lambda review, term, place: review.merge(term, place),
    "rename": lambda review, term, _: review.rename(term, f"old {term}"),
    "undo": lambda review, *_: review.undo(),
    "undo an early one": lambda review, term, _: review.undo(len(term)),
}
actions = st.tuples(st.sampled_from(["move"] * 8 + list(ACTIONS)), names, places)
logs = st.lists(actions, min_size=16, max_size=28)
# Each example is a project on disk: too slow to shrink.
few = settings(max_examples=8, phases=[Phase.generate])


def decide(review, log):
    """Suggestions are asked for on the way, so that anything that they keep can go stale."""
    for action, term, place in log:
        with suppress(ThesaurusBuilderError):
            ACTIONS[action](review, term, place)
        review.places(term)


@few
@given(logs)
def test_the_same_log_gives_the_same_suggestions(subjects, log):
    with tempfile.TemporaryDirectory() as scratch:
        review = review_of_copy(subjects, Path(scratch))
        decide(review, log)
        fresh = Project.open(Path(scratch, "copy")).review("B")
        assert offers(review, ASKED) == offers(fresh, ASKED)


@few
@given(logs, st.integers(0, 15))
def test_an_undo_unlearns(subjects, log, kept):
    log = [step for step in log if not step[0].startswith("undo")]
    with tempfile.TemporaryDirectory() as scratch:
        review, folder = review_of_copy(subjects, Path(scratch)), Path(scratch, "copy")
        decide(review, log[:kept])
        before, count = offers(review, ASKED), len(list_decisions(folder))
        decide(review, log[kept:])
        for _ in list_decisions(folder)[count:]:
            review.undo()
        assert offers(review, ASKED) == before


@few
@given(logs)
def test_what_is_decided_stays_and_what_is_offered_can_be_done(subjects, log):
    with tempfile.TemporaryDirectory() as scratch:
        review = review_of_copy(subjects, Path(scratch))
        decide(review, log)
        before = review.thesaurus()
        offers(review, ASKED)
        after, accepted = review.thesaurus(), review.thesaurus(only_accepted=True)
        assert (list(after.links()), after.suggestions) == (
            list(before.links()),
            before.suggestions,
        )
        for concept in (one.id for one in before.concepts_in_use()[:6]):
            found, decided = review.places(concept), accepted.broader(concept)
            assert {place.concept for place in found if place.confidence == 1} >= decided
            assert {place.concept for place in found[: len(decided)]} == decided
            assert sum(place.confidence for place in found[len(decided) :]) < 1.01
            for place in found[len(decided) :]:
                review.keep(concept, under=place.concept)
                review.undo()


FRESH = """
import sys
from tests.ranking.samples import offers
from thesaurus_builder import Project
print(offers(Project.open(sys.argv[1]).review("B"), sys.argv[2:]))
"""


def test_another_process_without_the_cache_gives_the_same(demo_review, tmp_path):
    chance = random.Random(0)
    demo_review.add("Money in hand")
    demo_review.withdraw(next(one.label for one in demo_review.candidates() if not one.concept))
    for term in demo_review.candidates(30):
        if chance.random() < 0.2:
            demo_review.withdraw(term.label)
        else:
            demo_review.keep(
                term.label, under=chance.choice(demo_review.places(term.label)).concept
            )
    asked = ["Money in hand", "cash", "depreciation", "a label that nobody has"]
    here = offers(demo_review, asked)
    shutil.rmtree(tmp_path / "copy" / "cache")
    there = subprocess.run(
        [sys.executable, "-c", FRESH, tmp_path / "copy", *asked],
        env=os.environ | {"PYTHONHASHSEED": "7", "PYTHONUTF8": "1"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert ast.literal_eval(there.stdout) == here
