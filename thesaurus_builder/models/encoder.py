"""Term vectors from a MiniLM encoder, computed on this machine and cached per term."""

import io
import threading
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.cache.fingerprints import fingerprint_of
from thesaurus_builder.files import write_bytes
from thesaurus_builder.models import bert
from thesaurus_builder.models.batches import Batch, Prefetcher, in_batches, run_batches
from thesaurus_builder.models.download import ENGLISH, MULTILINGUAL, model_files, model_for
from thesaurus_builder.models.fitted import read_arrays
from thesaurus_builder.progress import SILENT, Progress

DIMENSIONS = 384
_MOST_PIECES = 48
_LONGEST_ACRONYM = 5


class Encoder:
    """The English one."""

    hub_model = ENGLISH

    def __init__(
        self, model: Path, tokenizer: Path, cache: Path | None, progress: Progress
    ) -> None:
        self._model, self._tokenizer_file, self._progress = model, tokenizer, progress
        self._prefetcher, self._loading = Prefetcher(), threading.Lock()
        self._cache = cache and cache / f"vectors-{self.hub_model.revision[:12]}.npz"
        self._known: dict[str, Floats] = {}
        with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):  # only a cache
            if self._cache:
                with np.load(self._cache) as stored:
                    texts = stored["texts"].tobytes().decode().split("\n")
                    self._known = dict(zip(texts, stored["vectors"], strict=True))

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.hub_model)

    def vectors(self, texts: Sequence[str], *, keep: bool = True) -> Floats:
        """A unit vector of `DIMENSIONS` numbers per text.

        To `keep` new ones rewrites the cache, which takes longer than to encode a few.
        """
        return self._placed(self.own_vectors(texts, keep=keep))

    def own_vectors(self, texts: Sequence[str], *, keep: bool = True) -> Floats:
        """As the model itself gives them."""
        texts = list(map(self._as_read, texts))
        if new := sorted(set(texts) - self._known.keys()):
            self._known.update(self._encoded(new, "Computing term vectors"))
            if keep:
                self._save()
        return np.array([self._known[text] for text in texts], np.float32).reshape(-1, DIMENSIONS)

    def passage_vectors(self, texts: Sequence[str]) -> Floats:
        """As `vectors`, for users' own sentences: they are neither remembered nor cached."""
        texts = list(map(self._as_read, texts))
        found = dict(self._encoded(sorted(set(texts)), "Computing passage vectors"))
        vectors = np.array([found[text] for text in texts], np.float32).reshape(-1, DIMENSIONS)
        return self._placed(vectors)

    def prefetch(self, texts: Iterable[str]) -> None:
        """Begin on those whose `vectors` will probably be wanted, while the caller goes on.

        Not in a rebuild, which may well do without the network.
        """
        if not self._known:
            self._prefetcher.submit(self._units, self._batches(map(self._as_read, texts)))

    def _as_read(self, text: str) -> str:
        return " ".join(text.lower().split())

    def _placed(self, vectors: Floats) -> Floats:
        return vectors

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
    def _network(self) -> bert.BertNetwork:
        return bert.from_onnx(self._model)

    def _save(self) -> None:
        if self._cache:
            texts = np.frombuffer("\n".join(self._known).encode(), np.uint8)
            np.savez(data := io.BytesIO(), texts=texts, vectors=list(self._known.values()))
            write_bytes(self._cache, data.getvalue())


class MultilingualEncoder(Encoder):
    """Its `vectors` stand where the English encoder would put their translations.

    So whatever was fitted on English vectors serves every language.
    """

    hub_model = MULTILINGUAL

    def __init__(
        self,
        model: Path,
        tokenizer: Path,
        cache: Path | None,
        progress: Progress,
        weights: Path | None = None,
    ) -> None:
        super().__init__(model, tokenizer, cache, progress)
        self._weights = weights

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.hub_model, self._weights)

    def _placed(self, vectors: Floats) -> Floats:
        return projected(vectors, *self._projection)

    @cached_property
    def _projection(self) -> list[Floats]:
        arrays = read_arrays(self._weights, "projection", ("matrix", "bias"))
        return [array.astype(np.float32) for array in arrays]

    def _as_read(self, text: str) -> str:
        """The model knows German nouns by their capitals, but hardly any word in capitals only."""
        text = " ".join(text.split())
        return text.lower() if text.isupper() and len(text) > _LONGEST_ACRONYM else text

    @cached_property
    def _network(self) -> bert.BertNetwork:
        return bert.from_safetensors(self._model)


def projected(vectors: Floats, matrix: Floats, bias: Floats) -> Floats:
    moved: Floats = vectors @ matrix + bias
    moved /= np.linalg.norm(moved, axis=1, keepdims=True)
    return moved


def open_encoder(
    folder: Path | None = None,
    cache: Path | None = None,
    progress: Progress = SILENT,
    *,
    language: str = "en",
    weights: Path | None = None,
) -> Encoder:
    """That language's model, from `folder` or else downloaded."""
    if model_for(language) == MULTILINGUAL:
        return open_multilingual_encoder(folder, cache, progress, weights)
    model, tokenizer = model_files(folder, progress)
    return Encoder(model, tokenizer, cache, progress)


def open_multilingual_encoder(
    folder: Path | None = None,
    cache: Path | None = None,
    progress: Progress = SILENT,
    weights: Path | None = None,
) -> MultilingualEncoder:
    model, tokenizer = model_files(folder, progress, MULTILINGUAL)
    return MultilingualEncoder(model, tokenizer, cache, progress, weights)
