"""A build's first half: from the settings to documents, terms and the stream of terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from thesaurus_builder import advice
from thesaurus_builder.cache.fingerprints import fingerprint_of
from thesaurus_builder.corpus.detection import language_name
from thesaurus_builder.corpus.found_files import FoundFiles
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.vocabulary import Vocabulary
from thesaurus_builder.language import language_for
from thesaurus_builder.models.encoder import Encoder, open_encoder, open_multilingual_encoder
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.columns import by_input
from thesaurus_builder.project.lists import is_drafted, users_lists
from thesaurus_builder.project.settings import DESCRIPTIVE_SETTINGS, Settings
from thesaurus_builder.terms.derived import derived_lists
from thesaurus_builder.terms.lists import Lists, read_lists
from thesaurus_builder.terms.ranking import TooLittleTextError
from thesaurus_builder.terms.selection import Selection, select_terms
from thesaurus_builder.thesaurus.model import primary_language
from thesaurus_builder.wording import cut_short, quoted
from thesaurus_builder.workers import Workers
from thesaurus_builder.workflows.corpora import (
    LazyCorpus,
    ReadingInputs,
    Resources,
    corpus_files,
    start_workers_for,
)
from thesaurus_builder.workflows.extend.base import LazyBase
from thesaurus_builder.workflows.preloading import preload

if TYPE_CHECKING:
    from thesaurus_builder.relations.features.base import CorpusIndex


def settings_for_stages(settings: Settings) -> Settings:
    """Without those that no stage reads, or that reach it as a value: the corpus, say.

    Any other setting is among a stage's inputs, so a new one can make a build slower, never stale.
    """
    as_values = "corpus", "extend", "model", "top_concepts"
    return settings.without(*DESCRIPTIVE_SETTINGS, "base_iri", "reference", *as_values)


@dataclass(frozen=True)
class _CountingInputs:
    corpus: LazyCorpus
    settings: Settings
    encoder: Encoder | None
    lists: Lists = Lists()  # noqa: RUF009 (it is frozen)
    base: LazyBase | None = None
    drafting: bool = True


class CountedCorpus:
    """One language's documents and terms."""

    def __init__(self, inputs: _CountingInputs, resources: Resources) -> None:
        self.corpus, self.encoder = inputs.corpus, inputs.encoder
        self.terms_are_listed = bool(inputs.lists.terms)
        self.fingerprint, self._stages = fingerprint_of(inputs), resources.stages
        count = partial(_count, resources.workers)
        self.selection, self.derived = self._stages.run(
            "terms", count, inputs, worth_keeping=lambda _: inputs.drafting
        )

    @cached_property
    def index(self) -> "CorpusIndex":
        from thesaurus_builder.relations.features.base import CorpusIndex  # loads much of scipy

        vocabulary, stream = self.selection.vocabulary, self.selection.stream
        concordance = Concordance(vocabulary, stream, self.corpus.reading.documents)
        return CorpusIndex(concordance, self.corpus.shards, self._stages.silent(), self.fingerprint)


def count_terms(
    folder: Path, settings: Settings, base: LazyBase, resources: Resources, *, draft: bool
) -> tuple[CountedCorpus, list[CountedCorpus]]:
    """The main language and, for a `draft`, each other one in which terms are found.

    Without a draft to follow, given terms need no model and no tagging.
    """
    progress, list_files = resources.transcript, users_lists(folder, settings)
    lists = read_lists(list_files, by_input(settings.columns), progress)
    for name, path in list_files.items():
        progress.note(f"Using your list of {name.replace('_', ' ')}: {path}")
    if lists.terms and (settings.max_terms or settings.plural):
        progress.note("The list fixes the terms, so their number and plurals stay as listed.")

    files = corpus_files(folder, settings, progress)
    start_workers_for(files, resources)
    thorough = draft or _is_amended(lists, settings) or not lists.terms
    # Before the documents are read, so that a failed download wastes no time.
    encoder = _encoder(settings, resources.cache, progress) if thorough else None

    # An edit to the drafted list must not change what is counted.
    given = settings.terms or ("terms" in list_files and not is_drafted(list_files["terms"]))
    reading = _reading_inputs(
        files,
        settings,
        settings.language,
        deduplicate=not given,
        if_wrong_language="warn" if lists.terms else "stop",
    )
    meanwhile = partial(preload, language=settings.language, encoder=encoder, draft=draft)
    corpus = LazyCorpus(reading, resources, tagged=thorough, meanwhile=meanwhile)
    if corpus.is_empty and settings.other_languages:
        raise ThesaurusBuilderError(
            f"No document is in the main language, “{settings.language}”, which is the one that "
            "is named first. " + advice.CHECK_LANGUAGE
        )
    inputs = _CountingInputs(corpus, _for_counting(settings), encoder, lists, base, draft)
    main = CountedCorpus(inputs, resources)
    languages = settings.other_languages if draft else ()
    others = (_count_other(language, files, settings, resources) for language in languages)
    return main, list(filter(None, others))


