"""What a reviewer can do to collections, and to arrays with their node labels."""

from collections.abc import Iterable

from thesaurus_builder.review import edits, effects
from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    Assessment,
    Edit,
    Naming,
    Property,
    RefusedError,
)
from thesaurus_builder.review.effects import Effect
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.identifiers import new_identifier
from thesaurus_builder.thesaurus.model import label_key
from thesaurus_builder.thesaurus.values import ConceptId, Group, Label, Link


def find_group(state: ReviewState, label: Label, under: ConceptId = "") -> Group | None:
    for group in state.thesaurus.groups.values():
        texts = (other.text.casefold() for other in group.labels)
        if group.under == under and label.text.casefold() in texts:
            return group
    return None


def add_to_group(
    state: ReviewState, text: str, concepts: Iterable[ConceptId], under: ConceptId = ""
) -> Edit:
    """Into the collection of that name or, `under` a concept, below that node label.

    The group is made if there is none. Each concept is accepted, and so is its BT to `under`.
    """
    names, label = state.names, state.names.typed(_unbracketed(text))
    group, concepts = find_group(state, label, under), list(dict.fromkeys(concepts))
    making: tuple[Effect, ...] = ()
    if group is None:
        taken = state.thesaurus.groups
        key = new_identifier(label._replace(text=f"{under} {label.text}"), taken, "g")
        making = (effects.NameGroup(key, label, (), under),)
    else:
        key, making = group.id, _keeping(state, group)
    assessments = []
    for concept in concepts:
        made: tuple[Effect, ...] = edits.using(state, concept)
        if under:
            if not state.thesaurus.has_link(link := Link.broader(concept, under)):
                raise RefusedError(
                    f"“{names.title(concept)}” is not directly under “{names.title(under)}”. "
                    "Move it there first."
                )
            made += (*edits.using(state, under), effects.Accept(link))
        made += (*making, effects.Include(key, concept, True))
        title = f"{names.title(concept)} in {label.text}"
        assessments.append(Assessment(Property(concept, "group", key), title, ACCEPT, made))
    where = f"under the node label <{label.text}>" if under else f"in “{label.text}”"
    return Edit(f"Put {state.names.in_brief(concepts)} {where}", tuple(assessments))


def remove_from_group(state: ReviewState, group: str, concepts: Iterable[ConceptId]) -> Edit:
    old, concepts = _group(state, group), list(dict.fromkeys(concepts))
    name, assessments = state.thesaurus.group_name(group), []
    for concept in concepts:
        if concept not in old.members:
            raise RefusedError(f"“{state.names.title(concept)}” is not in “{name}”.")
        made = (*_keeping(state, old), effects.Include(group, concept, False))
        title = f"{state.names.title(concept)} in {name}"
        assessments.append(Assessment(Property(concept, "group", group), title, REJECT, made))
    return Edit(f"Took {state.names.in_brief(concepts)} out of “{name}”", tuple(assessments))


def remove_group(state: ReviewState, group: str) -> Edit:
    """Its concepts stay where they are."""
    _group(state, group)
    name, made = state.thesaurus.group_name(group), (effects.RemoveGroup(group),)
    assessment = Assessment(Property(group, "exists", ""), f"The group {name}", REJECT, made)
    return Edit(f"Removed the group “{name}”", (assessment,))


def rename_group(state: ReviewState, group: str, text: str, language: str | None = None) -> Edit:
    """A group that has been named outlives rebuilds, and is part of the accepted thesaurus."""
    old, label = _group(state, group), state.names.typed(_unbracketed(text), language)
    for other in state.thesaurus.groups.values():
        is_rival = other.id != group and other.under == old.under
        if is_rival and label_key(label) in map(label_key, other.labels):
            raise RefusedError(f"Another group is called “{label.text}” already.")
    drafted = () if state.derivation.grouping.is_accepted(group) else old.members
    made = (effects.NameGroup(group, label, drafted, old.under),)
    before = state.thesaurus.group_name(group)
    assessment = Assessment(Naming(group, label.language), f"The group {before}", label.text, made)
    return Edit(f"Named the group “{before}” “{label.text}”", (assessment,))


def _group(state: ReviewState, group: str) -> Group:
    if group not in state.thesaurus.groups:
        raise RefusedError("That group is no longer in the draft.")
    return state.thesaurus.groups[group]


def _keeping(state: ReviewState, group: Group) -> tuple[Effect, ...]:
    """A drafted group must outlive the next build for a change of it to hold."""
    if state.derivation.grouping.is_accepted(group.id):
        return ()
    return tuple(effects.NameGroup(group.id, label, group.members) for label in group.labels[:1])


def _unbracketed(text: str) -> str:
    """Displays put a node label in angle brackets, so people type them."""
    text = text.strip()
    inner = text[1:-1]
    return inner if text[:1] + text[-1:] == "<>" and not {"<", ">"} & set(inner) else text
