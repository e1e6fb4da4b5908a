"""What a language model has answered, so that nothing is asked twice."""

import json
from contextlib import suppress
from pathlib import Path

from thesaurus_builder.files import read_bytes, writing_to

ANSWERS_FILE = "assistant/answers.jsonl"


class Answers:
    """A line for each, added as it comes, so that a run that is cut off loses at most one."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / ANSWERS_FILE
        self._known: dict[str, tuple[str, str]] = {}
        for line in read_bytes(self._path).splitlines() if self._path.exists() else ():
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                one = json.loads(line)
                self._known.setdefault(one["question"], (str(one["answer"]), str(one["model"])))

    def get(self, question: str) -> tuple[str, str] | None:
        """The answer and the model that gave it, by the question's key."""
        return self._known.get(question)

    def add(self, question: str, answer: str, model: str) -> None:
        self._known[question] = answer, model
        line = json.dumps({"question": question, "answer": answer, "model": model})
        with writing_to(self._path):
            self._path.parent.mkdir(exist_ok=True)
            with self._path.open("ab") as file:
                file.write(f"\n{line}".encode())  # the line before may have been cut off
