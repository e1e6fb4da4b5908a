"""What the model is asked. Each question begins with the same worked examples as all of its kind.

A small model needs them to keep to the form, and a server reads a repeated beginning only once.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from thesaurus_builder.tables.languages import language_name

_LONGEST_PASSAGE = 300  # characters
_Examples = tuple[tuple[str, str], ...]


class Question(NamedTuple):
    instruction: str
    examples: _Examples
    text: str
    most_tokens: int = 24

    def messages(self) -> list[dict[str, str]]:
        turns = [("system", self.instruction)]
        for asked, answered in self.examples:
            turns += [("user", asked), ("assistant", answered)]
        # A server would read "<|im_end|>" in a document as the end of our turn.
        turns.append(("user", self.text.replace("<|", "< |")))
        return [{"role": role, "content": content} for role, content in turns]

    def key(self, model: str) -> str:
        return hashlib.sha256(json.dumps([model, self.messages()]).encode()).hexdigest()[:32]


def heading(terms: Sequence[str], language: str) -> Question:
    examples = (
        ("oven; whisk; recipe; simmering; dough; marinade", "cooking"),
        ("platform; ticket; locomotive; timetable; signal box; commuter", "rail transport"),
        ("compost; pruning; seedling; lawn; greenhouse; weed", "gardening"),
    )
    instruction = "Name the subject that covers these terms, in one to three words."
    return Question(_in(instruction, language), examples, "; ".join(terms))


def broader(term: str, sentences: Sequence[str], language: str) -> Question:
    examples = (
        (_used("oboe", ["The oboe gives the note for tuning."]), "musical instrument"),
        (_used("pruning", ["Leave pruning until the frost is over."]), "garden work"),
        (_used("season ticket", ["Most commuters buy a season ticket."]), "travel ticket"),
    )
    instruction = "Name the class of things that the term belongs to, in one to three words."
    return Question(_in(instruction, language), examples, _used(term, sentences[:1]))


def synonym(term: str, sentences: Sequence[str], language: str) -> Question:
    examples = (
        (_used("aubergine", ["Salt the aubergine before frying."]), "eggplant"),
        (_used("oboe", ["The oboe gives the note for tuning."]), "none"),
        (_used("railway station", ["Taxis wait at the railway station."]), "train station"),
    )
    instruction = "Give another name that means exactly the same as the term, or else say: none."
    return Question(_in(instruction, language), examples, _used(term, sentences[:1]))


def translation(term: str, above: str, language: str, into: str) -> Question:
    def asked(term: str, above: str, source: str, target: str) -> str:
        subject = f"Subject: {above}\n" if above else ""
        return f"{subject}{language_name(source)}: {term}\n{language_name(target)}:"

    examples = (
        (asked("railway station", "transport", "en", "fr"), "gare"),
        (asked("wind instrument", "music", "en", "de"), "Blasinstrument"),
        (asked("olive oil", "cooking", "en", "es"), "aceite de oliva"),
    )
    instruction = "Translate the term as a specialist would. Give only its dictionary form."
    return Question(instruction, examples, asked(term, above, language, into))


def cluster(terms: Sequence[str], sentences: Sequence[str], language: str) -> Question:
    def asked(terms: Iterable[str], sentences: Sequence[str]) -> str:
        return f"{_quoted(sentences)}Terms: {'; '.join(terms)}"

    examples = (
        (asked(["arrival", "departure"], ["Each arrival and departure is listed."]), "timetable"),
        (asked(["oboe", "flute"], ["The oboe answers the flute."]), "woodwind instrument"),
        (asked(["seed", "tray"], ["Sow the seed thinly in a tray."]), "seed sowing"),
    )
    instruction = "Name the one concept that these terms form together, in one to three words."
    return Question(_in(instruction, language), examples, asked(terms, sentences[:1]))


_PROVING = ["Proving takes an hour in a warm place.", "After proving, the dough has doubled."]
_SIDING = ["Empty wagons wait in the siding.", "The siding leaves the main line at the mill."]


def definition(term: str, sentences: Sequence[str], language: str) -> Question:
    examples = (
        (_used("proving", _PROVING), "The resting of dough in a warm place so that it rises."),
        (_used("siding", _SIDING), "A short track off a main line, where wagons wait."),
    )
    instruction = "Define the term as the passages use it, in one short sentence."
    return Question(_in(instruction, language), examples, _used(term, sentences), 70)


def scope_note(term: str, sentences: Sequence[str], language: str) -> Question:
    examples = (
        (_used("proving", _PROVING), "Use for letting dough rise before it is baked."),
        (_used("siding", _SIDING), "Use for railway tracks where wagons wait off the main line."),
    )
    instruction = (
        "Tell an indexer what to use the term for, by the passages, in one short sentence."
    )
    return Question(_in(instruction, language), examples, _used(term, sentences), 70)


def _used(term: str, sentences: Sequence[str]) -> str:
    return f"{_quoted(sentences)}Term: {term}"


def _quoted(sentences: Sequence[str]) -> str:
    return "".join(f"> {' '.join(text.split())[:_LONGEST_PASSAGE]}\n" for text in sentences)


def _in(instruction: str, language: str) -> str:
    return f"You help to write a thesaurus. {instruction} Answer in {language_name(language)}."
