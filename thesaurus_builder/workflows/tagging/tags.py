"""From documents and any thesaurus to each document's tags."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.corpus.detection import foreign_text, is_script, language_name
from thesaurus_builder.corpus.reading import NoTextError, Reading, read_corpus
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import Summary
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.models.encoder import open_encoder
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.columns import by_input
from thesaurus_builder.project.project import Project
from thesaurus_builder.store.outputs import check_output
from thesaurus_builder.tables import StatedLayout
from thesaurus_builder.tagging.labels import ConceptTable
from thesaurus_builder.tagging.meaning import TextVectors
from thesaurus_builder.tagging.results import TaggedDocument, tagged_documents
from thesaurus_builder.tagging.tagger import TOP, Tagger
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.wording import counted, cut_short, quoted
from thesaurus_builder.workers import Workers
from thesaurus_builder.workflows.build import Corpus, workers_for
from thesaurus_builder.workflows.corpora import own_files
from thesaurus_builder.workflows.vocabularies import (
    ThesaurusSource,
    file_of,
    open_thesaurus,
    project_of,
)

_SAMPLED_DOCUMENTS, _SAMPLED_CHARACTERS = 300, 400


def tag(
    documents: Corpus,
    thesaurus: ThesaurusSource,
    *,
    top: int = TOP,
    language: str | None = None,
    only_accepted: bool = False,
    columns: str | None = None,
    document_columns: str | None = None,
    use_model: bool | None = None,
    model: Path | str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> Sequence[TaggedDocument]:
    """Each document that has text, with up to `top` tags. The results wait on disk.

    `language` is the documents'; by default it is the thesaurus's main one, or another of its
    languages that they are recognised to be in. `columns` and `document_columns` state how to read
    tables. `use_model` and `model` are by default as in the thesaurus's project, if it has one.
    """
    if top < 1:
        raise ThesaurusBuilderError("The number of tags must be 1 or more.")
    paths = [Path(documents)] if isinstance(documents, Path | str) else list(map(Path, documents))
    if not paths:
        raise ThesaurusBuilderError("Name the folder or files that hold the documents.")
    stated = by_input([columns or ""])
    if "corpus" in stated:  # "documents: B=text", as `build` takes it
        columns, document_columns = None, document_columns or stated["corpus"]
    progress.step("Reading the thesaurus")
    if project := project_of(thesaurus):
        vocabulary = project.thesaurus(only_accepted=only_accepted)
    elif only_accepted:
        raise ThesaurusBuilderError("Only a project can leave out what has not been accepted.")
    else:
        vocabulary = open_thesaurus(
            thesaurus, language=language, columns=columns, progress=progress
        )
    table = concept_table(vocabulary, language or vocabulary.metadata.language)
    ignore = [*filter(None, [file_of(thesaurus)]), *(own_files(project.folder) if project else ())]
    layout = StatedLayout.parse(by_input([document_columns or ""]).get("corpus", document_columns))

    def read(language: str, team: Workers) -> Reading:
        return read_corpus(paths, language, ignore=ignore, layout=layout, workers=team)

    with workers_for(workers, scheduler, progress) as team:
        try:
            reading = read(table.language, team)
        except NoTextError as error:
            progress.note(str(error))
            return []
        if not language and (other := _other_language(reading, table.language)):
            table = concept_table(vocabulary, other, recognised=True)
            progress.note(
                f"The documents seem to be in {language_name(other)}, so those labels are used."
            )
            reading = read(other, team)
        if foreign := [one.id for one in reading.summaries if _foreign_language(one)]:
            progress.note(
                f"In another language, so their tags may be poor: {cut_short(foreign, 5)}."
            )
        vectors = text_vectors(table.language, project, progress, use_model, model)
        tagger = Tagger(table, reading.documents, vectors, team)
    results, untagged = Spool[TaggedDocument](), 0
    for numbers, scores in tagger.scores():
        for document in tagged_documents(table, reading.documents, numbers, scores.best(top)):
            results.append(document)
            untagged += not document.tags
    progress.note(f"Tagged {len(results) - untagged:,} of {counted(len(results), 'document')}.")
    return results


def check_tag_output(output: Path, thesaurus: ThesaurusSource, documents: Sequence[Path]) -> None:
    """Refuse, before any work, a file that must not be written."""
    check_output(output, file_of(thesaurus), *documents)
    if output.exists() and any(output.resolve().is_relative_to(d.resolve()) for d in documents):
        raise FileError(
            output, "is among the documents. Write somewhere else, so that nothing is lost."
        )


def concept_table(thesaurus: Thesaurus, language: str, *, recognised: bool = False) -> ConceptTable:
    """Refuses a thesaurus that could tag nothing. A `recognised` language was not stated."""
    if not (concepts := thesaurus.concepts_in_use()):
        raise ThesaurusBuilderError("The thesaurus has no concepts to tag with.")
    # Untagged labels are in the main language, unless the user says otherwise.
    main = thesaurus.metadata.language if recognised else language
    tags = Counter(primary_language(x.language or main) for one in concepts for x in one.labels)
    if primary_language(language) not in tags:
        others = cut_short(quoted(tag for tag, _ in tags.most_common()), 10)
        wanted = (
            f"{language_name(language)}, which the documents seem to be in"
            if recognised
            else f"“{language}”"
        )
        raise ThesaurusBuilderError(
            f"The thesaurus has no labels in {wanted}. "
            + (f"Its labels are in {others}. " + advice.DOCUMENTS_LANGUAGE if tags else "")
        )
    return ConceptTable(thesaurus, language)


def _foreign_language(summary: Summary) -> str:
    """Empty unless the whole document is in another language."""
    foreign = summary.foreign
    return foreign.language if foreign and foreign.paragraphs is None else ""


def _other_language(reading: Reading, language: str) -> str | None:
    """That of most of the text. Titles are too short to tell, and so are taken together."""
    sizes: Counter[str] = Counter()
    for summary in reading.summaries:
        sizes[_foreign_language(summary)] += summary.characters
    commonest = sizes.most_common(1)[0][0]
    if not commonest and sizes.total() < _SAMPLED_CHARACTERS * len(reading.summaries):
        sample = reading.documents[:: len(reading.documents) // _SAMPLED_DOCUMENTS + 1]
        text = " ".join(p.text[:_SAMPLED_CHARACTERS] for one in sample for p in one.paragraphs[:3])
        commonest = found.language if (found := foreign_text([text], language)) else ""
    if is_script(commonest):
        raise ThesaurusBuilderError(
            f"The documents seem to be in {language_name(commonest)}, and the thesaurus's main "
            f"labels are in the language “{language}”. " + advice.DOCUMENTS_LANGUAGE
        )
    return commonest or None


def text_vectors(
    language: str,
    project: Project | None,
    progress: Progress,
    use_model: bool | None = None,
    model: Path | str | None = None,
) -> TextVectors | None:
    if use_model is None:
        use_model = bool(model) or not project or project.settings.use_model
    if not use_model:
        return None
    folder = Path(model) if model else project.settings.model if project else None
    cache = project.folder / "cache" if project else _cache()
    return TextVectors(open_encoder(folder, cache, progress, language=language))


def _cache() -> Path | None:
    """For the vectors of a file's labels: beside the downloaded model."""
    from huggingface_hub import cached_assets_path

    with suppress(OSError, ValueError):
        return cached_assets_path("thesaurus-builder")
    return None
