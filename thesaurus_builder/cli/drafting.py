"""Commands that make a draft and show it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from thesaurus_builder.cli.app import app
from thesaurus_builder.cli.options import ProjectOption, SchedulerOption, WorkersOption
from thesaurus_builder.cli.terminal import can_ask, terminal_progress
from thesaurus_builder.wording import counted

if TYPE_CHECKING:
    from thesaurus_builder.project.project import Project
    from thesaurus_builder.thesaurus.model import Thesaurus


def _file(help: str) -> Any:
    return typer.Option(metavar="FILE", help=help)


@app.command()
def demo(project: ProjectOption = Path("demo")) -> None:
    """Draft a thesaurus from the bundled accounting sample."""
    from thesaurus_builder.workflows.demo import demo

    with terminal_progress() as progress:
        built = demo(project, progress=progress)
    _summarise(built)


@app.command()
def build(
    context: typer.Context,
    project: ProjectOption,
    corpus: Annotated[
        list[Path] | None,
        typer.Argument(help="Folders and files of documents; by default, the same as last time."),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="en (the default), de, fr, another, or several: en,fr."),
    ] = None,
    terms: Annotated[str | None, _file("Use exactly these terms, one a line.")] = None,
    top_concepts: Annotated[
        str | None, _file("Head the draft with these, one a line; indent lower levels.")
    ] = None,
    phrases: Annotated[str | None, _file("Use only these phrases.")] = None,
    stop_words: Annotated[str | None, _file("Never make these words terms.")] = None,
    abbreviations: Annotated[str | None, _file("Lines like: VAT = value added tax")] = None,
    inflections: Annotated[str | None, _file("Lines like: yields = yield")] = None,
    subjects: Annotated[str | None, _file("Cluster only these terms.")] = None,
    extend: Annotated[
        str | None, _file("Start from this thesaurus, or a newer edition of it.")
    ] = None,
    reference: Annotated[str | None, _file("A thesaurus to compare the draft with.")] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help='How to read a table: "extend: Name=term; Parent=BT".'),
    ] = None,
    max_terms: Annotated[
        int | None, typer.Option(metavar="N", help="How many terms to draft.")
    ] = None,
    plural: Annotated[
        bool | None, typer.Option("--plural/--singular", help="The number of English count nouns.")
    ] = None,
    scheme: Annotated[
        str | None, typer.Option(metavar="NAME", help="The scheme whose top clusters become RT.")
    ] = None,
    linkage: Annotated[
        str | None, typer.Option(metavar="NAME", help="single (the default), average or complete.")
    ] = None,
    min_support: Annotated[
        int | None, typer.Option(metavar="N", help="Cluster only pairs that share N units or more.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The thesaurus's title.")
    ] = None,
    base_iri: Annotated[
        str | None, typer.Option(metavar="IRI", help="What every concept's IRI begins with.")
    ] = None,
    use_model: Annotated[
        bool | None, typer.Option("--use-model/--no-model", help="Whether to use term vectors.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="DIR", help="Read the model from here; download nothing.")
    ] = None,
    strict: Annotated[
        bool | None, typer.Option(help="Whether to stop at a file that cannot be read.")
    ] = None,
    deduplicate: Annotated[
        bool | None, typer.Option(help="Whether to set aside duplicates and boilerplate.")
    ] = None,
    assistant: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Also ask the language model at this address."),
    ] = None,
    assistant_model: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which model, if that server has several.")
    ] = None,
    send_passages: Annotated[
        bool, typer.Option("--send-passages", help="Agree to an assistant on another computer.")
    ] = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Draft a thesaurus from documents; run it again to redraft.

    The assistant is remembered on this computer, and the options before it in the project's
    thesaurus.toml. To drop one, give it as "".
    """
    from thesaurus_builder.workflows.build import build

    changes = {
        name: value
        for name, value in context.params.items()
        if value not in (None, (), []) and name not in ("project", "corpus")
    }
    changes["send_passages"] = send_passages or _agrees(project, assistant)
    with terminal_progress() as progress:
        built = build(corpus or (), project, progress=progress, **changes)
    _summarise(built)
    if waiting := built.assistant_suggestions():
        typer.echo(
            f"The assistant has {counted(len(waiting), 'suggestion')} to review, "
            f"listed in {built.exports / 'assistant.csv'}"
        )


def _agrees(project: Path, assistant: str | None) -> bool:
    """Asks, if the address needs the user's consent and there is a terminal to ask at."""
    from thesaurus_builder.assistant.connection import ConsentNeededError, chosen_connection

    try:
        chosen_connection(project, assistant, None, agreed=False)
    except ConsentNeededError as needed:
        return can_ask() and typer.confirm(f"{needed.warning} Do you agree?", err=True)
    return False


@app.command()
def show(
    term: Annotated[str, typer.Argument(help="A preferred or non-preferred term.")],
    project: ProjectOption,
) -> None:
    """Print one entry with the evidence for each of its links."""
    from thesaurus_builder.reports.entry import show

    typer.echo(show(term, project))


def _typed(folder: Path) -> str:
    """Double quotes suit every system's shell."""
    return f'"{folder}"' if " " in str(folder) else str(folder)


def _summarise_extension(project: "Project", thesaurus: "Thesaurus") -> None:
    from thesaurus_builder.review.queues import relation_of

    kinds = [relation_of(item) for item in thesaurus.suggestions]
    kept = len(project.state.derivation.base.concepts)
    typer.echo(
        f"Kept {kept:,} concepts, and proposed {kinds.count(''):,} more, "
        f"with {kinds.count('BT'):,} BT/NT, {kinds.count('RT'):,} RT and {kinds.count('UF'):,} UF "
        "links.\n"
        f"  To review them, run         thesaurus-builder review --project {_typed(project.folder)}"
        f"\n  For what is proposed, open  {project.exports / 'extension.html'}\n"
        f"  To browse the whole, open   {project.exports / 'report.html'}\n"
        f"  As SKOS:                    {project.exports / 'thesaurus.ttl'}"
    )


def _summarise(project: "Project") -> None:
    from thesaurus_builder.reports.overview import overview
    from thesaurus_builder.review.tree import top_level

    thesaurus = project.state.thesaurus
    if project.edition:
        _summarise_extension(project, thesaurus)
        return
    tops, unplaced = top_level(project.state.derivation)
    relations = [link.relation for link in thesaurus.links()]
    synonyms = sum(len(concept.alternatives) for concept in thesaurus.concepts.values())
    branches = "".join(f"  {line}\n" for line in overview(thesaurus, tops, project.vocabulary))
    typer.echo(
        f"Drafted {len(thesaurus.concepts):,} concepts, with {relations.count('BT'):,} BT/NT, "
        f"{relations.count('RT'):,} RT and {synonyms:,} UF links.\n"
        f"They stand under {counted(len(tops), 'top concept')}; {len(unplaced):,} are unplaced.\n"
        f"\n{branches}\n"
        f"  To review it, run   thesaurus-builder review --project {_typed(project.folder)}\n"
        f"  To browse it, open  {project.exports / 'report.html'}\n"
        f"  To read it, open    {project.exports / 'thesaurus.txt'}\n"
        f"  As SKOS:            {project.exports / 'thesaurus.ttl'}"
    )
