"""Each of the assistant's tasks, with and without it.

    python benchmarks/assistant.py http://localhost:8080 [--times N] [TASK…]

Answers are kept in benchmarks/work/assistant, so a run can be stopped and taken up again, and a
larger sample asks only what is new. EuroVoc judges the translations. All else is graded in
assistant_labels.tsv, which is model-labelled; what has no grade there is printed.
"""

import argparse
import csv
import hashlib
from collections import Counter, defaultdict
from functools import cached_property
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

SETS = ("handbook", "politics")
# Questions on each set. For "wide" they are whole levels.
SAMPLES = {
    "heading": (5, 5),
    "translation": (0, 16),
    "synonym": (6, 6),
    "cluster": (5, 5),
    "unplaced": (5, 5),
    "wide": (1, 0),
    "definition": (4, 4),
    "scope-note": (3, 3),
}
LABELS = Path(__file__).with_name("assistant_labels.tsv")
GRADES = ("good", "arguable", "wrong", "nothing", "ungraded")


class Trial:
    def __init__(self, data_set, connection):
        folder = WORK / "assistant" / data_set
        if not (folder / "project.sqlite").exists():
            build(DATA / data_set / "corpus", folder, workers=1)
        self.data_set, self.project = data_set, Project.open(folder)
        self.state = self.project.unassisted_state()
        self.maker, self.name = SuggestionMaker(self.project, self.state), self.state.names.title
        self.planner = Planner(self.maker, self.state.thesaurus.concepts.keys(), single=False)
        self.ranker = Ranker(self.project, self.state)
        self.asker = Asker(folder, connection, lambda: None)

    def sample(self, task, size):
        """In the order of a hash, so that a larger sample holds the smaller."""
        asked = "broader" if task in ("unplaced", "wide") else task
        requests = self.planner.requests(asked, ["de", "fr"], None)
        requests = [one for one in requests if bool(one.under) == (task == "wide")]
        requests.sort(key=lambda one: hashlib.sha256(repr(one[1:3]).encode()).digest())
        if task == "wide":  # whole levels
            levels = list(dict.fromkeys(one.under for one in requests))[:size]
            return [one for one in requests if one.under in levels]
        if task == "translation":
            requests = filter(self.in_eurovoc, requests)
        return list(islice(requests, size))

    @cached_property
    def eurovoc(self):
        concepts = list(self.state.thesaurus.concepts)
        found = concepts_of(reference("eurovoc"), list(map(self.name, concepts)))
        return dict(zip(concepts, found, strict=True))

    def in_eurovoc(self, request):
        return self.eurovoc[request.concepts[0]]

    def suggested(self, request):
        question = self.maker.question(request)
        reply = question and self.asker.ask(question)
        if self.asker.failure:
            raise SystemExit(f"The server {self.asker.failure}")
        return reply and self.maker.suggestion(request, question, reply)

    def without(self, request):
        """What the product offers by itself."""
        concept, evidence = request.concepts[0], self.maker.evidence
        match request.task:
            case "heading" | "translation":
                return self.name(concept)
            case "broader":
                return self.ranker.places(concept, 1)[0].label
            case "cluster":
                cluster, _ = evidence.cluster_queue().find(request.groups.key)
                return evidence.typer.suggest(cluster).concept
        return ""  # these are asked only for what the draft lacks

    def rows(self, task, size):
        """Each is with or without, the subject, the text, and any grade by the reference."""
        requests = self.sample(task, size)
        made = [self.suggested(request) for request in requests]
        if task == "wide":
            print(f"{self.data_set}: {len(requests)} terms in wide levels")
            for one in self.maker.gathered(filter(None, made)):
                yield "with", f"{self.name(one.under)}: {'; '.join(one.terms)}", one.text, None
            return
        for request, one in zip(requests, made, strict=True):
            subject = "; ".join(map(self.name, request.concepts))
            if task == "heading":
                subject = self.maker.question(request).text.splitlines()[0]
            for side, text in ("without", self.without(request)), ("with", one and one.text):
                is_judged = task == "translation" and text
                yield side, subject, text, is_judged and self.by_eurovoc(request, text)

    def by_eurovoc(self, request, text):
        source, concept = reference("eurovoc", request.language), self.in_eurovoc(request)
        labels = [source.preferred.get(concept, ""), *source.alternative[concept]]
        return "good" if judge().key(text) in map(judge().key, labels) else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address")
    parser.add_argument("tasks", nargs="*", default=list(SAMPLES))
    parser.add_argument("--model", default="SmolLM2-1.7B-Instruct-Q4_0")
    parser.add_argument(
        "--times", type=int, default=1, help="make each sample so many times larger"
    )
    options = parser.parse_args()
    client.PATIENCE = 1800  # a busy machine is no fault of the model
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        labels = {tuple(row[1:]): row[0] for row in rows}
    counts = defaultdict(Counter)
    connection = Connection(server_address(options.address), options.model)
    trials = [Trial(data_set, connection) for data_set in SETS]
    for task in options.tasks:  # one at a time, so that the server reads its examples once
        for trial, size in zip(trials, SAMPLES[task], strict=True):
            for side, subject, text, grade in trial.rows(task, size * options.times):
                grade = grade or labels.get((task, subject, text), "ungraded")
                counts[task, side][grade if text else "nothing"] += 1
                if text and (grade == "ungraded" or task == "translation"):
                    print(grade, task, subject, text, sep="\t", flush=True)
    print("| Task | | " + " | ".join(GRADES) + " |")
    for (task, side), count in counts.items():
        print(f"| {task} | {side} | " + " | ".join(str(count[grade]) for grade in GRADES) + " |")


if __name__ == "__main__":
    main()
