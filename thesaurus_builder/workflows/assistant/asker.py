"""Answers from the project where it has them, and else from the server, until that fails."""

from collections.abc import Callable
from pathlib import Path

from thesaurus_builder.assistant.client import (
    AssistantError,
    ChatClient,
    QuestionError,
    Reply,
    model_name,
)
from thesaurus_builder.assistant.connection import Connection, read_connection, write_connection
from thesaurus_builder.assistant.questions import Question
from thesaurus_builder.store.answers import Answers

_FAILURES_IN_A_ROW = 3
_LONGEST_KEPT = 2000  # characters


class Asker:
    def __init__(
        self, folder: Path, connection: Connection, while_waiting: Callable[[], None]
    ) -> None:
        self._folder, self._connection, self._while_waiting = folder, connection, while_waiting
        self._answers = Answers(folder)
        self._client: ChatClient | None = None
        self._failures = 0
        self.failure: AssistantError | None = None
        """The latest."""
        self.unanswered = 0

    def ask(self, question: Question) -> Reply | None:
        try:
            reply = self._reply(question)
        except AssistantError as error:
            self.failure = error
            self._failures += 1 if isinstance(error, QuestionError) else _FAILURES_IN_A_ROW
            reply = None
        self.unanswered += reply is None
        return reply

    def close(self) -> None:
        if self._client:
            self._client.close()

    def _reply(self, question: Question) -> Reply | None:
        may_ask = self._failures < _FAILURES_IN_A_ROW
        if may_ask and not self._connection.model:
            self._settle_on(self._connected().only_model())
        model = self._connection.model
        key = question.key(model_name(model))
        if known := self._answers.get(key):
            return Reply(known[0], model_name(known[1]))
        if not may_ask:
            return None
        text, answered_by = self._connected().reply(question, model)
        self._failures = 0
        self._answers.add(key, text := text[:_LONGEST_KEPT], answered_by)
        return Reply(text, answered_by)

    def _connected(self) -> ChatClient:
        self._client = self._client or ChatClient(self._connection.address, self._while_waiting)
        return self._client

    def _settle_on(self, model: str) -> None:
        """So that its answers can be found while the server is away."""
        before, self._connection = self._connection, self._connection._replace(model=model)
        if read_connection(self._folder) == before:
            write_connection(self._folder, self._connection)
