"""Each thing that a reviewer can do to terms and links, as a change ready to be recorded."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from thesaurus_builder import advice
from thesaurus_builder.review import effects
from thesaurus_builder.review.decisions import (
    ACCEPT,
    ANSWERED,
    REJECT,
    Assessment,
    Edit,
    Naming,
    RefusedError,
)
from thesaurus_builder.review.effects import Accept, Effect, Part, Reject
from thesaurus_builder.review.items import ends, held, moved
from thesaurus_builder.review.names import typed_lines, typed_text
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.changes import NOTE_NAMES
from thesaurus_builder.thesaurus.conflicts import label_conflict, link_conflict
from thesaurus_builder.thesaurus.model import label_key
from thesaurus_builder.thesaurus.translations import is_proposed_translation
from thesaurus_builder.thesaurus.values import (
    NOTE_KINDS,
    Annotation,
    ConceptId,
    Item,
    Label,
    Link,
    Note,
    NoteKind,
    Synonym,
)


def answer(state: ReviewState, items: Iterable[Item], answer: str, comment: str = "") -> Edit:
    """Accept or reject items, or say "unsure". A concept that was accepted is withdrawn.

    To accept a link, UF or note is to accept its concepts, but not the other way round.
    """
    assessments = tuple(
        assessment_of(state, item, answer, comment) for item in dict.fromkeys(items)
    )
    what = f"“{assessments[0].title}”" if len(assessments) == 1 else f"{len(assessments):,} items"
    return Edit(f"{ANSWERED.get(answer)} {what}", assessments)


def assessment_of(state: ReviewState, item: Item, answer: str, comment: str = "") -> Assessment:
    if answer not in ANSWERED:
        raise RefusedError(f"“{answer}” is not an answer. Give accept, reject or unsure.")
    _check_known(state, item)
    made: tuple[Effect, ...] = ()
    is_translation = is_proposed_translation(state.thesaurus, item)
    if answer == ACCEPT and isinstance(item, str):
        made = _restoring_split(state, item, state.names.label(item)) or state.names.keep(item)
    elif answer == ACCEPT and isinstance(item, Synonym) and is_translation:
        made = (*state.names.keep(item.concept), effects.Prefer(item.concept, item.label, True))
    elif answer == ACCEPT and not isinstance(item, str):
        made = _accepting(state, item)
    elif answer == REJECT:
        made = (effects.Withdraw(item) if isinstance(item, str) else Reject(item),)
    return Assessment(item, state.names.title(item), answer, made, typed_text(comment))


def with_comment(edit: Edit, comment: str) -> Edit:
    """The same change, with the reviewer's reason for it."""
    comment = typed_text(comment)
    commented = (replace(a, comment=a.comment or comment) for a in edit.assessments)
    return Edit(edit.summary, tuple(commented))


def restore(state: ReviewState, concept: ConceptId) -> Edit:
    """Put a concept back in use. One that was merged takes back its labels, links and notes."""
    _check_known(state, concept)
    derivation, title = state.derivation, state.names.title
    if state.thesaurus.in_use(concept):
        raise RefusedError(f"“{title(concept)}” is in use already.")
    if derivation.is_deprecated_in_base(concept):
        raise RefusedError(
            f"“{title(concept)}” is deprecated in the thesaurus being extended. Restore it there, "
            "or add a new concept with that label."
        )
    summary = f"Restored “{title(concept)}”"
    senses = [f"“{title(sense)}”" for sense in derivation.withdrawn.get(concept, ())]
    if concept in derivation.merged:
        summary += f", which is no longer merged into “{title(derivation.survivor(concept))}”"
    elif senses:
        summary += f", and left its senses {' and '.join(senses)} as they are"
    made = (effects.Restore(concept, state.names.label(concept)),)
    return Edit(summary, (Assessment(concept, title(concept), ACCEPT, made),))


def _restoring_split(state: ReviewState, concept: ConceptId, label: Label) -> tuple[Effect, ...]:
    """To accept a concept that was split must not take away its senses."""
    return (effects.Restore(concept, label),) if state.derivation.withdrawn.get(concept) else ()


def link_between(concept: ConceptId, relation: str, other: ConceptId) -> Link:
    if relation not in ("BT", "NT", "RT"):
        raise RefusedError(f"“{relation}” is not a kind of link. Give BT, NT or RT.")
    return Link.of(concept, relation, other)


