"""Cohesion trees of a project's documents and terms."""

import textwrap
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path, PurePosixPath

import numpy as np

from thesaurus_builder import advice
from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.cohesion.evaluation import TreeScore, score_trees
from thesaurus_builder.cohesion.models import TextModels
from thesaurus_builder.cohesion.names import KINDS, MODELS, one_of
from thesaurus_builder.cohesion.space import SemanticSpace
from thesaurus_builder.cohesion.trees import build_tree
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.files import write_bytes
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.reports.cohesion_tree import CohesionNode, Tree, depth_first
from thesaurus_builder.reports.entry import look_up, nearest_terms
from thesaurus_builder.store.staging import staging
from thesaurus_builder.wording import quoted

MAX_NODES = 25_000  # 2.5 GB of similarities
MAX_EVALUATED = 2000
_FEWEST_EVALUATED = 3
_MARKING_TERMS = 5


def reading_order(
    project: Project,
    *,
    document: str | None = None,
    concept: str | None = None,
    top: int | None = None,
    model: str = "VS",
    tree: str = "CT",
    seed: int = 0,
) -> Tree:
    """A tree of the documents from one of them, or of those that mention a concept.

    With neither, it starts from the document that is most like the others. `top` keeps that many
    of the documents closest to the start.
    """
    model, tree = one_of(MODELS, model, "text model"), one_of(KINDS, tree, "kind of tree")
    documents, labels = project.documents, project.vocabulary.labels
    if document is not None and concept is not None:
        raise ThesaurusBuilderError("Start from a document or from a concept, not from both.")
    if len(documents) < 2:
        raise ThesaurusBuilderError("A tree needs two documents or more, and there is only one.")
    models = TextModels(project.stream, len(labels))
    weights = models.weights("VS")
    if concept is not None:
        terms = _terms_of(project, concept)
        # Often, and as a large part of the text: neither a passing mention nor a stub.
        closeness = (models.counts[:, terms] * weights[:, terms]).sum(axis=1)
        chosen = _closest(closeness, int(closeness.argmax()), top, only_above=0)
    else:
        centre = (weights @ weights.sum(axis=0)).argmax()
        root = int(centre) if document is None else _document_number(project, document)
        closeness = models.similarities_to(model, root) if top else np.zeros(len(documents))
        chosen = _closest(closeness, root, top)

    def described(number: int, parent: int | None, depth: int, similarity: float) -> CohesionNode:
        row, own = slice(*weights.indptr[number : number + 2]), documents[number]
        marking = weights.indices[row][np.lexsort((weights.indices[row], -weights.data[row]))]
        above = None if parent is None else documents[parent].id
        names = tuple(labels[term] for term in marking[:_MARKING_TERMS])
        return CohesionNode(own.id, _title(own), above, depth, similarity, own.category, names)

    placed = _placed(tree, models.similarities(model, chosen), chosen, seed)
    nodes = tuple(described(*place) for place in placed)
    share = "all" if len(nodes) == len(documents) else f"{len(nodes):,} of the"
    return Tree(
        f"Reading order for “{concept}”" if concept else f"Reading order from “{nodes[0].title}”",
        f"A {KINDS[tree]} of {share} {len(documents):,} documents, by model {model}.",
        nodes,
    )


def term_outline(
    project: Project, term: str, *, top: int | None = None, tree: str = "CT", seed: int = 0
) -> Tree:
    """A tree of the terms that keep the most similar company to one term: 30, or `top`."""
    tree, labels = one_of(KINDS, tree, "kind of tree"), project.vocabulary.labels
    space, root = SemanticSpace(project.stream, len(labels)), _terms_of(project, term)[0]
    chosen = _closest(space.correlations(root), root, top or 30, only_above=0)
    profiles = space.profiles(chosen)
    nodes = tuple(
        CohesionNode(
            labels[n], labels[n], None if parent is None else labels[parent], depth, similarity
        )
        for n, parent, depth, similarity in _placed(tree, profiles @ profiles.T, chosen, seed)
    )
    about = f"A {KINDS[tree]} of {len(nodes):,} terms that are used in similar company."
    return Tree(f"Outline from “{labels[root]}”", about, nodes)


def evaluate_trees(
    project: Project, *, sample: int | None = None, seed: int = 0, progress: Progress = SILENT
) -> list[TreeScore]:
    """Score every model and kind of tree from every document that has a category."""
    categories = np.array([document.category.casefold() for document in project.documents])
    chosen = np.flatnonzero(categories != "")
    if len(set(categories[chosen])) < 2:
        raise ThesaurusBuilderError(
            f"The evaluation needs documents in two categories or more, and these have "
            f'{"only one" if len(chosen) else "none"}. Give each a "category" field or column.'
        )
    if missing := len(categories) - len(chosen):
        progress.note(f"Documents left out for having no category: {missing:,}.")
    if sample is not None:
        chosen = np.sort(np.random.default_rng(seed).permutation(chosen)[: max(sample, 0)])
    if not _FEWEST_EVALUATED <= len(chosen) <= MAX_EVALUATED:
        hint = " Take some of them with --sample 500." if len(chosen) > MAX_EVALUATED else ""
        raise ThesaurusBuilderError(
            f"The evaluation takes from {_FEWEST_EVALUATED} to {MAX_EVALUATED:,} documents with a "
            f"category, and there are {len(chosen):,}.{hint}"
        )
    numbered = np.unique(categories[chosen], return_inverse=True)[1]
    models, scores = TextModels(project.stream, len(project.vocabulary.terms)), []
    for done, model in enumerate(MODELS):
        progress.step("Growing trees from every root", done, len(MODELS))
        scores += score_trees(model, models.similarities(model, chosen), numbered, seed)
    return scores


