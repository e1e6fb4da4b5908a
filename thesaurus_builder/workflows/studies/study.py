"""The study of all twenty schemes on a project's documents."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from thesaurus_builder.affinity.clusters import Cluster, parse_linkage
from thesaurus_builder.affinity.recommendation import Recommendation, recommend
from thesaurus_builder.affinity.schemes import DIRECTIONS, UNITS, Scheme
from thesaurus_builder.affinity.study import RARE, RatedCluster, SchemeResult, top_clusters
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.files import write_bytes
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.relations.cluster_types import CLUSTER_TYPES
from thesaurus_builder.reports.dendrogram import dendrogram
from thesaurus_builder.reports.pages import render_page
from thesaurus_builder.review.judging import MEANINGS, judged
from thesaurus_builder.store.staging import staging
from thesaurus_builder.tables import Cell, write_table
from thesaurus_builder.thesaurus.reference import Reference
from thesaurus_builder.workflows.vocabularies import ThesaurusSource, open_thesaurus

MAX_TOP = 1000
_MANY_RARE = 0.2


@dataclass(frozen=True)
class Study:
    """`reference` names the vocabulary that was matched, if there was one."""

    results: dict[Scheme, SchemeResult]
    recommendation: Recommendation
    top: int
    linkage: str
    min_support: int
    reference: str
    options: str
    """What to give `build` so that it clusters as recommended."""

    @property
    def caution(self) -> str:
        rare = self.results[self.recommendation.scheme].rare_share or 0
        if rare < _MANY_RARE:
            return ""
        return (
            f"{rare:.0%} of its top clusters rest on a term that occurs fewer than {RARE} times. "
            f"Such pairs may be chance; to leave them out, study again with --min-support {RARE}."
        )


def study(
    project: Project,
    *,
    reference: "ThesaurusSource | None" = None,
    top: int = 50,
    linkage: str | None = None,
    min_support: int | None = None,
    progress: Progress = SILENT,
) -> Study:
    """Compare the schemes' `top` clusters, and write `study.html` and `study.csv` in `exports/`.

    `reference`, `linkage` and `min_support` are by default the project's own.
    """
    if not 1 <= top <= MAX_TOP:
        raise ThesaurusBuilderError(f"A study takes from 1 to {MAX_TOP:,} top clusters.")
    vocabulary, settings = project.vocabulary, project.settings
    linkage = parse_linkage(linkage or settings.linkage)
    support = settings.min_support if min_support is None else min_support
    reference = settings.reference if reference is None else reference
    theirs, name = None, ""
    if reference is not None:
        read = open_thesaurus(
            reference,
            language=vocabulary.language,
            columns=settings.columns_for(reference),
            progress=progress,
        )
        theirs = Reference(read, vocabulary.language)
        is_file = isinstance(reference, Path | str) and not Path(reference).is_dir()
        name = Path(str(reference)).name if is_file else "the reference"
    subjects = project.subjects
    if theirs and not any(map(theirs.concept_for, subjects)):
        progress.note(f"None of the terms is in {name}. Is it in the same language?")
    clusters = top_clusters(project.stream, subjects, top, linkage, support, progress)
    if not any(clusters.values()):
        often = f" {support} times or more" if support > 1 else ""
        raise ThesaurusBuilderError(f"No two terms occur together{often}, so nothing clusters.")

    frequencies = {term.label: term.frequency for term in vocabulary.terms}
    verdict = _verdicts(project)

    def finding(cluster: Cluster) -> RatedCluster:
        rare = min(frequencies[term] for term in cluster.pair) < RARE
        if not theirs:
            return RatedCluster(cluster, rare, *verdict(cluster))
        related = theirs.relate(cluster.first_group, cluster.second_group)
        names = related.name if related else "", theirs.relation(*cluster.pair) or ""
        return RatedCluster(cluster, rare, *verdict(cluster), *names)

    results = {s: SchemeResult(s, tuple(map(finding, found))) for s, found in clusters.items()}
    best = recommend(results)
    options = f"--scheme {best.scheme}"
    if linkage != settings.linkage:
        options += f" --linkage {linkage}"
    if support != settings.min_support:
        options += f" --min-support {support}"
    done = Study(results, best, top, linkage, support, name, options)
    with staging(project.folder, project.exports, progress) as stage:
        rows = [dict(_cells(done, result)) for result in results.values()]
        write_table(stage / "study.csv", list(rows[0]), (list(row.values()) for row in rows))
        write_bytes(stage / "study.html", _page(done, project).encode())
    return done


def _verdicts(project: Project) -> Callable[[Cluster], tuple[str, float | None]]:
    """The type that stands for a cluster, and the mean of its reviewers' scores."""
    # A study of other documents has no draft, but the project in its folder may have one.
    stored = project if project.has_draft else Project.open(project.folder)
    state = stored.review_state() if stored.has_draft else None

    def verdict(cluster: Cluster) -> tuple[str, float | None]:
        if not state or not (found := judged(state, cluster)):
            return "", None
        given = found.by_reviewer.values() or [found.standing]
        scores = [judgement.score for judgement in given if judgement.score]
        return found.standing.type, fmean(scores) if scores else None

    return verdict


def _cells(study: Study, result: SchemeResult) -> Iterator[tuple[str, Cell]]:
    def figure(value: float | None) -> str:
        return "" if value is None else f"{value:.4f}"

    yield "scheme", str(result.scheme)
    yield "recommended", "yes" if result.scheme == study.recommendation.scheme else "no"
    yield "clusters", len(result.findings)
    yield "judged", result.judged
    yield "mean_score", figure(result.mean_score)
    for letter, word in CLUSTER_TYPES.items():
        yield f"type_{letter}_{word}", figure(result.type_share(letter))
    yield "reference_match", figure(result.reference_match if study.reference else None)
    yield "pair_match", figure(result.pair_match if study.reference else None)
    yield "rare_terms", figure(result.rare_share)
    yield "largest_cluster", result.largest_cluster
    yield "top_cluster", "".join(" + ".join(first.cluster.pair) for first in result.findings[:1])
    for scheme, other in study.results.items():
        yield f"overlap_{scheme}", figure(result.overlap(other))


def _page(study: Study, project: Project) -> str:
    return render_page(
        "study.html",
        study=study,
        title=project.settings.title,
        terms=project.vocabulary.subjects,
        documents=len(project.stream.document_starts) - 1,
        units=UNITS,
        directions=DIRECTIONS,
        types=CLUSTER_TYPES,
        meanings=MEANINGS,
        rare=RARE,
        dendrogram=dendrogram,
    )
