"""From a concept to a question, and from the reply to a suggestion that fits the thesaurus."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from thesaurus_builder.assistant import questions
from thesaurus_builder.assistant.client import Reply
from thesaurus_builder.assistant.questions import Question
from thesaurus_builder.assistant.replies import is_english_instead, label_in, note_in
from thesaurus_builder.project.project import Project
from thesaurus_builder.review.assisted import NOTE_TASKS, AssistantSuggestion, Task, fits
from thesaurus_builder.review.decisions import Groups
from thesaurus_builder.thesaurus.model import label_key
from thesaurus_builder.thesaurus.values import ConceptId, Evidence, Label, Synonym
from thesaurus_builder.workflows.assistant.style import LabelStyle
from thesaurus_builder.workflows.evidence import CorpusEvidence, Quote

_TERMS_SHOWN = 12
_SENTENCES_SHOWN, _SENTENCES_CONSIDERED = 2, 40
_SENTENCE_LENGTHS = range(50, 221)  # characters
_EQUIVALENTS = ("synonym", "translation")
Ask = Callable[[Question], Reply | None]


class Request(NamedTuple):
    """What to ask about. `under` is the concept whose level is to be divided."""

    task: Task
    concepts: tuple[ConceptId, ...]
    language: str
    under: ConceptId = ""
    groups: Groups | None = None


class SuggestionMaker:
    def __init__(self, project: Project) -> None:
        self.project, self.state = project, project.unassisted_state()
        """Without the model's earlier suggestions, so that they change no later question."""
        self.evidence = CorpusEvidence(project, self.state)
        self._style, self._names = LabelStyle(project, self.state), self.state.names
        self.replies, self.unusable = 0, 0
        """How many there were, and how many of them were no label or note in the right language."""

    def suggestion(self, request: Request, ask: Ask) -> AssistantSuggestion | None:
        if not ((question := self.question(request)) and (reply := ask(question))):
            return None
        is_note = request.task in NOTE_TASKS
        text = note_in(reply.text, question.text) if is_note else label_in(reply.text)
        if text and is_english_instead(text, request.language):
            text = text if self.evidence.quotes_of(text, 1) else None
        self.replies, self.unusable = self.replies + 1, self.unusable + (text is None)
        if not text or (is_note and text in (answer for _, answer in question.examples)):
            return None
        task, concepts, language, under, groups = request
        if is_note:
            occurs, reason = None, f"Written by the language model {reply.model}, from:"
            first, *rest = (Evidence("", one.text, one.source) for one in self._quotes(request))
            evidence = (first._replace(reason=reason), *rest)
        else:
            text = self._styled(request, text)
            occurs, said = self._occurrence(Label(text, language))
            reason = f"Suggested by the language model {reply.model}. “{text}” {said.reason}."
            evidence = (said._replace(reason=reason),)
        if under:  # one of the group may be named as the broader concept of the rest
            concepts = tuple(one for one in concepts if one != self._names.find(text))
        terms = tuple(map(self._names.title, concepts))
        made = AssistantSuggestion(
            task, concepts, terms, text, language, reply.model, occurs, evidence, under, groups
        )
        if not fits(self.state, made):
            return None
        return made if task not in _EQUIVALENTS or self._leads_back(made, ask) else None

    def question(self, request: Request) -> Question | None:
        """None for a note on a term that no sentence has."""
        terms = list(map(self._names.title, request.concepts[:_TERMS_SHOWN]))
        language = self._names.language
        if request.groups or request.under:
            return questions.common_concept(terms, language)
        if request.task in _EQUIVALENTS:
            return self._equivalent(
                Label(terms[0], language), request.concepts[0], request.language
            )
        sentences = [quote.text for quote in self._quotes(request)]
        if request.task == "broader":
            return questions.broader(terms[0], sentences[:1], language)
        write = questions.definition if request.task == "definition" else questions.scope_note
        return write(terms[0], sentences, language) if sentences else None

    def gathered(self, suggestions: Iterable[AssistantSuggestion]) -> Iterator[AssistantSuggestion]:
        """The terms of a level that were given the same broader concept share a suggestion."""
        alike = defaultdict(list)
        for one in suggestions:
            if one.task == "broader":
                alike[one.under, self._names.folding.key(one.text)].append(one)
            else:
                yield one
        for group in alike.values():
            named = sorted(pair for x in group for pair in zip(x.terms, x.concepts, strict=True))
            terms, concepts = zip(*named, strict=True)
            yield replace(group[0], concepts=concepts, terms=terms)

    def _leads_back(self, made: AssistantSuggestion, ask: Ask) -> bool:
        """Whether the same question, put the other way round, gives the term.

        A small model always has an answer, and this leaves out most of the wrong ones.
        """
        key, term = self._names.folding.key, made.terms[0]
        if key(made.text) == key(term):
            return False
        reply = ask(self._equivalent(made.label, made.concepts[0], self._names.language))
        return reply is not None and key(label_in(reply.text) or "") == key(term)

    def _equivalent(self, label: Label, concept: ConceptId, language: str) -> Question:
        subject = min(map(self._names.title, self.state.thesaurus.broader(concept)), default="")
        if language == label.language:
            return questions.synonym(label.text, subject, language)
        return questions.translation(label.text, subject, label.language, language)

    def _quotes(self, request: Request) -> list[Quote]:
        quotes = self.evidence.quotes(request.concepts, _SENTENCES_CONSIDERED)
        return sorted(quotes, key=_irrelevance)[:_SENTENCES_SHOWN]

    def _styled(self, request: Request, text: str) -> str:
        if request.task == "translation":
            original = self._names.title(request.concepts[0])
            return self._style.translated(text, request.language, original)
        if request.task == "synonym":
            return self._style.alternative(text)
        known = self._names.find(text)
        return self._names.title(known) if known else self._style.preferred(text)

    def _occurrence(self, label: Label) -> tuple[bool, Evidence]:
        """Of documents in a further language, the project keeps only the terms."""
        for quote in self.evidence.quotes_of(label.text, 1):
            return True, Evidence("occurs in the documents", quote.text, quote.source)
        if label.language == self._names.language:
            return False, Evidence("does not occur in the documents")
        if label_key(label) in self._found_labels:
            return True, Evidence("occurs in the documents")
        return False, Evidence("is not among the documents' terms")

    @cached_property
    def _found_labels(self) -> set[Label]:
        proposals = self.state.derivation.proposals
        items = (*proposals.suggestions, *proposals.equivalents)
        synonyms = (item.label for item in items if isinstance(item, Synonym))
        return set(map(label_key, (*proposals.labels.values(), *synonyms)))


def _irrelevance(quote: Quote) -> tuple[bool, int]:
    """A whole sentence that opens with a term is likeliest to be about it."""
    start = min((start for start, _, _ in quote.marks), default=len(quote.text))
    is_statement = quote.text.endswith(".") and len(quote.text) in _SENTENCE_LENGTHS
    return not is_statement, start // 10