def _count_other(
    language: str, files: FoundFiles, settings: Settings, resources: Resources
) -> CountedCorpus | None:
    """The user's lists are for the main language alone."""
    progress, name = resources.transcript, language_name(primary_language(language))
    own = resources._replace(cache=resources.cache / "languages" / language)
    reading = _reading_inputs(files, settings, language, deduplicate=True, if_wrong_language="warn")
    corpus, encoder = LazyCorpus(reading, own, tagged=True), None
    if corpus.is_empty:
        progress.note(f"No document is in {name}, so the documents suggest no translations.")
        return None
    if not language_for(language).phrase_pattern:
        progress.note(f"Terms cannot be found in {name}, so its documents are not used.")
        return None
    if settings.use_model:  # It compares the languages, and so is needed even for English.
        model, weights = settings.model, settings.weights
        encoder = open_multilingual_encoder(model, resources.cache, progress, weights)
    try:
        return CountedCorpus(_CountingInputs(corpus, _for_counting(settings), encoder), own)
    except TooLittleTextError:
        progress.note(f"The documents in {name} are too few or too short to yield terms.")
        return None


def _for_counting(settings: Settings) -> Settings:
    return settings_for_stages(settings).without("scheme", "linkage", "min_support")


def _reading_inputs(
    files: FoundFiles,
    settings: Settings,
    language: str,
    *,
    deduplicate: bool,
    if_wrong_language: Literal["stop", "warn"],
) -> ReadingInputs:
    """`deduplicate` holds unless the settings say."""
    return ReadingInputs(
        files,
        language,
        settings.languages,
        settings.layout_of("corpus"),
        settings.strict,
        deduplicate if settings.deduplicate is None else settings.deduplicate,
        if_wrong_language,
    )


def _count(workers: Workers, inputs: _CountingInputs) -> tuple[Selection, Lists]:
    """The terms, and the lists as they were used."""
    corpus, settings, lists = inputs.corpus, inputs.settings, inputs.lists
    base_vocabulary = inputs.base.vocabulary if inputs.base else None
    selection = select_terms(
        corpus.shards,
        corpus.language,
        lists,
        max_terms=settings.max_terms,
        plural=settings.plural,
        encoder=inputs.encoder,
        weights=settings.weights,
        base_vocabulary=base_vocabulary,
        keywords=[one for summary in corpus.reading.summaries for one in summary.keywords],
        amended=_is_amended(lists, settings),
        drafting=inputs.drafting,
        workers=workers,
    )
    if lists.terms and (warning := _absence_warning(selection.vocabulary, lists.terms)):
        workers.progress.note(warning)
    if corpus.language != settings.language:
        return selection, Lists()
    derived = derived_lists(selection.vocabulary, corpus.shards, lists, workers)
    if not base_vocabulary:
        return selection, derived
    if pairs := [f"“{one}” as “{many}”" for one, many in base_vocabulary.inflected.items()]:
        workers.progress.note(
            f"The thesaurus has listed terms in the plural: {cut_short(pairs, 10)}. "
            "If one means something else, list both forms."
        )
    return selection, base_vocabulary.left_out_of(derived)


def _is_amended(lists: Lists, settings: Settings) -> bool:
    """Whether the listed terms or phrases are an earlier draft's, edited."""
    return not settings.terms and bool(lists.terms or (lists.phrases and not settings.phrases))


def _absence_warning(vocabulary: Vocabulary, listed: Sequence[str]) -> str | None:
    """A file that is no list of terms shows itself here."""
    unused = {term.label for term in vocabulary.terms if not term.frequency}
    if not (absent := [label for label in listed if label in unused]):
        return None
    examples = ", ".join(quoted(absent[:3]))
    warning = f"Not in the documents: {len(absent):,} of the {len(listed):,} terms, as {examples}."
    if 2 * len(absent) > len(listed):
        return warning + " A list has one term on each line; " + advice.USE_EXTEND + "."
    return warning


def _encoder(settings: Settings, cache: Path, progress: Progress) -> Encoder | None:
    if settings.use_model:
        language, weights = settings.language, settings.weights
        return open_encoder(settings.model, cache, progress, language=language, weights=weights)
    progress.note(
        "Drafting without term vectors: links between terms that share no word will be fewer, "
        "and terms and top concepts less well chosen."
    )
    return None
