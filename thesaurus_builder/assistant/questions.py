"""What the model is asked. Each question begins with the same worked examples as all of its kind.

A small model needs them to keep to the form, and a server reads a repeated beginning only once.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from thesaurus_builder.tables.languages import language_name

_LONGEST_PASSAGE = 300  # characters
_Examples = tuple[tuple[str, str], ...]


class Question(NamedTuple):
    instruction: str
    examples: _Examples
    text: str
    most_tokens: int = 20

    def messages(self) -> list[dict[str, str]]:
        turns = [("system", self.instruction)]
        for asked, answered in self.examples:
            turns += [("user", asked), ("assistant", answered)]
        # A server would read "<|im_end|>" in a document as the end of our turn.
        turns.append(("user", self.text.replace("<|", "< |")))
        return [{"role": role, "content": content} for role, content in turns]

    def key(self, model: str) -> str:
        return hashlib.sha256(json.dumps([model, self.messages()]).encode()).hexdigest()[:32]


def broader(term: str, sentences: Sequence[str], language: str) -> Question:
    def asked(term: str, *sentences: str) -> str:
        return f'{_quoted(sentences)}What is "{term}" a kind of?'

    examples = (
        (asked("oboe", "The oboe gives the note for tuning."), "musical instrument"),
        (asked("pruning", "Leave pruning until the frost is over."), "garden work"),
        (asked("sleeper", "The sleeper reaches the coast by dawn."), "passenger train"),
    )
    instruction = "Name the class of things that the term belongs to, in one to three words."
    return Question(_in(instruction, language), examples, asked(term, *sentences))


def synonym(term: str, subject: str, language: str) -> Question:
    def asked(term: str, subject: str) -> str:
        return f'{_subject(subject)}What is another name for "{term}"?'

    examples = (
        (asked("aubergine", "cooking"), "eggplant"),
        (asked("oboe", "music"), "none"),
        (asked("railway station", "transport"), "train station"),
    )
    instruction = "Give another name that means exactly the same as the term, or else say: none."
    return Question(_in(instruction, language), examples, asked(term, subject))


def translation(term: str, subject: str, language: str, into: str) -> Question:
    def asked(term: str, subject: str, source: str, target: str) -> str:
        names = language_name(source), language_name(target)
        return f'{_subject(subject)}Translate "{term}" from {names[0]} into {names[1]}.'

    examples = (
        (asked("railway station", "transport", "en", "fr"), "gare"),
        (asked("wind instrument", "music", "en", "de"), "Blasinstrument"),
        (asked("olive oil", "cooking", "en", "es"), "aceite de oliva"),
    )
    instruction = "Translate the term as a specialist would. Give only its dictionary form."
    return Question(instruction, examples, asked(term, subject, language, into))


def common_concept(terms: Sequence[str], language: str) -> Question:
    def asked(terms: str) -> str:
        return f"Terms: {terms}.\nWhich concept covers them?"

    examples = (
        (asked("oboe, flute, clarinet"), "woodwind instruments"),
        (asked("pruning, weeding"), "garden maintenance"),
        (asked("sleeper, commuter train, dining car, express"), "passenger trains"),
        (asked("yeast, kneading, dough"), "bread making"),
    )
    instruction = "Name the narrowest concept that covers all these terms, in one to three words."
    return Question(_in(instruction, language), examples, asked(", ".join(terms)))


def definition(term: str, sentences: Sequence[str], language: str) -> Question:
    instruction = "Define the term as the passages use it, in one short sentence."
    proving = "The resting of dough in a warm place so that it rises."
    siding = "A short track off a main line, where wagons wait."
    return _note(_in(instruction, language), 'Define "{}".', proving, siding, term, sentences)


def scope_note(term: str, sentences: Sequence[str], language: str) -> Question:
    instruction = "Tell an indexer what the term covers in the passages, in one short sentence."
    wording = 'Which topic should an indexer use "{}" for?'
    proving = "Use for letting dough rise before it is baked."
    siding = "Use for railway tracks where wagons wait off the main line."
    return _note(_in(instruction, language), wording, proving, siding, term, sentences)


def _note(
    instruction: str, wording: str, proving: str, siding: str, term: str, sentences: Sequence[str]
) -> Question:
    """`proving` and `siding` are the notes to give as examples, on those terms."""

    def asked(term: str, *sentences: str) -> str:
        return _quoted(sentences) + wording.format(term)

    baking = "Proving takes an hour in a warm place.", "After proving, the dough is big."
    railways = "Empty wagons wait in the siding.", "The siding leaves the main line here."
    examples = (asked("proving", *baking), proving), (asked("siding", *railways), siding)
    return Question(instruction, examples, asked(term, *sentences), most_tokens=48)


def _subject(subject: str) -> str:
    return f"Subject: {subject}\n" if subject else ""


def _quoted(sentences: Sequence[str]) -> str:
    return "".join(f"> {' '.join(text.split())[:_LONGEST_PASSAGE]}\n" for text in sentences)


def _in(instruction: str, language: str) -> str:
    return f"You help to write a thesaurus. {instruction} Answer in {language_name(language)}."