def add_link(state: ReviewState, link: Link) -> Edit:
    for end in ends(link):
        using(state, end)
    _check_ends_differ(state, link)
    return Edit(f"Added “{state.names.title(link)}”", (assessment_of(state, link, ACCEPT),))


def change_link(state: ReviewState, link: Link, relation: str) -> Edit:
    """Give a link another type or direction; `relation` is read from its source.

    USE merges the source into the target, and UF the target into the source.
    """
    _check_known(state, link)
    if relation in ("USE", "UF"):
        concept, into = ends(link) if relation == "USE" else ends(link)[::-1]
        made = (Reject(link), *merging(state, concept, into))
        new_title = f"{state.names.title(concept)} USE {state.names.title(into)}"
    else:
        new = link_between(link.source, relation, link.target)
        if new == link:
            return answer(state, [link], ACCEPT)
        made, new_title = (Reject(link), *_accepting(state, new)), state.names.title(new)
    title = state.names.title(link)
    assessment = Assessment(link, title, f"change to {relation}", made)
    return Edit(f"Changed “{title}” to “{new_title}”", (assessment,))


def add_concept(state: ReviewState, text: str, broader: ConceptId | None = None) -> Edit:
    label = _free(state, "", state.names.typed(text))
    if drafted := _suggested_as(state, label):
        assessments = [assessment_of(state, drafted, ACCEPT)]
        if broader:
            assessments += move(state, [drafted], broader).assessments
        return Edit(f"Accepted the suggested term “{assessments[0].title}”", tuple(assessments))
    concept = state.names.fresh(label)
    made = (effects.Add(concept, label), *_restoring_split(state, concept, label))
    if broader:
        made += (*using(state, broader), Accept(Link.broader(concept, broader)))
    return Edit(f"Added “{label.text}”", (Assessment(concept, label.text, ACCEPT, made),))


def rename(
    state: ReviewState,
    concept: ConceptId,
    text: str,
    keep_old: bool = True,
    language: str | None = None,
) -> Edit:
    """Give a concept a preferred label, which may be one of its UF, or in another language."""
    label = _free(state, concept, state.names.typed(text, language))
    old = state.names.title(concept)
    made = (*using(state, concept), effects.Prefer(concept, label, keep_old))
    assessment = Assessment(
        Naming(concept, label.language), f"The label of {old}", label.text, made
    )
    summary = f"Preferred “{label.text}” for “{old}”{_taking_in(state, concept, label)}"
    return Edit(summary, (assessment,))


def qualify(state: ReviewState, concept: ConceptId, qualifier: str) -> Edit:
    """Put a qualifier after the label, in place of any that it has; an empty one removes it."""
    return rename(state, concept, _qualified(state, concept, qualifier), keep_old=False)


def add_synonym(
    state: ReviewState, concept: ConceptId, text: str, language: str | None = None
) -> Edit:
    using(state, concept)
    label = _free(state, concept, state.names.typed(text, language))
    if label_key(label) in map(label_key, state.thesaurus.concepts[concept].preferred):
        raise RefusedError(f"“{label.text}” is the concept's preferred label already.")
    assessment = assessment_of(state, Synonym(concept, label), ACCEPT)
    return Edit(f"Added “{assessment.title}”{_taking_in(state, concept, label)}", (assessment,))


def write_note(
    state: ReviewState,
    concept: ConceptId,
    kind: NoteKind,
    text: str,
    replacing: Note | None = None,
    language: str | None = None,
) -> Edit:
    using(state, concept)
    if kind not in NOTE_KINDS:
        raise RefusedError(f"“{kind}” is not a kind of note. Give one of {', '.join(NOTE_KINDS)}.")
    text = typed_lines(text)
    if not text:
        raise RefusedError("A note cannot be empty.")
    note = Note(kind, text, state.names.typed_language(language))
    if replacing:
        note = replacing._replace(
            kind=kind, text=text, language=note.language if language else replacing.language
        )
    assessment = assessment_of(state, Annotation(concept, note), ACCEPT)
    if replacing and replacing != note:
        old = Annotation(concept, replacing)
        made = (Reject(old), *assessment.effects)
        assessment = Assessment(
            old, state.names.title(old), f"change to “{typed_text(text)}”", made
        )
    what = NOTE_NAMES[kind].lower()
    return Edit(f"Wrote the {what} of “{state.names.title(concept)}”", (assessment,))


