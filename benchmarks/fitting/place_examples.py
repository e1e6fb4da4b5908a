"""Drafts whose right places are known, and moments in the middle of their reviews."""

import random
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.data_sets import DATA, FOLDS, WORK, concepts_of, listed, reference, weights_folder
from benchmarks.fitting.vocabularies import corpus
from thesaurus_builder import Project, build
from thesaurus_builder.relations.placing.features import shortlists
from thesaurus_builder.relations.placing.model import right_columns
from thesaurus_builder.relations.placing.related import related_features
from thesaurus_builder.relations.placing.space import NO_RANK, NewLabel, TermSpace
from thesaurus_builder.relations.placing.tree import BroaderLinks, TreeState
from thesaurus_builder.thesaurus.values import Link
from thesaurus_builder.workflows.ranking.rows import Rows

MOMENTS, TERMS_ASKED = 48, 40
INNER_KEPT = 0.35
ROOTS_ASKED = 0.3  # a reviewer seldom asks where a top concept belongs
ADDED_PLACES, ADDED_TERMS = 0.25, 0.1


class Draft(NamedTuple):
    """`right` and `drafted` are by row. The rows of `added` stand for terms typed by a reviewer."""

    space: TermSpace
    right: list
    related: list
    drafted: dict
    added: dict


def project_of(text, name, outlined):
    """Built without the reference. With an outline, most terms have only a subject above them."""
    folder = WORK / "places" / f"{text}-{name}{'-outlined' if outlined else ''}"
    if folder.exists():
        return Project.open(folder)
    own = FOLDS[text] == name
    labels = listed(text, "given-terms.txt") if own else corpus(text, name).labels
    if outlined:
        inner = {above for some in nearest_above(reference(name), labels) for above in some}
        chance = random.Random(0).random
        labels = [one for n, one in enumerate(labels) if n not in inner or chance() < INNER_KEPT]
    (terms := folder.with_suffix(".txt")).parent.mkdir(parents=True, exist_ok=True)
    terms.write_text("\n".join(labels), encoding="utf-8")
    settings = {"terms": terms, "weights": weights_folder(name)}
    if outlined:
        settings["top_concepts"] = DATA / text / "top-concepts.txt"
    return build(DATA / text / "corpus", folder, workers=1, **settings)


def nearest_above(source, labels):
    concepts = concepts_of(source, labels)
    rows = {concept: row for row, concept in enumerate(concepts) if concept}
    given = frozenset(rows)
    return [sorted(rows[one] for one in source.ancestors(c, given) & given) for c in concepts]


def draft_of(text, name, outlined, *, use_model):
    project = project_of(text, name, outlined)
    vectors = project.term_scores.vectors
    if not use_model:
        project.term_scores = replace(project.term_scores, vectors=None)
    rows, source = Rows(project), reference(name)
    space = rows.space
    labels = [term.label for term in space.terms]
    right = nearest_above(source, labels[: space.term_count]) + [
        [] for _ in labels[space.term_count :]
    ]
    if outlined:
        by_label, headings = {one.lower(): n for n, one in enumerate(labels)}, defaultdict(list)
        for line in listed(text, "gold-places.tsv"):
            term, *above = line.lower().split("\t")
            headings[term] += [by_label[one] for one in above if one in by_label and one != term]
        right = [own or headings[label.lower()] for own, label in zip(right, labels, strict=True)]
    concepts = concepts_of(source, labels)
    row_of = {concept: row for row, concept in enumerate(concepts)}
    related = [[row_of[o] for o in source.related[c] if o in row_of] for c in concepts]
    drafted = {
        (rows.drafted[link.source], rows.drafted[link.target]): why.confidence
        for link, why in project.proposals.suggestions.items()
        if isinstance(link, Link) and link.relation == "BT"
    }
    # Any term can stand in for one that a reviewer types, which has no pairs and no drafted links.
    parents, chance = {above for some in right for above in some}, random.Random(1).random
    typed = [
        row
        for row in range(space.term_count)
        if chance() < (ADDED_PLACES if row in parents else ADDED_TERMS)
    ]
    entries = [NewLabel(space.terms[row], NO_RANK, space["topics"][row]) for row in typed]
    added = dict(zip(typed, space.add(entries, vectors[typed]), strict=True))
    return Draft(space, right, related, drafted, added)


def moment(draft, chance, done, typed):
    """The tree when this share of the terms is placed, and the right places of the others."""
    row = [draft.added[n] if n in typed else n for n in range(len(draft.right))]
    right = {row[n]: [row[one] for one in some] for n, some in enumerate(draft.right)}
    drafted = {link: c for link, c in draft.drafted.items() if typed.isdisjoint(link)}
    placed = {
        term: next((one for one in some if (term, one) in drafted), chance.choice(some))
        for term, some in right.items()
        if some and chance.random() < done
    }
    wrong = [(term, above) for term, above in drafted if above not in right[term]]
    rejecting = done * chance.choice([0, 0, 0.3])
    refused = {link for link in wrong if link[0] in placed or chance.random() < rejecting}
    drafted = {k: c for k, c in drafted.items() if k[0] not in placed and k not in refused}
    tree = TreeState(
        np.array(row),
        BroaderLinks.of(placed.items()),
        BroaderLinks.of(drafted, drafted.values()),
        BroaderLinks.of(sorted(refused)),
    )
    return tree, {term: some for term, some in right.items() if term not in placed}


def questions(draft, moments=MOMENTS):
    """Shortlists at many moments, each with its right columns."""
    chance = random.Random(2)
    for number in range(moments):
        typed = set(draft.added) if number % 3 == 0 else set()
        done = 0.97 * ((number + 0.5) / moments) ** 1.3
        tree, left = moment(draft, chance, done, typed)
        asked = [term for term, some in left.items() if some or chance.random() < ROOTS_ASKED]
        if asked := chance.sample(asked, min(TERMS_ASKED, len(asked))):
            found = shortlists(draft.space, tree, np.array(asked))
            yield found, right_columns(found, [left[term] for term in asked])


def related_pairs(draft):
    """The features of some terms' pairs with all others, and which of those are RT."""
    size = len(draft.right)
    rows = np.arange(0, size, 5)
    features = related_features(draft.space.likeness(rows))[:, :size]
    linked = np.array([np.isin(np.arange(size), draft.related[row]) for row in rows])
    return features.reshape(-1, features.shape[2]), linked.ravel()
