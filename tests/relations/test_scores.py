"""A guard, by the independent judge. The floors are a little under what the draft now scores.

These are not the published figures, since the shipped weights have seen this set's reference.
"""

import json
import subprocess
import sys

import pytest

from tests.support import shared
from thesaurus_builder import build


@pytest.mark.parametrize(
    ("given", "floors"),
    [
        (False, {"terms_at_100": 85, "terms_recall_at_2000": 80, "use_right": 5}),
        (True, {"bt_direct_f1": 35, "bt_precision": 38, "rt_f1": 16, "top_links": 33}),
    ],
)
def test_the_accounting_scores_hold(tmp_path, given, floors):
    data = shared("data/accounting")
    project = build(data / "corpus", tmp_path, terms=data / "given-terms.txt" if given else None)
    command = [sys.executable, shared("tools/judge.py"), data, project.exports]
    scores = json.loads(subprocess.check_output(command))
    assert {name: scores[name] for name in floors if scores[name] < floors[name]} == {}
    assert given or 400 <= len(project.thesaurus().concepts) <= 700