def move(state: ReviewState, concepts: Iterable[ConceptId], broader: ConceptId | None) -> Edit:
    """Put concepts under `broader` alone, or at the top."""
    concepts = list(dict.fromkeys(concepts))
    for concept in [*concepts, broader] if broader else concepts:
        using(state, concept)
    return move_unchecked(state, concepts, broader)


def move_unchecked(
    state: ReviewState, concepts: Sequence[ConceptId], broader: ConceptId | None
) -> Edit:
    """As `move`, for a decision that also adds some of these concepts."""
    assessments = []
    for concept in concepts:
        assessments += moving(state, concept, broader, state.thesaurus.broader(concept))
    where = f"under “{state.names.title(broader)}”" if broader else "to the top"
    return Edit(f"Moved {state.names.in_brief(concepts)} {where}", tuple(assessments))


def moving(
    state: ReviewState, concept: ConceptId, broader: ConceptId | None, former: Iterable[ConceptId]
) -> list[Assessment]:
    """From under `former`. Either concept may be one that the same decision adds."""
    title = state.names.title
    subject: Item = concept
    made: tuple[Effect, ...] = (*state.names.keep(concept), effects.MakeTop(concept))
    if broader:
        _check_ends_differ(state, subject := Link.broader(concept, broader))
        made = _accepting(state, Link.broader(concept, broader))
    old = [Link.broader(concept, above) for above in sorted(former) if above != broader]
    if not old:
        return [Assessment(subject, title(subject), ACCEPT, made)]
    said = f"move under “{title(broader)}”" if broader else "move to the top"
    # The new link waits for the last of the old ones to go.
    steps = [(Reject(link), *made) if link == old[-1] else (Reject(link),) for link in old]
    return [Assessment(x, title(x), said, step) for x, step in zip(old, steps, strict=True)]


def supply_top_concepts(state: ReviewState, texts: Iterable[str]) -> Edit:
    """Add these concepts at the top, or move them there. Each has the label that was given."""
    labels = map(state.names.typed, filter(str.strip, texts))
    distinct = {state.names.folding.key(label.text) or label: label for label in labels}
    assessments: list[Assessment] = []
    said: list[str] = []
    supplied: dict[ConceptId, str] = {}
    for key, label in distinct.items():
        concept = state.names.find(label.text)
        if not concept or _is_suggested_synonym(state, label):
            (added,) = add_concept(state, label.text).assessments
            top = effects.MakeTop(str(added.subject))
            assessments.append(replace(added, effects=(*added.effects, top)))
            said.append(label.text)
            continue
        if supplied.setdefault(concept, label.text) != label.text:
            raise RefusedError(
                f"“{supplied[concept]}” and “{label.text}” are labels of one concept. Give one."
            )
        assessments += move(state, [concept], None).assessments
        title = state.names.title(concept)
        if title == label.text or state.names.folding.key(title) == key:
            said.append(title)
        else:
            assessments += rename(state, concept, label.text).assessments
            said.append(f"{label.text} (now preferred to “{title}”)")
    return Edit(f"Supplied top concepts: {', '.join(said)}", tuple(assessments))


def merge(state: ReviewState, concept: ConceptId, into: ConceptId) -> Edit:
    """`concept` becomes a UF of `into`, which takes over its links and notes."""
    using(state, concept)
    using(state, into)
    title, survivor = state.names.title(concept), state.names.title(into)
    assessment = Assessment(concept, title, f"USE {survivor}", merging(state, concept, into))
    return Edit(f"Merged “{title}” into “{survivor}”", (assessment,))


def merging(state: ReviewState, concept: ConceptId, into: ConceptId) -> tuple[Effect, ...]:
    if concept == into:
        raise RefusedError(f"“{state.names.title(concept)}” cannot be merged into itself.")
    return (*state.names.keep(into), effects.Merge(concept, state.names.label(concept), into))


