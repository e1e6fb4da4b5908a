"""Term vectors from all-MiniLM-L6-v2, computed on this machine and cached per term."""

import io
import os
import threading
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.files import write_bytes
from thesaurus_builder.models.batches import Batch, Prefetcher, in_batches, run_batches
from thesaurus_builder.models.download import REVISION, model_files
from thesaurus_builder.progress import SILENT, Progress

DIMENSIONS = 384
_MOST_PIECES = 48


class Encoder:
    def __init__(
        self, model: Path, tokenizer: Path, cache: Path | None, progress: Progress
    ) -> None:
        self._model, self._tokenizer_file, self._progress = model, tokenizer, progress
        self._prefetcher, self._loading = Prefetcher(), threading.Lock()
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

    def prefetch(self, texts: Iterable[str]) -> None:
        """Begin on those whose `vectors` will probably be wanted, while the caller goes on.

        Not in a rebuild, which may well do without the network.
        """
        if not self._known:
            self._prefetcher.submit(self._units, self._batches(text.lower() for text in texts))

    def warm_up(self) -> None:
        self._tokenizer, self._network  # noqa: B018

    def _encoded(self, texts: list[str], step: str) -> Iterator[tuple[str, Floats]]:
        self._progress.step(step, 0, len(texts))
        ready = self._prefetcher.take(texts)
        yield from ready.items()
        batches, done = self._batches(text for text in texts if text not in ready), len(ready)
        with closing(run_batches(self._units, batches)) as results:
            for batch, units in zip(batches, results, strict=True):
                yield from zip(batch.texts, units, strict=True)
                self._progress.step(step, done := done + len(units), len(texts))

    def _batches(self, texts: Iterable[str]) -> list[Batch]:
        encode = self._tokenizer.encode
        return in_batches({text: encode(text, padding=None).ids[:_MOST_PIECES] for text in texts})

    def _units(self, ids: Integers) -> Floats:
        """Any thread may call this."""
        with self._loading:
            network = self._network
        means = network(ids).mean(axis=1)
        units: Floats = (means / np.linalg.norm(means, axis=1, keepdims=True)).astype(np.float16)
        return units

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        return Tokenizer.from_file(str(self._tokenizer_file)).compile()

    @cached_property
    def _network(self) -> Callable[[Integers], Floats]:
        # Without this, the import starts Microsoft's telemetry and writes a device id.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # Windows's own tracing ignores the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # each batch has a thread
        session = onnxruntime.InferenceSession(self._model, options, ["CPUExecutionProvider"])

        def run(ids: Integers) -> Floats:
            inputs = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            states: Floats = session.run(None, {"input_ids": ids, **inputs})[0]
            return states

        return run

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
