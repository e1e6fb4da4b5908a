"""Term vectors from all-MiniLM-L6-v2, computed on this machine and cached per term."""

import io
import os
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.files import write_bytes
from thesaurus_builder.models.download import REVISION, model_files
from thesaurus_builder.progress import SILENT, Progress

DIMENSIONS = 384
_BATCH, _MOST_PIECES = 64, 48


class Encoder:
    def __init__(
        self, model: Path, tokenizer: Path, cache: Path | None, progress: Progress
    ) -> None:
        self._model, self._tokenizer, self._progress = model, tokenizer, progress
        self._cache = cache and cache / f"vectors-{REVISION[:12]}.npz"
        self._known: dict[str, Floats] = {}
        with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):  # only a cache
            if self._cache:
                with np.load(self._cache) as stored:
                    texts = stored["texts"].tobytes().decode().split("\n")
                    self._known = dict(zip(texts, stored["vectors"], strict=True))

    def vectors(self, texts: Sequence[str], *, keep: bool = True) -> Floats:
        """A unit vector of `DIMENSIONS` numbers per text, whatever its case.

        To `keep` new ones rewrites the cache, which takes longer than to encode a few.
        """
        texts = [text.lower() for text in texts]
        if new := sorted(set(texts) - self._known.keys()):
            self._known.update(self._encoded(new, "Computing term vectors"))
            if keep:
                self._save()
        return np.array([self._known[text] for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def passage_vectors(self, texts: Sequence[str]) -> Floats:
        """As `vectors`, for users' own sentences: they are neither remembered nor cached."""
        texts = [text.lower() for text in texts]
        found = dict(self._encoded(sorted(set(texts)), "Computing passage vectors"))
        return np.array([found[text] for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def warm_up(self) -> None:
        self._runtime  # noqa: B018

    def _encoded(self, texts: list[str], step: str) -> Iterator[tuple[str, Floats]]:
        session, tokenizer = self._runtime
        pieces = {text: tokenizer.encode(text, padding=None).ids[:_MOST_PIECES] for text in texts}
        done = 0
        # Equal lengths need no padding, so a vector does not depend on the rest of its batch.
        for _, group in groupby(
            sorted(texts, key=lambda t: len(pieces[t])), lambda t: len(pieces[t])
        ):
            alike = list(group)
            for batch in (alike[n : n + _BATCH] for n in range(0, len(alike), _BATCH)):
                self._progress.step(step, done, len(texts))
                ids = np.array([pieces[text] for text in batch], np.int64)
                inputs = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                means = session.run(None, {"input_ids": ids, **inputs})[0].mean(axis=1)
                units = means / np.linalg.norm(means, axis=1, keepdims=True)
                yield from zip(batch, units.astype(np.float16), strict=True)
                done += len(batch)

    @cached_property
    def _runtime(self) -> tuple[Any, Any]:
        # Without this, the import starts Microsoft's telemetry and writes a device id.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()  # Windows's own tracing ignores the variable
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return (
            onnxruntime.InferenceSession(self._model, options, ["CPUExecutionProvider"]),
            Tokenizer.from_file(str(self._tokenizer)).compile(),
        )

    def _save(self) -> None:
        if self._cache:
            texts = np.frombuffer("\n".join(self._known).encode(), np.uint8)
            np.savez(data := io.BytesIO(), texts=texts, vectors=list(self._known.values()))
            write_bytes(self._cache, data.getvalue())


def open_encoder(
    folder: Path | None = None, cache: Path | None = None, progress: Progress = SILENT
) -> Encoder:
    """The model in `folder`, or else the downloaded one."""
    model, tokenizer = model_files(folder, progress)
    return Encoder(model, tokenizer, cache, progress)


def has_encoder(language: str) -> bool:
    """The model knows English only; in other languages it does worse than nothing does."""
    return language.partition("-")[0].lower() == "en"
