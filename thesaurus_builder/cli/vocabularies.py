"""Commands for existing vocabularies."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from thesaurus_builder.cli.app import app
from thesaurus_builder.cli.options import (
    SHOWN,
    AllOption,
    ColumnsOption,
    FormatOption,
    ProjectOption,
    ReviewerOption,
)
from thesaurus_builder.cli.terminal import ask_reviewer, can_ask, terminal_progress
from thesaurus_builder.errors import ThesaurusBuilderError

if TYPE_CHECKING:
    from thesaurus_builder.thesaurus.checks import Finding
    from thesaurus_builder.workflows.matches import MatchReport

matches = typer.Typer(
    help="Confirm or reject matches with a reference. Confirmed ones become SKOS mappings.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
app.add_typer(matches, name="matches")

_SOURCE = "A thesaurus file, or the folder of a project or release."

FromOption = Annotated[
    str | None, typer.Option("--from", metavar="NAME", help="The format to read; see `formats`.")
]
ToOption = Annotated[
    str | None, typer.Option("--to", metavar="NAME", help="The format to write; see `formats`.")
]
ContextOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A local copy of a JSON-LD file's context.")
]
LanguageOption = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="The language of untagged terms, or the one to use."),
]


def _detail(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


@app.command()
def formats() -> None:
    """List the formats that a thesaurus can be read from and written in."""
    from thesaurus_builder.formats import FORMATS
    from thesaurus_builder.formats.catalogue import INPUT_FORMATS

    for name, format in FORMATS.items():
        limits = [] if format.reader else ["write only"]
        if not format.marks_suggestions:
            limits.append("cannot mark unreviewed suggestions")
        remark = f" ({'; '.join(limits)})" if limits else ""
        typer.echo(f"{name:17}{' '.join(format.extensions):29}{format.description}{remark}")
    for name, other in INPUT_FORMATS.items():
        typer.echo(f"{name:17}{' '.join(other.extensions):29}{other.description} (read only)")


@app.command()
def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help=_SOURCE)],
    output: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write.")],
    from_format: FromOption = None,
    to_format: ToOption = None,
    context: ContextOption = None,
    language: LanguageOption = None,
    columns: ColumnsOption = None,
    base_iri: Annotated[str | None, _detail("IRI", "For concepts that have no IRI yet.")] = None,
    title: Annotated[str | None, _detail("TEXT", "The thesaurus's title.")] = None,
    description: Annotated[str | None, _detail("TEXT", "What it covers.")] = None,
    licence: Annotated[str | None, _detail("IRI", "Its licence.")] = None,
    creator: Annotated[str | None, _detail("NAME", "For VocPub: Name <https://its.site>.")] = None,
    publisher: Annotated[str | None, _detail("NAME", "Written like --creator.")] = None,
    created: Annotated[str | None, _detail("DATE", "As 2024-01-31.")] = None,
    modified: Annotated[str | None, _detail("DATE", "As 2024-01-31.")] = None,
) -> None:
    """Write a thesaurus in another format, and say what that format cannot hold."""
    from thesaurus_builder.workflows.vocabularies import convert

    details = {
        "title": title,
        "description": description,
        "licence": licence,
        "creator": creator,
        "publisher": publisher,
        "created": created,
        "modified": modified,
    }
    with terminal_progress() as progress:
        losses = convert(
            source,
            output,
            from_format=from_format,
            to_format=to_format,
            context=context,
            language=language,
            columns=columns,
            base_iri=base_iri,
            progress=progress,
            **{name: value for name, value in details.items() if value is not None},
        )
        for loss in losses:
            progress.note(loss)


@app.command()
def check(
    source: Annotated[Path, typer.Argument(metavar="THESAURUS", help=_SOURCE)],
    format: FormatOption = "text",
    everything: AllOption = False,
    fix: Annotated[bool, typer.Option("--fix", help="Make the safe repairs in a copy.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="The repaired copy.")
    ] = None,
    from_format: FromOption = None,
    to_format: ToOption = None,
    context: ContextOption = None,
    language: LanguageOption = None,
    columns: ColumnsOption = None,
) -> None:
    """List errors and warnings. The exit status is 1 if there are errors."""
    from thesaurus_builder.reports.findings import findings_json, findings_text
    from thesaurus_builder.store.outputs import save_thesaurus
    from thesaurus_builder.workflows import vocabularies

    if fix != (output is not None):
        raise ThesaurusBuilderError("Repairs go into a copy: give both --fix and -o FILE.")
    if output:
        vocabularies.check_target(output, to_format, source)
    repaired: list[Finding] = []
    with terminal_progress() as progress:
        thesaurus = vocabularies.open_thesaurus(
            source, from_format, context, language=language, columns=columns, progress=progress
        )
        if output:
            thesaurus, repaired = vocabularies.repair(thesaurus, language)
            for loss in save_thesaurus(thesaurus, output, to_format, progress):
                progress.note(loss)
        findings = vocabularies.check(thesaurus)
    if format == "json":
        typer.echo(findings_json(thesaurus, findings, repaired))
    else:
        typer.echo(findings_text(thesaurus, findings, repaired, None if everything else SHOWN))
    raise typer.Exit(int(any(finding.severity == "error" for finding in findings)))


@app.command()
def compare(
    draft: Annotated[Path, typer.Argument(help=f"Ours, or the newer release. {_SOURCE}")],
    reference: Annotated[
        Path | None,
        typer.Argument(
            help="Theirs, or the older release; by default a project's reference, or else the "
            "thesaurus that it extends."
        ),
    ] = None,
    format: FormatOption = "text",
    everything: AllOption = False,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Also write .html, .xlsx, .json, .txt or .csv."
        ),
    ] = None,
    branch: Annotated[
        str | None,
        typer.Option(metavar="TERM", help="Only this part of the reference: label, code or IRI."),
    ] = None,
    keep_categories: Annotated[
        bool, typer.Option("--keep-categories", help="Count subject categories as concepts.")
    ] = False,
    scheme: Annotated[
        str | None, typer.Option(metavar="NAME", help="The scheme of a project's clusters.")
    ] = None,
    top: Annotated[int, typer.Option(min=0, metavar="N", help="How many of its clusters.")] = 50,
    project: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="For a file saved elsewhere: whose rejected matches hold."
        ),
    ] = None,
    context: ContextOption = None,
    language: LanguageOption = None,
    columns: ColumnsOption = None,
) -> None:
    """Show what two thesauri, or two releases of one, share and where they differ."""
    from thesaurus_builder.reports import comparison as reports
    from thesaurus_builder.store.outputs import check_output
    from thesaurus_builder.workflows.comparison import compare, save_comparison, usual_reference
    from thesaurus_builder.workflows.vocabularies import file_of

    reference = reference or usual_reference(draft)
    for output in outputs or ():
        reports.writer_for(output)
        check_output(output, file_of(draft), file_of(reference))
    with terminal_progress() as progress:
        comparison = compare(
            draft,
            reference,
            branch=branch,
            language=language,
            context=context,
            columns=columns,
            keep_categories=keep_categories,
            scheme=scheme,
            top=top,
            judged_in=project,
            progress=progress,
        )
        for output in outputs or ():
            save_comparison(comparison, output, draft, progress)
            progress.note(f"Wrote {output}")
    if format == "json":
        typer.echo(reports.comparison_json(comparison))
    else:
        typer.echo(reports.comparison_text(comparison, None if everything else SHOWN))


TermArgument = Annotated[str, typer.Argument(help="A term of the project.")]
IriArgument = Annotated[str, typer.Argument(help="The IRI of the reference's concept.")]


@matches.command()
def confirm(
    term: TermArgument,
    iri: IriArgument,
    project: ProjectOption,
    kind: Annotated[
        Literal["exact", "close", "broad", "narrow", "related"],
        typer.Option("--as", help="The mapping. With broad, their concept is the broader."),
    ] = "exact",
    reviewer: ReviewerOption = None,
) -> None:
    """Record that a term means the same as a concept of the reference, or maps to it."""
    _judge(project, term, iri, kind, reviewer)


@matches.command()
def reject(
    term: TermArgument, iri: IriArgument, project: ProjectOption, reviewer: ReviewerOption = None
) -> None:
    """Record that it does not, so that `compare` no longer matches the two."""
    _judge(project, term, iri, "", reviewer)


@matches.command("import")
def import_answers(
    file: Annotated[Path, typer.Argument(help="An xlsx or CSV report of `compare`, filled in.")],
    project: ProjectOption,
    reviewer: ReviewerOption = None,
) -> None:
    """Record every answer in the column “Same concept”, as one decision."""
    from thesaurus_builder.workflows.matches import import_matches

    if not reviewer and can_ask():
        reviewer = ask_reviewer(file)
    with terminal_progress() as progress:
        report = import_matches(file, project, reviewer=reviewer, progress=progress)
    _recorded(report)


def _judge(project: Path, term: str, iri: str, kind: str, reviewer: str | None) -> None:
    from thesaurus_builder.review.record_edits import mapping_kind
    from thesaurus_builder.workflows.matches import judge_match

    with terminal_progress() as progress:
        report = judge_match(
            term,
            iri,
            bool(kind),
            project,
            kind=mapping_kind(kind) or "exactMatch",
            reviewer=reviewer,
            progress=progress,
        )
    _recorded(report)


def _recorded(report: "MatchReport") -> None:
    if report.confirmed or report.rejected:
        typer.echo(f"Matches confirmed: {report.confirmed:,}; rejected: {report.rejected:,}.")
    else:
        typer.echo("There is no new yes or no.")
