"""Commands for reviewing a draft."""

from pathlib import Path
from typing import Annotated

import typer

from thesaurus_builder.cli.app import app
from thesaurus_builder.cli.options import ProjectOption, ReviewerOption
from thesaurus_builder.cli.terminal import ask_reviewer, can_ask, terminal_progress
from thesaurus_builder.wording import counted

sheet = typer.Typer(help="Review in a spreadsheet.", no_args_is_help=True, rich_markup_mode=None)
decisions = typer.Typer(
    help="List, undo and settle reviewers' decisions.", no_args_is_help=True, rich_markup_mode=None
)
app.add_typer(sheet, name="sheet")
app.add_typer(decisions, name="decisions")


@app.command()
def review(
    project: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The project's folder; else the page offers to make one."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="By default, any that is free.")
    ] = 0,
    reviewer: ReviewerOption = None,
    reference: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A thesaurus to show beside each concept.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Whether to open the page in a browser.")] = True,
) -> None:
    """Open the page on which to build, review and release, on this computer only."""
    from thesaurus_builder.web.server import serve

    def announce(address: str) -> None:
        typer.echo(
            f"The review page is at {address}\nEach decision is saved at once. Ctrl-C stops."
        )

    serve(project, port, reviewer=reviewer, reference=reference, browser=browser, ready=announce)


@app.command()
def export(
    project: ProjectOption,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write.")],
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default, the file's extension decides.")
    ] = None,
    only_accepted: Annotated[
        bool, typer.Option("--only-accepted", help="Leave out every unreviewed suggestion.")
    ] = False,
) -> None:
    """Write the thesaurus in one format."""
    from thesaurus_builder.project.project import Project

    with terminal_progress() as progress:
        opened = Project.open(project)
        for loss in opened.export(output, format, only_accepted=only_accepted, progress=progress):
            progress.note(loss)
        progress.note(f"Wrote {output}.")


@sheet.command("export")
def sheet_export(
    file: Annotated[Path, typer.Argument(help="An .xlsx or .csv file to write.")],
    project: ProjectOption,
    concepts: Annotated[
        bool, typer.Option("--concepts", help="A row per concept, to edit as you like.")
    ] = False,
    languages: Annotated[
        list[str] | None,
        typer.Option(
            "--language", metavar="CODE", help="With --concepts: columns to translate in."
        ),
    ] = None,
    translations: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The concepts with no label in this language."),
    ] = None,
    clusters: Annotated[
        str | None, typer.Option(metavar="SCHEME", help="Its clusters, such as sentence:AB_A.")
    ] = None,
    by_distance: Annotated[
        bool, typer.Option("--by-distance", help="The closest clusters first, for a study.")
    ] = False,
    terms: Annotated[bool, typer.Option("--terms", help="Terms.")] = False,
    links: Annotated[bool, typer.Option("--links", help="BT, RT and UF links.")] = False,
    definitions: Annotated[bool, typer.Option("--definitions", help="Definitions.")] = False,
    branch: Annotated[
        str, typer.Option(metavar="TERM", help="Only this term and those below it, or this group.")
    ] = "",
    size: Annotated[
        int | None,
        typer.Option("--size", "--top", min=1, metavar="N", help="Rows: 50 clusters, or all else."),
    ] = None,
    part: Annotated[int, typer.Option(min=1, metavar="N", help="Which part of that size.")] = 1,
    reviewed: Annotated[
        bool, typer.Option("--all", help="Also what has been decided, for a second opinion.")
    ] = False,
) -> None:
    """Write a sheet: of terms and links left to review, by default, or of concepts to edit."""
    from thesaurus_builder.workflows.sheets.exporting import export_sheet

    chosen = {"terms": terms, "links": links, "definitions": definitions}
    kinds = [kind for kind in chosen if chosen[kind]]
    if kinds and clusters is not None:
        raise typer.BadParameter(f"clusters and {kinds[0]} need a sheet each.")
    if kinds and concepts:
        raise typer.BadParameter(f"concepts and {kinds[0]} need a sheet each.")
    if kinds and translations is not None:
        raise typer.BadParameter(f"translations and {kinds[0]} need a sheet each.")
    if languages and not concepts:
        raise typer.BadParameter("--language is for a sheet of --concepts.")
    if by_distance and clusters is None:
        raise typer.BadParameter("--by-distance orders clusters, so give --clusters too.")
    with terminal_progress() as progress:
        count = export_sheet(
            file,
            project,
            concepts=concepts,
            languages=languages or (),
            translations=translations,
            clusters=clusters,
            kinds=kinds or ("terms", "links"),
            branch=branch,
            size=size,
            part=part,
            reviewed=reviewed,
            by_distance=by_distance,
            progress=progress,
        )
    typer.echo(f"Wrote {counted(count, 'row')} to {file}.")


