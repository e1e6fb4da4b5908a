"""A language model's suggestions: which are still open, and the decisions that answer them.

A UF or a note is a line of an entry, and a translation waits in the queue of translations, like
those of the draft. A broader concept would change what the draft says, so it waits beside it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from thesaurus_builder.review import edits, judging, translating, tree_edits
from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    UNSURE,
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
from thesaurus_builder.thesaurus.model import label_key
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.translations import preferred_in
from thesaurus_builder.thesaurus.values import (
    Annotation,
    ConceptId,
    Evidence,
    Label,
    Link,
    Note,
    NoteKind,
    Suggestion,
    Synonym,
)
from thesaurus_builder.wording import cut_short, quoted

Task = Literal["broader", "cluster", "definition", "scope-note", "synonym", "translation"]
TASKS: tuple[Task, ...] = get_args(Task)
NOTE_TASKS: dict[Task, NoteKind] = {"definition": "definition", "scope-note": "scopeNote"}
CLOSED = "That suggestion has been answered, or no longer fits the thesaurus."
_CLUSTER_TYPES = {"subgroup": "d", "compound": "e"}
"""The types whose concept is none of the cluster's terms."""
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
            "broader": f"Put {terms} under {text}",
            "cluster": f"{terms} are covered by {text}",
            "definition": f"{terms} DEF {self.text}",
            "scope-note": f"{terms} SN {self.text}",
            "synonym": f"{terms} UF {text}",
            "translation": f"{terms} is {text} in {self.language}",
        }[self.task]

    @property
    def question(self) -> Property:
        """What the log has an answer under, for a broader concept or a cluster's."""
        owner = self.groups.key if self.groups else self.concepts[0]
        return Property(owner, f"suggested {self.task}", label_key(self.label))

    @property
    def line(self) -> Annotation | Synonym | None:
        if kind := NOTE_TASKS.get(self.task):
            source = f"language model {self.model}"
            return Annotation(self.concepts[0], Note(kind, self.text, self.language, source))
        return Synonym(self.concepts[0], self.label) if self.task == "synonym" else None


def with_assisted(proposals: Proposals, assisted: Iterable[AssistantSuggestion]) -> Proposals:
    """With its lines and translations. They come last, and replace nothing from the documents."""
    suggestions, equivalents = dict(proposals.suggestions), dict(proposals.equivalents)
    for one in assisted:
        why = Suggestion(_CONFIDENCE, one.evidence, model=one.model)
        if one.line:
            suggestions.setdefault(one.line, why)
        elif one.task == "translation":
            equivalents.setdefault(Synonym(one.concepts[0], one.label), why)
    return replace(proposals, suggestions=suggestions, equivalents=equivalents)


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
    return tuple(sorted([*kept, *latest.values()], key=lambda x: (x.task, x.terms, x.key)))


def is_open(state: ReviewState, one: AssistantSuggestion) -> bool:
    """Whether nobody has answered it, and it still says something new and breaks no rule."""
    return one.line in state.thesaurus.suggestions if one.line else fits(state, one)


def fits(state: ReviewState, one: AssistantSuggestion) -> bool:
    thesaurus, names = state.thesaurus, state.names
    if not all(map(thesaurus.in_use, one.concepts)):
        return False
    if one.task == "translation":
        return _can_be_translation(state, Synonym(one.concepts[0], one.label))
    if one.task in NOTE_TASKS:
        return True
    holder = names.find(one.text)
    is_rejected = not holder and names.drafted(one.text) in state.derivation.withdrawn
    if is_rejected or not thesaurus.in_main_language(one.language):
        return False
    if one.task == "synonym":
        return not holder
    if _is_answered(state, one.question):
        return False
    if one.groups:
        return holder not in one.concepts and not _is_answered(state, one.groups)
    return _can_be_broader(state, one, holder)


def _can_be_translation(state: ReviewState, offered: Synonym) -> bool:
    concept, label = offered
    is_free = state.names.holder(label) in (None, concept)
    return (
        (is_free or translating.twin_named(state, concept, label) is not None)
        and not preferred_in(state.thesaurus, concept, label.language)
        and not state.derivation.suggester.is_excluded(offered)
    )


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


def _is_answered(state: ReviewState, subject: Property | Groups) -> bool:
    history = state.histories.get(subject)
    return bool(history and history.standing)


def answer(
    state: ReviewState, one: AssistantSuggestion, answer: str, wording: str | None = None
) -> Edit:
    """Accept it, perhaps in another `wording`, or not. The summary names the model.

    A cluster's concept is accepted by saying how the terms stand to it: subgroup or compound.
    """
    allowed = [*(_CLUSTER_TYPES if one.groups else [ACCEPT]), REJECT]
    if answer not in (*allowed, UNSURE):
        raise RefusedError(f"“{answer}” is no answer here. Give {', '.join(allowed)} or unsure.")
    if not is_open(state, one):
        raise RefusedError(CLOSED)
    text = one.text if wording is None else wording
    if one.line:
        summary, made = _answer_line(state, one.line, answer, text)
    elif one.task == "translation":
        summary, made = _answer_translation(state, one, answer, text)
    elif answer in (REJECT, UNSURE):
        summary = f"{'Rejected' if answer == REJECT else 'Unsure of'}: {one.title}"
        made = (Assessment(one.question, one.title, answer),)
    else:
        if one.groups:
            change = judging.judge(state, one.groups, Judgement(_CLUSTER_TYPES[answer], text))
        else:
            change = _put_under(state, one, text)
        summary = change.summary
        made = (*change.assessments, Assessment(one.question, one.title, ACCEPT))
    return Edit(f"{summary} (suggested by {one.model})", made)


def _answer_line(state: ReviewState, line: Annotation | Synonym, answer: str, text: str) -> Edit:
    if answer != ACCEPT or text == state.names.other(line):
        return edits.answer(state, [line], answer)
    if isinstance(line, Annotation):
        return edits.write_note(state, line.concept, line.note.kind, text, line.note)
    summary, made = edits.add_synonym(state, line.concept, text)
    if label_key(state.names.typed(text)) != label_key(line.label):
        made = (edits.assessment_of(state, line, REJECT), *made)
    return Edit(summary, made)


def _answer_translation(
    state: ReviewState, one: AssistantSuggestion, answer: str, text: str
) -> Edit:
    if answer == ACCEPT:
        return translating.translate(state, one.concepts[0], text, one.language)
    if answer == REJECT:
        return translating.refuse(state, one.concepts[0], [one.text], one.language)
    return translating.doubt(state, one.concepts[0], one.language)


def _put_under(state: ReviewState, one: AssistantSuggestion, text: str) -> Edit:
    if known := state.names.find(text):
        return tree_edits.move(state, [c for c in one.concepts if c != known], [known])
    label = state.names.typed(text)
    (added,) = edits.add_concept(state, label.text, one.under or None).assessments
    state.names.learn(new := str(added.subject), label)
    moves = edits.move_unchecked(state, one.concepts, new).assessments
    return Edit(f"Added “{label.text}” above {cut_short(quoted(one.terms), 3)}", (added, *moves))
