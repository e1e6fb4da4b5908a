"""Requests to an OpenAI-compatible server, and what its failures mean to a user."""

import json
import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import httpx2
import openai

from thesaurus_builder import advice
from thesaurus_builder.assistant.connection import KEY_VARIABLE, is_this_computer
from thesaurus_builder.assistant.questions import Question
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.thesaurus.checks.labels import tidy_text
from thesaurus_builder.wording import cut_short, quoted

PATIENCE = 120.0  # seconds for one answer, with its retries
MAX_REPLY_BYTES = 4 * 1024**2
_HEADERS = ("host", "accept", "content-type", "content-length")
_TOKENS_TO_THINK = 4000


class AssistantError(ThesaurusBuilderError):
    """The server failed. The message completes "The assistant at this address …"."""


class QuestionError(AssistantError):
    """It failed on this question, and may yet answer the next."""


class Reply(NamedTuple):
    """Of a `text` that was cut off, only the whole sentences are kept."""

    text: str
    model: str


def model_name(identifier: str) -> str:
    r"""As others may see it. Some servers call a model by the path of its file.

    >>> [model_name(x) for x in ("/home/a/smol.gguf", r"C:\m\smol.gguf", "org/smol:1.7b")]
    ['smol', 'smol', 'org/smol:1.7b']
    """
    name = tidy_text(identifier.encode(errors="replace").decode())
    if re.search(r"^[/~.]|\\|^\w:/|\.gguf$", name):
        name = re.split(r"[/\\]", name.rstrip("/\\"))[-1].removesuffix(".gguf")
    return name.removesuffix(":latest")[:100]


class ChatClient:
    """`while_waiting` is called several times a second, and may raise to cancel."""

    def __init__(self, address: str, while_waiting: Callable[[], None] = lambda: None) -> None:
        self._key, self._while_waiting = os.environ.get(KEY_VARIABLE, "").strip(), while_waiting
        if not re.fullmatch(r"[!-~]*", self._key):
            raise AssistantError(f"was not asked: {KEY_VARIABLE} has characters that no key has.")
        http = httpx2.Client(
            trust_env=not is_this_computer(address),  # and so no proxy for this computer
            follow_redirects=False,
            event_hooks={"request": [self._set_headers], "response": [_limit_size]},
        )
        self._client = openai.OpenAI(
            base_url=address,
            api_key="unused",
            http_client=http,
            timeout=httpx2.Timeout(PATIENCE + 1, connect=5),
            max_retries=2,
        )

    def close(self) -> None:
        self._client.close()

    def only_model(self) -> str:
        """Never one of several, since a local server may pass some on to a service."""
        listed = self._json(partial(self._client.get, "models", cast_to=httpx2.Response))
        try:
            names = sorted(str(model["id"]) for model in listed["data"] or ())
        except (LookupError, TypeError) as error:
            raise _nonsense() from error
        names = [name for name in names if "embed" not in name.lower()]
        if not names:
            raise AssistantError("has no language model. Load one there.")
        if len(names) > 1 or names[0].endswith("cloud"):
            offered = cut_short(quoted(self._harmless(name) for name in names), 12)
            raise AssistantError(f"offers {offered}. " + advice.NAME_ASSISTANT_MODEL)
        return names[0]

    def reply(self, question: Question, model: str) -> Reply:
        text, answered_by, is_whole = self._complete(question, model, question.most_tokens)
        if not is_whole and not text:  # it thinks before it answers
            text, answered_by, is_whole = self._complete(question, model, _TOKENS_TO_THINK)
        if not is_whole:
            text = text[: text.rfind(". ") + 1]
        return Reply(text, model_name(answered_by) or model_name(model))

    def _complete(self, question: Question, model: str, tokens: int) -> tuple[str, str, bool]:
        asked: dict[str, object] = {"model": model, "messages": question.messages()}
        asked |= {"max_tokens": tokens, "temperature": 0}
        post = partial(self._client.post, "chat/completions", body=asked, cast_to=httpx2.Response)
        found = self._json(post)
        try:
            choice = found["choices"][0]
            text = re.sub(r"(?s)<think>.*?(</think>|$)", "", choice["message"]["content"] or "")
            answered_by, is_whole = (
                found.get("model") or "",
                choice.get("finish_reason") != "length",
            )
        except (LookupError, TypeError) as error:
            raise _nonsense() from error
        return text.strip(), str(answered_by), is_whole

    def _json(self, request: Callable[[], Any]) -> Any:
        try:
            return json.loads(self._waited_for(request).content)
        except openai.APIStatusError as error:
            raise self._refusal(error) from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            raise AssistantError("cannot be reached. Check that it is running there.") from error
        except (ValueError, RecursionError, openai.OpenAIError) as error:
            raise _nonsense() from error

    def _waited_for(self, request: Callable[[], Any]) -> Any:
        """In a thread, so that a server that sends nothing, or a trickle, can be left behind."""
        outcome, deadline = Future[Any](), time.monotonic() + PATIENCE

        def work() -> None:
            try:
                outcome.set_result(request())
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        while not wait([outcome], 0.1).done:
            self._while_waiting()
            if time.monotonic() > deadline:
                raise AssistantError(
                    f"took over {PATIENCE:g} seconds to answer. Try a smaller model."
                )
        return outcome.result()

    def _set_headers(self, request: httpx2.Request) -> None:
        """The library would add a report of this computer, and what is set up for OpenAI."""
        for name in set(request.headers) - set(_HEADERS):
            del request.headers[name]
        request.headers["user-agent"] = "thesaurus-builder"
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def _refusal(self, error: openai.APIStatusError) -> AssistantError:
        status, said = error.status_code, ""
        with suppress(LookupError, TypeError):
            body: Any = error.body
            said = f": {self._harmless(body['message'][:1000])[:200].rstrip('.')}"
        if status < 400:
            return AssistantError("redirects to another address, which is not followed.")
        if status in (401, 403):
            wanted = f"Put the right key in the environment variable {KEY_VARIABLE}."
            return AssistantError(f"refuses access ({status}). {wanted}")
        if status == 429:
            return AssistantError("is limiting how much it is asked (429). Try again later.")
        if status == 404:
            return AssistantError(f"has no such path or model (404{said}). Check both.")
        return QuestionError(f"failed ({status}{said}).")

    def _harmless(self, text: str) -> str:
        """What the server said, with no key and nothing that a terminal would act on."""
        text = tidy_text(str(text).encode(errors="replace").decode())
        return text.replace(self._key, "…") if self._key else text


def _nonsense() -> QuestionError:
    return QuestionError("does not answer as an OpenAI-compatible server does. Check the address.")


class _LimitedStream(httpx2.SyncByteStream):
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for block in self._stream:
            if (size := size + len(block)) > MAX_REPLY_BYTES:
                raise _nonsense()
            yield block

    def close(self) -> None:
        self._stream.close()


def _limit_size(response: httpx2.Response) -> None:
    response.headers.pop("content-encoding", None)  # none was asked for, and it has no limit
    response.stream = _LimitedStream(response.stream)
