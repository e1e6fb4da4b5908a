"""What will be needed later, begun while workers make the shards. It changes no result."""

from collections.abc import Sequence
from importlib import import_module

from thesaurus_builder.affinity.clusters import load_kernels
from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.corpus.word_frequencies import word_frequencies
from thesaurus_builder.language import language_for, wordnet
from thesaurus_builder.models.encoder import Encoder


def preload(
    documents: Sequence[Document], language: str, encoder: Encoder | None, *, draft: bool
) -> None:
    word_frequencies(code := language_for(language).code)
    if code == "en":
        wordnet.words()
    load_kernels()
    import_module("scipy.sparse")
    if not draft:
        return
    # These load much of scipy.
    from thesaurus_builder.relations.outline.general import general_subjects
    from thesaurus_builder.relations.outline.passages import document_titles

    import_module("thesaurus_builder.relations.propose")
    if encoder:  # no sooner, since the tagging has the second core
        encoder.prefetch([*filter(None, document_titles(documents)), *general_subjects(code)])
    if code == "en":
        wordnet.links()
