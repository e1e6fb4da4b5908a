"""Commands for looking into affinities, clusters, phrases and trees."""

import sys
from typing import Annotated, Literal

import typer

from thesaurus_builder.cli.app import ProjectOption, app

SchemeOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A unit and a direction, such as sentence:AB_A."),
]


@app.command()
def affinities(project: ProjectOption, scheme: SchemeOption = None) -> None:
    """Print, as CSV, the affinity of every pair of terms that is above zero."""
    from thesaurus_builder.project.project import Project
    from thesaurus_builder.tables import write_csv

    pairs = Project.open(project).affinities(scheme)
    rows = ((*pair, f"{pair.affinity:.6f}") for pair in pairs)
    write_csv(sys.stdout, ("a", "b", "together", "given", "affinity"), rows)


@app.command()
def clusters(
    project: ProjectOption,
    scheme: SchemeOption = None,
    top: Annotated[int | None, typer.Option(min=1, help="Only this many merges.")] = None,
    format: Annotated[Literal["csv", "text"], typer.Option(help="How to print them.")] = "csv",
) -> None:
    """Print a scheme's clusters, closest first."""
    from thesaurus_builder.project.project import Project
    from thesaurus_builder.tables import write_csv

    rows = (
        (c.number, "; ".join(c.first_group), "; ".join(c.second_group), f"{c.distance:.6f}")
        for c in Project.open(project).clusters(scheme, top)
    )
    if format == "csv":
        write_csv(sys.stdout, ("cluster", "first_group", "second_group", "distance"), rows)
    else:
        for number, first, second, distance in rows:
            typer.echo(f"{number:>6}  {distance}  {first}  +  {second}")
