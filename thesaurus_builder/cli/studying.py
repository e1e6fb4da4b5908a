"""Commands for looking into affinities, clusters, phrases and trees."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from thesaurus_builder.cli.app import app
from thesaurus_builder.cli.options import ProjectOption, SchedulerOption, WorkersOption
from thesaurus_builder.cli.terminal import print_csv, terminal_progress
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.progress import Progress

if TYPE_CHECKING:
    from thesaurus_builder.cohesion.evaluation import TreeScore
    from thesaurus_builder.project.project import Project

SchemeOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A unit and a direction, such as sentence:AB_A."),
]
LinkageOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="single (the method's own), average or complete."),
]
SupportOption = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, help="Ignore pairs that are together fewer times than this."),
]
CorpusArgument = Annotated[
    list[Path] | None,
    typer.Argument(help="Folders and files of documents; by default, the project's own."),
]
TermsOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="Use exactly these terms, one a line.")
]
CorpusLanguageOption = Annotated[
    str | None, typer.Option(metavar="CODE", help="en (the default), de, fr, or another.")
]
ModelOption = Annotated[
    bool | None,
    typer.Option("--use-model/--no-model", help="Whether term vectors help to choose the terms."),
]


@app.command()
def affinities(project: ProjectOption, scheme: SchemeOption = None) -> None:
    """Print, as CSV, the affinity of every pair of terms that is above zero."""
    from thesaurus_builder.project.project import Project

    pairs = Project.open(project).affinities(scheme)
    rows = ((*pair, f"{pair.affinity:.6f}") for pair in pairs)
    print_csv(("a", "b", "together", "given", "affinity"), rows)


@app.command()
def clusters(
    project: ProjectOption,
    scheme: SchemeOption = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only this many merges.")
    ] = None,
    linkage: LinkageOption = None,
    min_support: SupportOption = None,
    format: Annotated[Literal["csv", "text"], typer.Option(help="How to print them.")] = "csv",
) -> None:
    """Print a scheme's clusters, closest first."""
    from thesaurus_builder.project.project import Project

    found = Project.open(project).clusters(scheme, top, linkage=linkage, min_support=min_support)
    rows = (
        (c.number, "; ".join(c.first_group), "; ".join(c.second_group), f"{c.distance:.6f}")
        for c in found
    )
    if format == "csv":
        print_csv(("cluster", "first_group", "second_group", "distance"), rows)
    else:
        for number, first, second, distance in rows:
            typer.echo(f"{number:>6}  {distance}  {first}  +  {second}")


