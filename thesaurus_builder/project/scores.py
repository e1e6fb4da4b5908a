"""A project's term scores: from `cache/`, or else made again from what is stored."""

from contextlib import suppress
from pathlib import Path

from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.errors import FileError
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.models.download import is_downloaded, model_for
from thesaurus_builder.models.encoder import Encoder, open_encoder
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.linker import Linker
from thesaurus_builder.relations.term_scores import TermScores
from thesaurus_builder.store.cache import TERM_SCORES, load_arrays, save_arrays
from thesaurus_builder.threads import one_blas_thread


def load_term_scores(folder: Path, build: str) -> TermScores | None:
    arrays = load_arrays(folder, TERM_SCORES, build)
    with suppress(KeyError, ValueError):
        return TermScores.from_arrays(arrays) if arrays else None
    return None


def available_encoder(folder: Path, settings: Settings, language: str) -> Encoder | None:
    """None if the model is not on this computer, since nothing is downloaded for a review."""
    if settings.model or is_downloaded(model_for(language)):
        with suppress(FileError):
            cache = folder / "cache"
            return open_encoder(settings.model, cache, language=language, weights=settings.weights)
    return None


@one_blas_thread()
def score_terms_again(
    folder: Path, build: str, settings: Settings, concordance: Concordance, *, use_model: bool
) -> TermScores:
    """As the build did. It downloads nothing.

    If the model or the weights are gone, the review goes on without them, and nothing is kept.
    """
    language = concordance.vocabulary.language
    corpus = CorpusIndex(concordance, Spool(make_shards(concordance.documents, language)))
    vectors = None
    if use_model and (encoder := available_encoder(folder, settings, language)):
        with suppress(FileError):
            vectors = encoder.vectors(list(map(in_running_text, corpus.labels)))
    try:
        scores = Linker(corpus, vectors, settings.weights).term_scores()
    except FileError:
        return Linker(corpus, vectors, None).term_scores()
    if use_model == (vectors is not None):
        save_arrays(folder, TERM_SCORES, build, scores.arrays())
    return scores
