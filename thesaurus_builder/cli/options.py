"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

SHOWN = 10
"""How many of each kind a report lists, without --all."""

ProjectOption = Annotated[
    Path, typer.Option("--project", metavar="DIR", help="The project's folder.")
]
ReviewerOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Who is deciding; by default, your login name.")
]
WorkersOption = Annotated[
    int | None,
    typer.Option(metavar="N", help="How many processes read and count; by default, one a core."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Read and count on this Dask scheduler's workers."),
]
ColumnsOption = Annotated[
    str | None,
    typer.Option(metavar="TEXT", help='How to read a table: "sheet=Terms; Name=term; Parent=BT".'),
]
FormatOption = Annotated[Literal["text", "json"], typer.Option(help="How to print the result.")]
AllOption = Annotated[bool, typer.Option("--all", help=f"List more than {SHOWN} of each kind.")]
