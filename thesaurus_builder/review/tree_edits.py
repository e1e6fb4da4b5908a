"""The decisions of the card and the tree, each of which answers several questions at once."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace

from thesaurus_builder.review import edits, effects
from thesaurus_builder.review.decisions import ACCEPT, REJECT, Assessment, Edit, RefusedError
from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.review.tree import branch_links, orphans
from thesaurus_builder.thesaurus.values import ConceptId, Item, Label, Link
from thesaurus_builder.wording import counted

Placeable = ConceptId | Label
"""A concept, or the label of one that is yet to be made, such as an undrafted candidate."""


def keep(
    state: ReviewState,
    term: Placeable,
    path: Sequence[Placeable] | None,
    accept: Iterable[Part] = (),
    reject: Iterable[Part] = (),
) -> Edit:
    """Accept a term under the last of `path`, with answers on the lines of its entry.

    An empty path is the top, and None leaves the place open. New concepts in the path are made
    under the one before. An RT gives way to the place.
    """
    thesaurus, title = state.thesaurus, state.names.title
    concept, assessments = _accepted(state, term)
    summary, in_line = f"Kept “{title(concept)}”", set[ConceptId]()
    if path is not None:
        steps, made = _made_path(state, path)
        place = steps[-1] if steps else None
        former = thesaurus.broader(concept)
        if place in former:  # to confirm one place is to take no view on other accepted ones
            former = {c for c in former if Link.broader(concept, c) in thesaurus.suggestions}
        assessments += made + edits.moving(state, concept, place, former)
        summary += f" under “{title(place)}”" if place else " at the top"
        in_line = {*steps, *(above for step in steps for above in thesaurus.ancestors(step))}
    in_line -= {concept}
    ticked = [p for p in accept if not (_is_related(p) and in_line.intersection(ends(p)))]
    if ticked:
        summary += f", with {counted(len(ticked), 'line')}"
    return Edit(summary, (*assessments, *_answers(state, ticked, reject)))


def move(state: ReviewState, terms: Iterable[Placeable], path: Sequence[Placeable]) -> Edit:
    """Put terms under the last of `path` alone, which is read as in `keep`."""
    steps, assessments = _made_path(state, path)
    concepts = []
    for term in dict.fromkeys(terms):
        if isinstance(term, Label):
            term, added = _accepted(state, term)
            assessments += added
        else:
            edits.using(state, term)
        concepts.append(term)
    summary, moves = edits.move_unchecked(state, concepts, steps[-1] if steps else None)
    return Edit(summary, (*assessments, *moves))


def answer(state: ReviewState, items: Iterable[Item | Label], answer: str) -> Edit:
    """As `edits.answer`, also for undrafted candidates."""
    known = [_identified(state, item) if isinstance(item, Label) else item for item in items]
    return edits.answer(state, known, answer)


def merge(state: ReviewState, term: Placeable, into: ConceptId) -> Edit:
    """Make a term a UF. Where it was only suggested to stand says nothing of where `into` does."""
    if isinstance(term, Label):
        return edits.add_synonym(state, into, term.text)
    summary, (merging,) = edits.merge(state, term, into)
    links = (Link.broader(term, above) for above in sorted(state.thesaurus.broader(term)))
    placed = state.thesaurus.broader(into) or state.thesaurus.narrower(into)
    dropped = [effects.Reject(x) for x in links if placed and x in state.thesaurus.suggestions]
    # Afterwards, the same rejection would read as one of the other concept's own links.
    return Edit(summary, (replace(merging, effects=(*dropped, *merging.effects)),))


def withdraw(state: ReviewState, terms: Iterable[Placeable], move_up: bool) -> Edit:
    """Reject terms. With `move_up`, what was accepted under them takes their place."""
    summary, assessments = answer(state, terms, REJECT)
    left = orphans(state.thesaurus, {str(each.subject) for each in assessments})
    heirs = [Link.broader(one.concept, one.heir) for one in left if move_up and one.heir]
    if heirs:
        summary += f", and moved {counted(len(heirs), 'narrower term')} up"
    return Edit(summary, (*assessments, *_answers(state, heirs, ())))


def accept_branch(
    state: ReviewState,
    top: ConceptId,
    strays: Set[ConceptId] = frozenset(),
    accept: Iterable[Part] = (),
    reject: Iterable[Part] = (),
) -> Edit:
    """Accept what is suggested below a concept. Strays leave the branch, with what is below them.

    A line is answered only if all its concepts are then accepted.
    """
    edits.using(state, top)
    thesaurus, title = state.thesaurus, state.names.title
    links = [x for _, x in branch_links(thesaurus, top, strays) if x in thesaurus.suggestions]
    if outside := strays - thesaurus.descendants(top):
        raise RefusedError(f"“{title(min(outside))}” is not in the branch of “{title(top)}”.")
    kept = [link for link in links if link.source not in strays]
    left = [link for link in links if link.source in strays]
    concepts = dict.fromkeys(link.source for link in kept)
    in_use = {end for link in kept for end in ends(link)}

    def is_due(part: Part) -> bool:
        return all(end in in_use or state.derivation.is_accepted(end) for end in ends(part))

    accepted: list[Item] = [*concepts, *kept, *filter(is_due, accept)]
    summary = f"Accepted {counted(len(concepts), 'term')} under “{title(top)}”"
    if left:
        summary += f", and took out {counted(len(left), 'stray')}"
    return Edit(summary, tuple(_answers(state, accepted, [*left, *filter(is_due, reject)])))


def accept_outline(state: ReviewState, headings: Iterable[ConceptId]) -> Edit:
    tops = list(dict.fromkeys(headings))
    summary = f"Accepted an outline of {counted(len(tops), 'top concept')}"
    return Edit(summary, edits.move(state, tops, None).assessments)


def after_removing(state: ReviewState, links: Sequence[Link], edit: Edit) -> Edit:
    """The same change, once these links are out of its way."""
    if not links:
        return edit
    titles = " and ".join(f"“{state.names.title(link)}”" for link in links)
    return Edit(
        f"{edit.summary}, and removed {titles}", (*_answers(state, (), links), *edit.assessments)
    )


def _answers(
    state: ReviewState, accept: Iterable[Item], reject: Iterable[Item]
) -> Iterator[Assessment]:
    for items, said in (reject, REJECT), (accept, ACCEPT):
        yield from (edits.assessment_of(state, item, said) for item in dict.fromkeys(items))


def _accepted(state: ReviewState, term: Placeable) -> tuple[ConceptId, list[Assessment]]:
    if isinstance(term, Label):
        (added,) = edits.add_concept(state, term.text).assessments
        state.names.learn(str(added.subject), term)  # the rest of the decision names it
        return str(added.subject), [added]
    if term in state.derivation.merged:
        return term, list(edits.restore(state, term).assessments)
    return term, [edits.assessment_of(state, term, ACCEPT)]


def _identified(state: ReviewState, label: Label) -> ConceptId:
    concept = state.names.fresh(label)
    state.names.learn(concept, label)
    return concept


def _made_path(
    state: ReviewState, path: Sequence[Placeable]
) -> tuple[list[ConceptId], list[Assessment]]:
    steps: list[ConceptId] = []
    assessments: list[Assessment] = []
    for step in path:
        if isinstance(step, Label):
            step, added = _accepted(state, step)
            assessments += added + edits.moving(state, step, steps[-1] if steps else None, ())
        else:
            edits.using(state, step)
        steps.append(step)
    return steps, assessments


def _is_related(part: Part) -> bool:
    return isinstance(part, Link) and part.relation == "RT"