def split(state: ReviewState, concept: ConceptId, senses: Mapping[str, Sequence[Part]]) -> Edit:
    """Replace a homograph by a concept for each qualifier, with the links, UF and notes given.

    A translation is given as a `Synonym`. One that is given to no sense goes to them all.
    """
    using(state, concept)
    labels = [state.names.typed(_qualified(state, concept, qualifier)) for qualifier in senses]
    if len(set(map(label_key, labels))) < max(len(senses), 2) or not all(map(typed_text, senses)):
        raise RefusedError("Give two or more senses, each with a qualifier of its own.")
    ids = [state.names.fresh(_free(state, concept, label)) for label in labels]
    translations = [
        Synonym(concept, label)
        for label in state.thesaurus.concepts[concept].preferred
        if label != state.names.label(concept)
    ]
    made: list[Effect] = [effects.Withdraw(concept, tuple(ids))]
    for sense, label, (qualifier, parts) in zip(ids, labels, senses.items(), strict=True):
        made.append(effects.Add(sense, label))
        for translation in translations:
            takers = [q for q in senses if translation in senses[q]] or list(senses)
            text, language = translation.label
            if qualifier in takers and language.lower() != label.language.lower():
                if len(takers) > 1:  # a label leads to one concept only
                    text = _with_qualifier(text, qualifier)
                made.append(effects.Prefer(sense, Label(text, language), keep_old=False))
        for part in parts:
            if part in translations:
                continue
            if concept not in ends(part) or not held(state.thesaurus, part):
                raise RefusedError(f"“{state.names.title(part)}” is not there to be shared out.")
            made += [k for end in ends(part) if end != concept for k in state.names.keep(end)]
            made.append(Accept(moved(part, concept, sense)))
    title, into = state.names.title(concept), ", ".join(label.text for label in labels)
    assessment = Assessment(concept, title, f"split into {into}", tuple(made))
    return Edit(f"Split “{title}” into {into}", (assessment,))


def settle(state: ReviewState, disagreement: str, in_favour_of: str) -> Edit:
    """End a disagreement, named by its `key`, with one reviewer's answer."""
    history = next((d for d in state.disagreements() if d.key == disagreement), None)
    if not history:
        raise RefusedError(
            "There is no such unsettled disagreement" + advice.internal_id(disagreement) + "."
        )
    by_name = {reviewer.casefold(): position for reviewer, position in history.current.items()}
    position = by_name.get(in_favour_of.strip().casefold())
    if not position:
        raise RefusedError(f"That disagreement is between {' and '.join(history.current)}.")
    assessment = replace(position.assessment, settles=True)
    return Edit(f"Settled “{assessment.title}” as {assessment.answer}", (assessment,))


def _accepting(state: ReviewState, part: Part) -> tuple[Effect, ...]:
    return (*(keep for end in ends(part) for keep in state.names.keep(end)), Accept(part))


def _check_known(state: ReviewState, item: Item) -> None:
    for end in ends(item):
        if not state.names.is_known(end):
            raise RefusedError("There is no such concept" + advice.internal_id(end) + ".")


def using(state: ReviewState, concept: ConceptId) -> tuple[Effect, ...]:
    """What accepts a concept that an edit needs, which must be in use."""
    if not state.thesaurus.in_use(concept):
        raise RefusedError(f"“{state.names.title(concept)}” is not a concept in use.")
    return state.names.keep(concept)


def _free(state: ReviewState, concept: ConceptId, label: Label) -> Label:
    """A suggested UF or concept gives up its label without being asked."""
    if _is_suggested_synonym(state, label) or _suggested_as(state, label):
        return label
    if conflict := label_conflict(state.thesaurus, concept, label):
        raise RefusedError(f"{conflict} Merge the two, or add a qualifier.")
    return label


def _suggested_as(state: ReviewState, label: Label) -> ConceptId | None:
    """The suggested concept that has this as its preferred label."""
    holder = state.names.holder(label)
    is_suggested = holder in state.thesaurus.suggestions
    return holder if is_suggested and not _is_suggested_synonym(state, label) else None


def _taking_in(state: ReviewState, concept: ConceptId, label: Label) -> str:
    other = _suggested_as(state, label)
    if other in (None, concept):
        return ""
    return f", which takes in the suggested term “{label.text}”"


def _is_suggested_synonym(state: ReviewState, label: Label) -> bool:
    holder = state.names.holder(label)
    if not holder:
        return False
    return held(state.thesaurus, Synonym(holder, label)) in state.thesaurus.suggestions


def _check_ends_differ(state: ReviewState, link: Link) -> None:
    """Whatever else is in a link's way is met, or gives way, when the link is made."""
    if link.source == link.target:
        raise RefusedError(link_conflict(state.thesaurus, link))


def _qualified(state: ReviewState, concept: ConceptId, qualifier: str) -> str:
    return _with_qualifier(state.names.title(concept), qualifier)


def _with_qualifier(term: str, qualifier: str) -> str:
    bare = re.sub(r" \([^()]*\)$", "", term)
    qualifier = typed_text(qualifier).strip("() ")
    return f"{bare} ({qualifier})" if qualifier else bare
