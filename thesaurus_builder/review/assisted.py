"""A language model's suggestions: which are still open, and the decisions that answer them.

A UF or a note is a line of an entry, like those of the draft. The others would change what the
draft says, so they wait beside it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from thesaurus_builder.review import edits, judging, tree_edits
from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    Assessment,
    Edit,
    Groups,
    Judgement,
    Property,
    RefusedError,
    short_key,
)
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.conflicts import link_conflict
from thesaurus_builder.thesaurus.model import label_key, primary_language
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import (
    Annotation,
    ConceptId,
    Evidence,
    Item,
    Label,
    Link,
    Note,
    NoteKind,
    Suggestion,
    Synonym,
)
from thesaurus_builder.wording import cut_short, quoted

Task = Literal[
    "heading", "broader", "definition", "scope-note", "synonym", "translation", "cluster"
]
TASKS: tuple[Task, ...] = get_args(Task)
_NOTES: dict[Task, NoteKind] = {"definition": "definition", "scope-note": "scopeNote"}
_CONFIDENCE = 0.3  # a model gives none; this keeps its lines out of "accept all that are likely"


@dataclass(frozen=True, slots=True)
class AssistantSuggestion:
    """`text` is a label or a note for the `concepts`, whose labels were then `terms`.

    A broader concept that divides a wide level would go `under` that level's own. `occurs` says
    whether the documents have the label, and is None for a note.
    """

    task: Task
    concepts: tuple[ConceptId, ...]
    terms: tuple[str, ...]
    text: str
    language: str
    model: str
    occurs: bool | None = None
    evidence: tuple[Evidence, ...] = ()
    under: ConceptId = ""
    groups: Groups | None = None

    @property
    def key(self) -> str:
        return short_key("a", [self.task, self.concepts, self.text, self.language])

    @property
    def label(self) -> Label:
        return Label(self.text, self.language)

    @property
    def title(self) -> str:
        terms, text = cut_short(quoted(self.terms), 8), f"“{self.text}”"
        return {
            "heading": f"Rename {terms} as {text}",
            "broader": f"Put {terms} under {text}",
            "definition": f"{terms} DEF {self.text}",
            "scope-note": f"{terms} SN {self.text}",
            "synonym": f"{terms} UF {text}",
            "translation": f"{terms} is {text} in {self.language}",
            "cluster": f"{terms} form the concept {text}",
        }[self.task]

    def line(self) -> Synonym | Annotation | None:
        if self.task in _NOTES:
            note = Note(_NOTES[self.task], self.text, self.language, f"language model {self.model}")
            return Annotation(self.concepts[0], note)
        return Synonym(self.concepts[0], self.label) if self.task == "synonym" else None


def with_lines(proposals: Proposals, assisted: Iterable[AssistantSuggestion]) -> Proposals:
    """They come last, so that none takes the place of what the documents say."""
    added: dict[Item, Suggestion] = {
        line: Suggestion(_CONFIDENCE, one.evidence, model=one.model)
        for one in assisted
        if (line := one.line()) and line not in proposals.suggestions
    }
    return (
        replace(proposals, suggestions={**proposals.suggestions, **added}) if added else proposals
    )


def merged(
    earlier: Iterable[AssistantSuggestion], new: Iterable[AssistantSuggestion]
) -> tuple[AssistantSuggestion, ...]:
    """A new suggestion replaces those of its kind for the same concepts."""

    def subjects(one: AssistantSuggestion) -> set[tuple[str, ...]]:
        about = [one.groups.key] if one.groups else one.concepts
        return {(one.task, one.language, each) for each in about}

    latest = {one.key: one for one in new}
    covered = {subject for one in latest.values() for subject in subjects(one)}
    kept = [one for one in earlier if covered.isdisjoint(subjects(one))]
    order = {task: n for n, task in enumerate(TASKS)}
    return tuple(sorted([*kept, *latest.values()], key=lambda x: (order[x.task], x.terms, x.key)))


def is_open(state: ReviewState, one: AssistantSuggestion) -> bool:
    """Whether nobody has answered it, and it still says something new and breaks no rule."""
    if line := one.line():
        return line in state.thesaurus.suggestions
    return fits(state, one)


def fits(state: ReviewState, one: AssistantSuggestion) -> bool:
    thesaurus, names = state.thesaurus, state.names
    if not all(map(thesaurus.in_use, one.concepts)) or _is_answered(state, _question(one)):
        return False
    concept, is_main = one.concepts[0], thesaurus.in_main_language(one.language)
    holder = names.find(one.text) if is_main else names.holder(one.label)
    if one.task in _NOTES:
        return True
    if one.task == "translation":
        return holder in (None, concept) and not has_label_in(state, concept, one.language)
    if not is_main or (not holder and names.drafted(one.text) in state.derivation.withdrawn):
        return False
    match one.task:
        case "synonym":
            return not holder
        case "heading":
            is_same = names.folding.key(one.text) == names.folding.key(one.terms[0])
            return (
                names.title(concept) == one.terms[0] and holder in (None, concept) and not is_same
            )
        case "cluster":
            return holder not in one.concepts and not _is_answered(state, one.groups)
    return _can_be_broader(state, one, holder)


def has_label_in(state: ReviewState, concept: ConceptId, language: str) -> bool:
    labels = state.thesaurus.concepts[concept].preferred
    return primary_language(language) in (primary_language(label.language) for label in labels)


def _can_be_broader(state: ReviewState, one: AssistantSuggestion, holder: ConceptId | None) -> bool:
    thesaurus, suggester = state.thesaurus, state.derivation.suggester
    for concept in one.concepts:
        if thesaurus.broader(concept) != ({one.under} if one.under else set()):
            return False
        if concept in suggester.tops:
            return False
        link = Link.broader(concept, holder or "")
        if holder and (suggester.is_excluded(link) or link_conflict(thesaurus, link)):
            return False
    # One that divides a level must be in that branch, or the terms would leave it.
    return not (one.under and holder) or one.under in thesaurus.ancestors(holder or "")


def _question(one: AssistantSuggestion) -> Property:
    owner = one.groups.key if one.groups else one.concepts[0]
    return Property(owner, f"suggested {one.task}", label_key(one.label))


def _is_answered(state: ReviewState, subject: Property | Groups | None) -> bool:
    history = state.histories.get(subject) if subject else None
    return bool(history and history.standing)


def answer(
    state: ReviewState, one: AssistantSuggestion, answer: str, wording: str | None = None
) -> Edit:
    """Accept it, perhaps in another `wording`, or reject it. The log names the model."""
    if answer not in (ACCEPT, REJECT):
        raise RefusedError(f"“{answer}” is not an answer to this. Give accept or reject.")
    if not is_open(state, one):
        raise RefusedError("That suggestion has been answered, or no longer fits the thesaurus.")
    line, text = one.line(), one.text if wording is None else wording
    if line and (answer == REJECT or text == one.text):
        summary, made = edits.answer(state, [line], answer)
    elif isinstance(line, Annotation):
        summary, made = edits.write_note(state, line.concept, line.note.kind, text, line.note)
    elif line:
        summary, made = edits.add_synonym(state, line.concept, text)
        if label_key(state.names.typed(text)) != label_key(line.label):
            made = (edits.assessment_of(state, line, REJECT), *made)
    else:
        summary, made = (
            _change(state, one, text) if answer == ACCEPT else (f"Rejected: {one.title}", ())
        )
        made = (*made, Assessment(_question(one), one.title, answer))
    return Edit(f"{summary} (suggested by {one.model})", made)


def _change(state: ReviewState, one: AssistantSuggestion, text: str) -> Edit:
    if one.groups:
        return judging.judge(state, one.groups, Judgement("e", text))
    if one.task != "broader":
        return edits.rename(state, one.concepts[0], text, language=one.language)
    if known := state.names.find(text):
        return tree_edits.move(state, one.concepts, [known])
    label = state.names.typed(text)
    (added,) = edits.add_concept(state, label.text, one.under or None).assessments
    state.names.learn(new := str(added.subject), label)
    moves = (edits.moving(state, c, new, state.thesaurus.broader(c)) for c in one.concepts)
    summary = f"Added “{label.text}” above {cut_short(quoted(one.terms), 3)}"
    return Edit(summary, (added, *(step for move in moves for step in move)))
