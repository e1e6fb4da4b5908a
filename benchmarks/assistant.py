"""Each of the assistant's tasks, with and without it.

    python benchmarks/assistant.py http://localhost:11434 --model NAME [TASK…]

Answers are kept in benchmarks/work/assistant, so a run can be stopped and taken up again. Grades
come from assistant_labels.tsv, which is model-labelled. What has none there is printed, in lower
case and in the order of a hash, so that it can be graded without knowing which side said it.
"""

import argparse
import csv
import hashlib
from collections import Counter, defaultdict
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from data_sets import DATA, WORK, concepts_of, judge, reference

from thesaurus_builder import Project, build
from thesaurus_builder.assistant import client
from thesaurus_builder.assistant.connection import Connection, server_address
from thesaurus_builder.workflows.assistant.asker import Asker
from thesaurus_builder.workflows.assistant.planning import Planner
from thesaurus_builder.workflows.assistant.suggesting import SuggestionMaker
from thesaurus_builder.workflows.ranking import Ranker

SAMPLES = {
    "unplaced": {"handbook": 10, "health": 10, "politics": 10},
    "wide": {"handbook": 10, "health": 10, "politics": 10},
    "cluster": {"handbook": 12, "health": 12, "politics": 12},
    "definition": {"handbook": 7, "health": 8, "politics": 8},
    "scope-note": {"handbook": 6, "health": 7, "politics": 7},
    "synonym": {"handbook": 25, "health": 25, "politics": 25},
    "translation": {"politics": 40},
}
"""How many questions are asked about the default draft of each set."""
LABELS = Path(__file__).with_name("assistant_labels.tsv")
GRADES = ("good", "arguable", "wrong", "nothing", "ungraded")


def shuffled(value):
    return hashlib.sha256(repr(value).encode()).digest()


@cache
class Trial:
    def __init__(self, data_set, connection):
        folder = WORK / "assistant" / data_set
        if not (folder / "project.sqlite").exists():
            build(DATA / data_set / "corpus", folder, workers=1)
        self.maker = maker = SuggestionMaker(Project.open(folder))
        self.state, self.name = maker.state, maker.state.names.title
        self.planner = Planner(maker, self.state.thesaurus.concepts.keys(), single=False)
        self.ranker = Ranker(maker.project, self.state)
        self.asker = Asker(folder, connection, lambda: None)

    def sample(self, task, size):
        """In the order of a hash, so that a larger sample holds the smaller."""
        asked = "broader" if task in ("unplaced", "wide") else task
        requests = self.planner.requests(asked, ["de", "fr"], None)
        requests = [one for one in requests if bool(one.under) == (task == "wide")]
        requests.sort(key=lambda one: shuffled(one[1:3]))
        if task == "translation":
            requests = filter(self.in_eurovoc, requests)
        return list(islice(filter(self.maker.question, requests), size))

    @cached_property
    def eurovoc(self):
        concepts = list(self.state.thesaurus.concepts)
        found = concepts_of(reference("eurovoc"), list(map(self.name, concepts)))
        return dict(zip(concepts, found, strict=True))

    def in_eurovoc(self, request):
        return self.eurovoc[request.concepts[0]]

    def with_assistant(self, request):
        suggestion = self.maker.suggestion(request, self.asker.ask)
        if self.asker.failure:
            raise SystemExit(f"The server {self.asker.failure}")
        return suggestion.text if suggestion else ""

    def without(self, request):
        """What the product offers by itself."""
        evidence = self.maker.evidence
        if request.task == "cluster":
            cluster, _ = evidence.cluster_queue().find(request.groups.key)
            return evidence.typer.suggest(cluster).concept
        if request.task == "broader" and not request.under:
            return self.ranker.places(request.concepts[0], 1)[0].label
        return ""  # these add what the draft lacks

    def subject(self, request):
        terms = "; ".join(map(self.name, request.concepts))
        if request.task == "translation":
            return f"{terms} ({request.language})"
        return f"{self.name(request.under)}: {terms}" if request.under else terms

    def is_confirmed(self, request, text):
        """By EuroVoc, which cannot show that another translation is wrong."""
        if request.task != "translation":
            return False
        source, concept = reference("eurovoc", request.language), self.in_eurovoc(request)
        labels = [source.preferred.get(concept, ""), *source.alternative[concept]]
        return judge().key(text) in map(judge().key, labels)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address")
    parser.add_argument("tasks", nargs="*", default=list(SAMPLES))
    parser.add_argument("--model", required=True)
    options = parser.parse_intermixed_args()
    client.PATIENCE = 1800  # a busy machine is no fault of the model
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        labels = {tuple(row[1:]): row[0] for row in rows}
    connection = Connection(server_address(options.address), options.model)
    counts, confirmed = defaultdict(Counter), 0
    for task in options.tasks:  # one at a time, so that the server reads its examples once
        ungraded = set()
        for data_set, size in SAMPLES[task].items():
            trial = Trial(data_set, connection)
            for request in trial.sample(task, size):
                for side, offer in ("without", trial.without), ("with", trial.with_assistant):
                    row = task, trial.subject(request), (text := offer(request).lower())
                    grade = labels.get(row, "ungraded") if text else "nothing"
                    if text and trial.is_confirmed(request, text):
                        grade, confirmed = "good", confirmed + 1
                    counts[task, side][grade] += 1
                    if grade == "ungraded":
                        ungraded.add(row)
        for row in sorted(ungraded, key=lambda row: (shuffled(row[1]), shuffled(row))):
            print("ungraded", *row, sep="\t", flush=True)
    print("| Task | | " + " | ".join(GRADES) + " |")
    for (task, side), count in counts.items():
        print(f"| {task} | {side} | " + " | ".join(str(count[grade]) for grade in GRADES) + " |")
    print(f"EuroVoc confirms {confirmed} of the good translations.")


if __name__ == "__main__":
    main()