@sheet.command("import")
def sheet_import(
    file: Annotated[Path, typer.Argument(help="A filled-in .xlsx or .csv file.")],
    project: ProjectOption,
    reviewer: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Who filled it in; by default, the name in the sheet."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the changes, and record nothing.")
    ] = False,
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="Record the good rows even if some are bad.")
    ] = False,
) -> None:
    """Record a sheet's answers or changes as one decision, and refresh the exports."""
    from thesaurus_builder.workflows.review import import_sheet
    from thesaurus_builder.workflows.sheets.reading import read_sheet

    if not reviewer and can_ask():
        reviewer = read_sheet(file).reviewer() or ask_reviewer(file)
    with terminal_progress() as progress:
        report = import_sheet(
            file,
            project,
            reviewer=reviewer,
            dry_run=dry_run,
            skip_bad_rows=skip_bad_rows,
            progress=progress,
        )
    for remark in report.remarks:
        typer.echo(remark, err=True)
    for number, why in report.bad_rows.items():
        typer.echo(f"Skipped row {number}: {why}", err=True)
    for number, note in report.notes.items():
        typer.echo(f"Row {number}: {note}", err=True)
    if dry_run:
        lines = [f"row {number}: {answer}" for number, answer in report.answers.items()]
        lines += [f"+ {title}" for title in report.accepted]
        lines += [f"- {title}" for title in report.removed]
        for line in lines:
            typer.echo(line)
    noun = "changed row" if report.of_concepts else "new answer"
    said = f"{counted(len(report.answers), noun)} by {report.reviewer}"
    changes = f"{counted(len(report.accepted), 'item')} accepted, {len(report.removed):,} removed"
    if not report.answers:
        typer.echo(f"The sheet has {said}. Nothing was changed.")
    elif dry_run:
        typer.echo(f"Would record {said}: {changes}. Nothing was changed.")
    else:
        typer.echo(f"Recorded {said} as decision {report.decision}: {changes}.")
    if report.repeated:
        noun = "row" if report.of_concepts else "answer"
        typer.echo(f"{counted(report.repeated, noun)} had been recorded before.")


@decisions.command("list")
def list_decisions(project: ProjectOption) -> None:
    """Print the log, oldest first."""
    from thesaurus_builder.workflows.history import list_decisions

    for number, time, reviewer, summary, undone, conflicts in list_decisions(project):
        remark = "  (undone)" if undone else ""
        typer.echo(f"{number:>5}  {time}  {reviewer}  {summary}{remark}")
        for why in conflicts:
            typer.echo(f"Decision {number} is in conflict: {why}", err=True)


@decisions.command()
def undo(
    project: ProjectOption,
    number: Annotated[int | None, typer.Argument(help="By default, your latest.")] = None,
    reviewer: ReviewerOption = None,
) -> None:
    """Undo a decision, and refresh the exports."""
    from thesaurus_builder.workflows.review import undo

    with terminal_progress() as progress:
        typer.echo(undo(project, number, reviewer=reviewer, progress=progress))


@decisions.command()
def disagreements(project: ProjectOption) -> None:
    """Print the disagreements that are unsettled, and how far the reviewers agree."""
    from thesaurus_builder.workflows.history import list_disagreements, reviewer_agreement

    unsettled = list_disagreements(project)
    for disagreement in unsettled:
        typer.echo(f"{disagreement.code}  {disagreement.title}")
        for reviewer, answer, comment, stands in disagreement.answers:
            remarks = f" ({comment})" if comment else ""
            if stands:
                remarks += "  [stands]"
            typer.echo(f"    {reviewer}: {answer}{remarks}")
    typer.echo(f"{counted(len(unsettled), 'disagreement')} to settle.")
    for first, second, kind, shared, same, kappa in reviewer_agreement(project):
        figure = "undefined" if kappa is None else f"{kappa:.2f}"
        typer.echo(f"{first} and {second} agree on {same} of {shared} {kind}: kappa {figure}")


@decisions.command()
def settle(
    disagreement: Annotated[str, typer.Argument(help="Its code in the list of disagreements.")],
    in_favour_of: Annotated[str, typer.Option("--for", metavar="NAME", help="Whose answer holds.")],
    project: ProjectOption,
    reviewer: ReviewerOption = None,
) -> None:
    """End a disagreement, and refresh the exports."""
    from thesaurus_builder.workflows.review import settle

    with terminal_progress() as progress:
        typer.echo(
            settle(project, disagreement, in_favour_of, reviewer=reviewer, progress=progress)
        )