def save_page(project: Project, tree: Tree, progress: Progress = SILENT) -> Path:
    with staging(project.folder, project.exports, progress) as stage:
        write_bytes(stage / "tree.html", tree.page().encode())
    return project.exports / "tree.html"


def _closest(closeness: Floats, root: int, top: int | None, only_above: float = -2) -> Integers:
    """The root, and then the others in their own order, which settles ties in a tree."""
    if top is not None and top < 1:
        raise ThesaurusBuilderError("The size of a tree must be 1 or more.")
    ranking = np.argsort(-closeness, kind="stable")
    others = ranking[(ranking != root) & (closeness[ranking] > only_above)][: top and top - 1]
    if len(others) >= MAX_NODES:
        raise ThesaurusBuilderError(
            f"A tree holds at most {MAX_NODES:,} entries, and this would have {len(others) + 1:,}. "
            "Keep the closest with --top 1000."
        )
    return np.concatenate(([root], np.sort(others)))


def _placed(
    kind: str, similarities: Floats, numbers: Integers, seed: int
) -> Iterator[tuple[int, int | None, int, float]]:
    """In reading order: each number, its parent's, its depth and its similarity to the first."""
    order, parents = build_tree(kind, similarities, 0, seed)
    for node, depth in depth_first(order.tolist(), parents.tolist()):
        parent = int(numbers[parents[node]]) if depth else None
        yield int(numbers[node]), parent, depth, round(float(similarities[0, node]), 4)


def _title(document: Document) -> str:
    opening = next((paragraph.text for paragraph in document.paragraphs), "")
    title = " ".join(document.title.split()) or textwrap.shorten(opening[:200], 90, placeholder="…")
    return title or document.id


def _document_number(project: Project, typed: str) -> int:
    """By id, or else by file name or title in any case, if that is only one document's."""
    documents = project.documents
    ids, wanted = [document.id for document in documents], typed.replace("\\", "/").casefold()
    if typed in ids:
        return ids.index(typed)
    found = []
    for number, document in enumerate(documents):
        path = PurePosixPath(document.id.casefold())
        names = str(path), path.name, path.stem, document.title.casefold()
        if wanted and (wanted in names or wanted.endswith(f"/{path}")):
            found.append(number)
    if len(found) > 1:
        several = _quoted(ids[number] for number in found[:5])
        raise ThesaurusBuilderError(
            f"“{typed}” names several documents." + advice.document_ids("Give an id:", several)
        )
    if not found:
        if reason := dict(project.set_aside).get(typed):
            raise ThesaurusBuilderError(f"“{typed}” was set aside: {reason}")
        close = _quoted(get_close_matches(typed, ids, 3) or ids[:3])
        raise ThesaurusBuilderError(
            f"There is no document “{typed}”." + advice.document_ids("Give an id, such as", close)
        )
    return found[0]


def _terms_of(project: Project, name: str) -> list[int]:
    """The ranks of the terms that stand for a concept in the documents."""
    terms, key = project.vocabulary.terms, project.vocabulary.folding().key
    ranks = {key(variant.label): n for n, term in enumerate(terms) for variant in term.variants}
    ranks |= {key(term.label): n for n, term in reversed(list(enumerate(terms)))}
    rank = next((n for n, term in enumerate(terms) if term.label == name), ranks.get(key(name)))

    def occurring(found: Iterable[int | None]) -> list[int]:
        return sorted({n for n in found if n is not None and terms[n].frequency})

    if not (found := occurring([rank])) and project.has_draft:
        # A reviewer may have renamed it, or added it above terms that do occur.
        thesaurus = project.thesaurus()
        own = thesaurus.concepts[look_up(thesaurus, name)]
        ids = {concept: n for n, concept in enumerate(project.term_concepts)}
        named = (ranks.get(key(label.text)) for label in (*own.preferred, *own.alternatives))
        below = map(ids.get, thesaurus.descendants(own.id))
        found = occurring([ids.get(own.id), *named]) or occurring(below)
    elif rank is None:
        nearest = nearest_terms(name, project.vocabulary.labels)
        raise ThesaurusBuilderError(f"The project has no term “{name}”.{nearest}")
    if not found:
        raise ThesaurusBuilderError(f"“{name}” is in none of the documents, so it has no tree.")
    return found


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(quoted(names))
