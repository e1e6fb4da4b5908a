"""The command group, and what it prints when no command is given."""

from typing import Annotated

import typer

app = typer.Typer(
    help="Draft a thesaurus from documents, review it, and export it as SKOS.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_HOW_TO_START = """\
Thesaurus builder drafts a thesaurus from your documents, for you to review and publish.

To start, type this. It opens a page in your browser, where you can do the whole job:

    thesaurus-builder review

Or by command:

    thesaurus-builder demo                            draft the accounting sample
    thesaurus-builder build DOCUMENTS --project DIR   draft from a folder of your own
    thesaurus-builder --help                          list every command"""


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        typer.echo(f"thesaurus-builder {metadata.version('thesaurus-builder')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(_HOW_TO_START)
