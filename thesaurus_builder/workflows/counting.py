"""A build's first half: from the settings to documents, terms and the stream of terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from thesaurus_builder import advice
from thesaurus_builder.corpus.cache import Cache
from thesaurus_builder.corpus.detection import language_name
from thesaurus_builder.corpus.reading import Reading, read_corpus
from thesaurus_builder.corpus.sharding import Sharder
from thesaurus_builder.corpus.shards import Shard, make_shard
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.index.vocabulary import Vocabulary
from thesaurus_builder.language import language_for
from thesaurus_builder.language.tagging import TaggedShard, make_tagged_shard
from thesaurus_builder.models.encoder import Encoder, open_encoder, open_multilingual_encoder
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.columns import by_input
from thesaurus_builder.project.lists import is_drafted, users_lists
from thesaurus_builder.project.replacements import replaced_documents
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.settings_file import SETTINGS_FILE
from thesaurus_builder.store.backups import BACKUPS
from thesaurus_builder.store.database import STORE_FILE
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.terms.derived import derived_lists
from thesaurus_builder.terms.lists import Lists, read_lists
from thesaurus_builder.terms.selection import Selection, TooLittleTextError, select_terms
from thesaurus_builder.thesaurus.model import primary_language
from thesaurus_builder.wording import quoted
from thesaurus_builder.workers import Workers
from thesaurus_builder.workflows.preloading import preload

# The documents may be in the project's folder itself, beside these.
_OWN_FILES = (SETTINGS_FILE, STORE_FILE, BACKUPS, "cache", "exports", "inputs", "lists", "releases")


@dataclass(frozen=True)
class CountedCorpus:
    reading: Reading
    selection: Selection
    derived: Lists
    encoder: Encoder | None
    shards: Sequence[Shard]
    terms_are_listed: bool


def count_terms(
    folder: Path,
    settings: Settings,
    workers: Workers,
    *,
    draft: bool,
    base_vocabulary: BaseVocabulary | None = None,
) -> CountedCorpus:
    """Without a `draft` to follow, given terms need no model and no tagging."""
    progress, list_files = workers.progress, users_lists(folder, settings)
    lists = read_lists(list_files, by_input(settings.columns), progress)
    for name, path in list_files.items():
        progress.note(f"Using your list of {name.replace('_', ' ')}: {path}")

    amended = not settings.terms and bool(lists.terms or (lists.phrases and not settings.phrases))
    if lists.terms and (settings.max_terms or settings.plural):
        progress.note("The list fixes the terms, so their number and plurals stay as listed.")

    thorough = draft or amended or not lists.terms
    # Before the documents are read, so that a failed download wastes no time.
    encoder = _encoder(folder, settings, progress) if thorough else None

    # An edit to the drafted list must not change what is counted.
    given = settings.terms or ("terms" in list_files and not is_drafted(list_files["terms"]))
    for path in replaced_documents(folder, settings.corpus):
        progress.note(f"Not reading {path}: a file added to the project replaces it.")
    reading = _read(
        folder,
        settings,
        settings.language,
        workers,
        deduplicate=not given,
        if_wrong_language="warn" if lists.terms else "stop",
    )
    if not reading.documents and settings.other_languages:
        raise ThesaurusBuilderError(
            f"No document is in the main language, “{settings.language}”, which is the one that "
            "is named first. " + advice.CHECK_LANGUAGE
        )
    kind, make = (TaggedShard, make_tagged_shard) if thorough else (Shard, make_shard)
    cache = Cache(folder / "cache" / "shards", settings.language, thorough)
    meanwhile = partial(preload, reading.documents, settings.language, encoder) if draft else None
    shards = Sharder(kind, partial(make, language=settings.language), cache).shards(
        reading, workers, meanwhile
    )
    selection = select_terms(
        shards,
        settings.language,
        lists,
        max_terms=settings.max_terms,
        plural=settings.plural,
        encoder=encoder,
        weights=settings.weights,
        base_vocabulary=base_vocabulary,
        keywords=[keyword for summary in reading.summaries for keyword in summary.keywords],
        amended=amended,
        drafting=draft,
        workers=workers,
    )
    if lists.terms and (warning := _absence_warning(selection.vocabulary, lists.terms)):
        progress.note(warning)
    derived = derived_lists(selection.vocabulary, shards, lists, workers)
    if base_vocabulary:
        derived = base_vocabulary.left_out_of(derived)
    return CountedCorpus(reading, selection, derived, encoder, shards, bool(lists.terms))


def own_files(folder: Path) -> list[Path]:
    """What of a project is never read as a document."""
    return [folder, *(folder / name for name in _OWN_FILES)]


def count_other_languages(
    folder: Path, settings: Settings, workers: Workers
) -> Iterator[CountedCorpus]:
    """Those in which terms can be found. The user's lists are for the main language alone."""
    progress = workers.progress
    for language in settings.other_languages:
        name = language_name(primary_language(language))
        reading = _read(
            folder, settings, language, workers, deduplicate=True, if_wrong_language="warn"
        )
        if not reading.documents:
            progress.note(f"No document is in {name}, so the documents suggest no translations.")
            continue
        if not language_for(language).phrase_pattern:
            progress.note(f"Terms cannot be found in {name}, so its documents are not used.")
            continue
        own, encoder = folder / "cache" / "languages" / language, None
        if settings.use_model:  # It compares the languages, and so is needed even for English.
            encoder = open_multilingual_encoder(
                settings.model, folder / "cache", progress, settings.weights
            )
        make = partial(make_tagged_shard, language=language)
        cache = Cache(own / "shards", language, True)
        shards = Sharder(TaggedShard, make, cache).shards(reading, workers)
        try:
            selection = select_terms(
                shards,
                language,
                Lists(),
                max_terms=settings.max_terms,
                plural=settings.plural,
                encoder=encoder,
                weights=settings.weights,
                keywords=[one for summary in reading.summaries for one in summary.keywords],
                drafting=True,
                workers=workers,
            )
        except TooLittleTextError:
            progress.note(f"The documents in {name} are too few or too short to yield terms.")
            continue
        yield CountedCorpus(reading, selection, Lists(), encoder, shards, False)


def _read(
    folder: Path,
    settings: Settings,
    language: str,
    workers: Workers,
    *,
    deduplicate: bool,
    if_wrong_language: Literal["stop", "warn"],
) -> Reading:
    """`deduplicate` holds unless the settings say."""
    replaced, cache = replaced_documents(folder, settings.corpus), folder / "cache"
    other_inputs = [
        *replaced,
        *users_lists(folder, settings).values(),
        settings.reference,
        settings.extend,
        settings.top_concepts,
    ]
    if language != settings.language:
        cache = cache / "languages" / language
    return read_corpus(
        [path for path in settings.corpus if path not in replaced],
        language,
        ignore=[*own_files(folder), *filter(None, other_inputs)],
        languages=settings.languages,
        layout=settings.layout_of("corpus"),
        strict=settings.strict,
        deduplicate=deduplicate if settings.deduplicate is None else settings.deduplicate,
        if_wrong_language=if_wrong_language,
        cache=cache / "documents",
        workers=workers,
    )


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


def _encoder(folder: Path, settings: Settings, progress: Progress) -> Encoder | None:
    if settings.use_model:
        language, weights = settings.language, settings.weights
        cache = folder / "cache"
        return open_encoder(settings.model, cache, progress, language=language, weights=weights)
    progress.note(
        "Drafting without term vectors: links between terms that share no word will be fewer, "
        "and terms and top concepts less well chosen."
    )
    return None
