"""Commands that put a thesaurus to work on documents."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from thesaurus_builder.cli.app import app
from thesaurus_builder.cli.options import (
    SHOWN,
    AllOption,
    ColumnsOption,
    FormatOption,
    ProjectOption,
    SchedulerOption,
    WorkersOption,
)
from thesaurus_builder.cli.terminal import print_csv, terminal_progress

AcceptedOption = Annotated[
    bool, typer.Option("--only-accepted", help="Leave out a project's unreviewed suggestions.")
]


@app.command()
def tag(
    documents: Annotated[list[Path], typer.Argument(help="Folders and files of documents.")],
    thesaurus: Annotated[
        Path,
        typer.Option(
            metavar="SOURCE", help="A thesaurus file, or a project's or release's folder."
        ),
    ],
    top: Annotated[int, typer.Option(metavar="N", help="The most tags for a document.")] = 5,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write here, with the passages."),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="csv, xlsx, jsonl, turtle, ntriples, rdfxml, jsonld or annif."
        ),
    ] = None,
    passages: Annotated[
        bool, typer.Option("--passages", help="Print the passage behind each tag too.")
    ] = False,
    document_iri: Annotated[
        str | None, typer.Option(metavar="IRI", help="In RDF, what documents' IRIs begin with.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The documents' language.")
    ] = None,
    only_accepted: AcceptedOption = False,
    columns: ColumnsOption = None,
    document_columns: Annotated[
        str | None, typer.Option(metavar="TEXT", help='How to read tables of documents: "B=text".')
    ] = None,
    use_model: Annotated[
        bool | None, typer.Option("--use-model/--no-model", help="Whether to use vectors.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Read the model from here; download nothing.")
    ] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Give each document its main concepts, best first, as CSV or in another format."""
    from thesaurus_builder.reports import tags as writing
    from thesaurus_builder.workflows.tagging.tags import check_tag_output, tag

    document_iri = document_iri or writing.DOCUMENT_IRI
    format = writing.tag_format(output, format, document_iri)
    if output:
        check_tag_output(output, thesaurus, documents)
    with terminal_progress() as progress:
        tagged = tag(
            documents,
            thesaurus,
            top=top,
            language=language,
            only_accepted=only_accepted,
            columns=columns,
            document_columns=document_columns,
            use_model=use_model,
            model=model,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    if output:
        writing.write_tags(tagged, output, format, document_iri=document_iri)
    elif format == "csv":
        print_csv(*writing.tag_table(tagged, passages=passages))
    else:
        writing.stream_tags(tagged, sys.stdout.buffer, format, document_iri)


@app.command()
def coverage(
    project: ProjectOption,
    format: FormatOption = "text",
    everything: AllOption = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Also write a page (.html), or .json."),
    ] = None,
    only_accepted: AcceptedOption = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Say how well a project's thesaurus describes its documents."""
    from thesaurus_builder.reports import coverage as reports
    from thesaurus_builder.workflows.tagging.coverage import coverage

    if output:
        reports.check_coverage_output(output)
    with terminal_progress() as progress:
        found = coverage(
            project,
            only_accepted=only_accepted,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
        if output:
            reports.write_coverage(found, output)
            progress.note(f"Wrote {output}.")
    if format == "json":
        typer.echo(reports.coverage_json(found))
    else:
        typer.echo(reports.coverage_text(found, None if everything else SHOWN))
