"""Commands for reviewing a draft."""

from pathlib import Path
from typing import Annotated

import typer

from thesaurus_builder.cli.app import ProjectOption, app


@app.command()
def export(
    project: ProjectOption,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write.")],
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default, the file's extension decides.")
    ] = None,
) -> None:
    """Write the thesaurus in one format."""
    from thesaurus_builder.project.project import Project

    for loss in Project.open(project).export(output, format):
        typer.echo(loss, err=True)
