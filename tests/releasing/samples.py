"""A small project whose reviewers speak in terms, not identifiers."""

import shutil

from rdflib import SKOS, Graph

from tests.review.samples import build_sample
from thesaurus_builder import build
from thesaurus_builder.review import edits
from thesaurus_builder.workflows.recorder import Recorder

BASE = "https://terms.test/accounting/"


class Editor:
    def __init__(self, folder):
        self.folder, self.review = folder, Recorder(folder)

    def __getitem__(self, term):
        with self.review.current() as state:
            return state.names.find(term)

    def iri(self, term):
        with self.review.current() as state:
            return state.thesaurus.iri(self[term])

    def do(self, edit, *arguments, by="Reviewer A", **options):
        return self.review.decide(by, edit, *arguments, **options)

    def accept(self, *terms):
        return self.do(edits.answer, [self[term] for term in terms], "accept")

    def link(self, term, relation, other):
        link = edits.link_between(self[term], relation, self[other])
        return self.do(edits.answer, [link], "accept")


def drafted(folder):
    build_sample(folder)
    return build((), folder / "project", base_iri=BASE, title="Accounting <terms>").folder


def editor_at(template, folder):
    return Editor(shutil.copytree(template, folder / "project"))


def graph(release):
    return Graph().parse(release.folder / "thesaurus.ttl")


def labels(graph):
    concepts = set(graph.subjects(None, SKOS.Concept))
    return {str(label) for iri, label in graph.subject_objects(SKOS.prefLabel) if iri in concepts}
