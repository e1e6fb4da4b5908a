"""From a concept to a question, and from the reply to a suggestion that fits the thesaurus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from thesaurus_builder.assistant import questions
from thesaurus_builder.assistant.client import Reply
from thesaurus_builder.assistant.questions import Question
from thesaurus_builder.assistant.replies import label_in, note_in
from thesaurus_builder.project.project import Project
from thesaurus_builder.review.assisted import AssistantSuggestion, Task, fits
from thesaurus_builder.review.decisions import Groups
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import ConceptId, Evidence
from thesaurus_builder.workflows.assistant.style import LabelStyle
from thesaurus_builder.workflows.evidence import CorpusEvidence, Quote

_TERMS_SHOWN, _PASSAGES, _CONSIDERED, _SMALLEST_GROUP = 12, 2, 40, 2


class Request(NamedTuple):
    """One question to ask. `under` is the concept whose level is to be divided."""

    task: Task
    concepts: tuple[ConceptId, ...]
    language: str
    under: ConceptId = ""
    groups: Groups | None = None


class SuggestionMaker:
    """`state` lacks the model's earlier suggestions, so that they change no later question."""

    def __init__(self, project: Project, state: ReviewState) -> None:
        self.project, self.state, self.evidence = project, state, CorpusEvidence(project, state)
        self._style, self._language = LabelStyle(project, state), state.names.language
        self.unusable = 0
        """How many replies were no label or note."""

    def frequency(self, concept: ConceptId) -> int:
        term = self.evidence.term(concept)
        return term.frequency if term else 0

    def question(self, request: Request) -> Question | None:
        """None for a note on a term that no sentence has."""
        thesaurus, concept, language = self.state.thesaurus, request.concepts[0], self._language
        term = thesaurus.name(concept)
        if request.task == "heading":
            below = sorted(thesaurus.descendants(concept), key=lambda c: (-self.frequency(c), c))
            return questions.heading(list(map(thesaurus.name, below[:_TERMS_SHOWN])), language)
        above = min(map(thesaurus.name, thesaurus.broader(concept)), default="")
        if request.task == "synonym":
            return questions.synonym(term, above, language)
        if request.task == "translation":
            return questions.translation(term, above, language, request.language)
        if request.task == "cluster" or request.under:
            terms = list(map(thesaurus.name, request.concepts[:_TERMS_SHOWN]))
            return questions.common_concept(terms, language)
        sentences = [quote.text for quote in self._passages(request)]
        if request.task == "broader":
            return questions.broader(term, sentences, language)
        write = questions.definition if request.task == "definition" else questions.scope_note
        return write(term, sentences, language) if sentences else None

    def suggestion(
        self, request: Request, question: Question, reply: Reply
    ) -> AssistantSuggestion | None:
        is_note = request.task in ("definition", "scope-note")
        text = note_in(reply.text, [question.text]) if is_note else label_in(reply.text)
        self.unusable += text is None
        if not text or (is_note and text in (answer for _, answer in question.examples)):
            return None
        task, concepts, language, under, groups = request
        terms = tuple(map(self.state.thesaurus.name, concepts))
        if is_note:
            occurs, reason = None, f"Written by the language model {reply.model}, from:"
            given = [Evidence("", one.text, one.source) for one in self._passages(request)]
            evidence = (given[0]._replace(reason=reason), *given[1:])
        else:
            text = self._styled(request, text, terms[0])
            occurs, evidence = self._in_documents(text, reply.model)
            if under:  # one of the group may be named as the broader concept of the rest
                concepts = tuple(c for c in concepts if c != self.state.names.find(text))
                terms = tuple(map(self.state.thesaurus.name, concepts))
        made = AssistantSuggestion(
            task, concepts, terms, text, language, reply.model, occurs, evidence, under, groups
        )
        return made if fits(self.state, made) else None

    def gathered(self, suggestions: Iterable[AssistantSuggestion]) -> Iterator[AssistantSuggestion]:
        """Terms with the same broader concept share a suggestion. One alone divides no level."""
        alike = defaultdict(list)
        for one in suggestions:
            if one.task == "broader":
                alike[one.under, self.state.names.folding.key(one.text)].append(one)
            else:
                yield one
        for (under, _), group in alike.items():
            if not under or len(group) >= _SMALLEST_GROUP:
                terms, concepts = zip(
                    *sorted((x.terms[0], x.concepts[0]) for x in group), strict=True
                )
                yield replace(group[0], concepts=concepts, terms=terms)

    def _passages(self, request: Request) -> Sequence[Quote]:
        return sorted(self.evidence.quotes(request.concepts, _CONSIDERED), key=_aside)[:_PASSAGES]

    def _styled(self, request: Request, text: str, term: str) -> str:
        if request.task == "translation":
            return self._style.translated(text, request.language, term)
        if request.task == "synonym":
            return self._style.alternative(text)
        if request.task == "heading":
            is_made_up = not self.evidence.term(request.concepts[0])
            return self._style.heading(text, capital=is_made_up and term[0].isupper())
        known = self.state.names.find(text)
        return self.state.names.title(known) if known else self._style.preferred(text)

    def _in_documents(self, label: str, model: str) -> tuple[bool, tuple[Evidence, ...]]:
        author = f"Suggested by the language model {model}."
        for quote in self.evidence.quotes_of(label, 1):
            reason = f"{author} “{label}” occurs in the documents."
            return True, (Evidence(reason, quote.text, quote.source),)
        return False, (Evidence(f"{author} “{label}” does not occur in the documents."),)


def _aside(quote: Quote) -> tuple[bool, int]:
    """A sentence that opens with a term is more likely to be about it."""
    start = min((start for start, _, _ in quote.marks), default=len(quote.text))
    is_statement = quote.text.endswith(".") and 50 <= len(quote.text) <= 220
    return not is_statement, start // 10
