"""A project's thesaurus against the documents of its last build."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.language import language_for
from thesaurus_builder.language.tagging import tagged
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.tagging.coverage import Coverage, measure_coverage
from thesaurus_builder.tagging.meaning import TextVectors
from thesaurus_builder.tagging.subject_index import SubjectIndex
from thesaurus_builder.tagging.tagger import Tagger
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.terms.selection import select_terms
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.workers import Workers
from thesaurus_builder.workflows.build import workers_for
from thesaurus_builder.workflows.tagging.tags import concept_table, text_vectors


def coverage(
    project: Project | Path | str,
    *,
    only_accepted: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> Coverage:
    """Tag the project's documents with its thesaurus, and say what is left over on either side."""
    project = project if isinstance(project, Project) else Project.open(project)
    thesaurus = project.thesaurus(only_accepted=only_accepted)
    vectors = text_vectors(project.vocabulary.language, project, progress)
    with workers_for(workers, scheduler, progress) as team:
        index = index_documents(project, thesaurus, vectors, team)
        phrases = phrases_of(project, team)
    return measure_coverage(index, not_rejected(phrases, project.state))


def index_documents(
    project: Project, thesaurus: Thesaurus, vectors: TextVectors | None, workers: Workers
) -> SubjectIndex:
    table = concept_table(thesaurus, project.vocabulary.language)
    return SubjectIndex(
        table, project.documents, Tagger(table, project.documents, vectors, workers)
    )


def phrases_of(project: Project, workers: Workers) -> Sequence[Term]:
    """The build's candidates. One that was given its terms has none, so they are found now."""
    if project.runners_up:
        return [*project.vocabulary.terms, *project.runners_up]
    language, found = project.vocabulary.language, list(project.vocabulary.terms)
    shards = make_shards(project.documents, language, workers.progress)
    with suppress(ThesaurusBuilderError):  # too little text, or a language with no noun phrases
        parts = Spool(tagged(shard, language_for(language)) for shard in shards)
        selection = select_terms(parts, language, Lists(), workers=workers)
        found += (*selection.vocabulary.terms, *selection.runners_up)
    return list({term.label.casefold(): term for term in found}.values())


def not_rejected(phrases: Iterable[Term], state: ReviewState) -> list[Term]:
    withdrawn = state.derivation.withdrawn
    return [term for term in phrases if state.names.drafted(term.label) not in withdrawn]