@app.command()
def study(
    project: ProjectOption,
    corpus: CorpusArgument = None,
    terms: TermsOption = None,
    reference: Annotated[
        Path | None,
        typer.Option(metavar="FILE", exists=True, help="A thesaurus to match the clusters with."),
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", help="Clusters to compare per scheme.")] = 50,
    linkage: LinkageOption = None,
    min_support: SupportOption = None,
    language: CorpusLanguageOption = None,
    use_model: ModelOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Compare all twenty schemes on your documents, and recommend one."""
    from thesaurus_builder.workflows.studies.study import study

    with terminal_progress() as progress:
        opened = _opened(project, corpus, progress, terms, language, use_model, workers, scheduler)
        found = study(
            opened,
            reference=reference,
            top=top,
            linkage=linkage,
            min_support=min_support,
            progress=progress,
        )
    scheme, _, reason = found.recommendation
    typer.echo(
        f"Recommended: {scheme}\n{reason} {found.caution}".rstrip() + "\n"
        f"  To compare the schemes, open  {opened.exports / 'study.html'}\n"
        f"  As a table:                   {opened.exports / 'study.csv'}\n"
        f"  To use it, run build with     {found.options}"
    )


@app.command()
def phrases(
    project: ProjectOption,
    corpus: CorpusArgument = None,
    known: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Evaluate against these phrases.")
    ] = None,
    valid: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Unlisted phrases that count as complete.")
    ] = None,
    split_known: Annotated[
        bool, typer.Option("--split-known", help="Use only the words of the known phrases.")
    ] = False,
    top: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only this many merges per direction.")
    ] = None,
    min_support: Annotated[
        int, typer.Option(metavar="N", min=1, help="The fewest times that a phrase must occur.")
    ] = 3,
    language: CorpusLanguageOption = None,
    use_model: ModelOption = None,
) -> None:
    """Propose phrases from adjacent words, as a list for build --phrases."""
    from thesaurus_builder.workflows.studies.phrases import find_phrases

    with terminal_progress() as progress:
        found = find_phrases(
            _opened(project, corpus, progress, None, language, use_model),
            known=known,
            valid=valid,
            split_known=split_known,
            top=top,
            min_support=min_support,
            progress=progress,
        )
    typer.echo(found.text(), nl=False)


@app.command()
def trees(
    project: ProjectOption,
    corpus: CorpusArgument = None,
    root: Annotated[
        str | None, typer.Option(metavar="ID", help="A reading order from this document.")
    ] = None,
    concept: Annotated[
        str | None, typer.Option(metavar="LABEL", help="A reading order for this concept.")
    ] = None,
    term: Annotated[
        str | None, typer.Option(metavar="LABEL", help="An outline of terms from this one.")
    ] = None,
    evaluate: Annotated[
        bool, typer.Option("--evaluate", help="Score every model and tree from every root.")
    ] = False,
    model: Annotated[
        str, typer.Option("--text-model", metavar="NAME", help="VS, M1, M2 or M3.")
    ] = "VS",
    tree: Annotated[
        str, typer.Option(metavar="KIND", help="CT, ST or MST; or a baseline: RST, MDT or MHT.")
    ] = "CT",
    top: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only this many, closest to the start.")
    ] = None,
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Evaluate this many random documents.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="For what is random.")] = 0,
    format: Annotated[Literal["text", "json"], typer.Option(help="How to print it.")] = "text",
    terms: TermsOption = None,
    language: CorpusLanguageOption = None,
    use_model: ModelOption = None,
) -> None:
    """Order documents, or terms, as a tree whose branches stay on topic."""
    from thesaurus_builder.workflows.studies import trees

    if evaluate + sum(start is not None for start in (root, concept, term)) > 1:
        raise ThesaurusBuilderError("Give only one of --root, --concept, --term and --evaluate.")
    with terminal_progress() as progress:
        opened = _opened(project, corpus, progress, terms, language, use_model)
        if evaluate:
            scores = trees.evaluate_trees(opened, sample=sample, seed=seed, progress=progress)
            rows = [score._asdict() for score in scores]
            output = json.dumps(rows, indent=2) + "\n" if format == "json" else _tabulated(scores)
        else:
            progress.step("Growing the tree")
            if term is not None:
                found = trees.term_outline(opened, term, top=top, tree=tree, seed=seed)
            else:
                found = trees.reading_order(
                    opened,
                    document=root,
                    concept=concept,
                    top=top,
                    model=model,
                    tree=tree,
                    seed=seed,
                )
            progress.note(f"To browse it, open {trees.save_page(opened, found, progress)}")
            output = found.json() if format == "json" else found.text()
    typer.echo(output, nl=False)


def _opened(
    folder: Path,
    corpus: list[Path] | None,
    progress: Progress,
    terms: str | None,
    language: str | None,
    use_model: bool | None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> "Project":
    """As it stands, unless the command names other documents or settings."""
    from thesaurus_builder.project.project import Project

    given = {"terms": terms, "language": language, "use_model": use_model}
    changes = {name: value for name, value in given.items() if value is not None}
    if corpus or changes:
        from thesaurus_builder.workflows.build import prepare

        return prepare(
            corpus or (), folder, workers=workers, scheduler=scheduler, progress=progress, **changes
        )
    return Project.open(folder)


def _tabulated(scores: "list[TreeScore]") -> str:
    measures = dict.fromkeys(score.measure.replace("_", " ") for score in scores)
    lines = {
        ("", ""): "".join(f"{measure:>28}" for measure in measures),
        ("model", "tree"): f"{'mean':>13}{'s.d.':>9}{'wins':>6}" * len(measures),
    }
    for model, tree, _, mean, deviation, wins in scores:
        lines[model, tree] = lines.get((model, tree), "") + f"{mean:13.3f}{deviation:9.3f}{wins:6}"
    table = "".join(f"{model:<6}{tree:<4}{line}\n" for (model, tree), line in lines.items())
    return table + "\nA win is a root at which a tree beats each of MST, ST and CT but itself.\n"
