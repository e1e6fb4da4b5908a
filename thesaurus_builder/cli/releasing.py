"""The command that freezes a version."""

from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated

import typer

from thesaurus_builder.cli.app import app
from thesaurus_builder.cli.options import SHOWN, ProjectOption
from thesaurus_builder.cli.terminal import terminal_progress
from thesaurus_builder.wording import counted

if TYPE_CHECKING:
    from thesaurus_builder.workflows.release.publish import Preview


@app.command()
def release(
    version: Annotated[str, typer.Argument(help="Such as 1.0 or 2025-06.")],
    project: ProjectOption,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show what it would hold, and write nothing.")
    ] = False,
    everything: Annotated[
        bool, typer.Option("--all", help=f"In a preview, list more than {SHOWN} of each kind.")
    ] = False,
) -> None:
    """Freeze what is inherited or accepted in DIR/releases/VERSION/, with a site to publish."""
    from thesaurus_builder.workflows.release import publish

    if preview:
        _show(version, publish.preview_release(project, version), None if everything else SHOWN)
        return
    with terminal_progress() as progress:
        made = publish.release(version, project, progress=progress)
    typer.echo(
        f"Released version {made.version}. "
        f"Concepts: {made.concepts:,}; changes: {made.changes:,}.\n"
        f"  Every format is in     {made.folder}\n"
        f"  For the changes, open  {made.folder / 'changes.html'}\n"
        f"  For the site, open     {made.folder / 'site' / 'index.html'}"
    )


def _show(version: str, preview: "Preview", most: int | None) -> None:
    from thesaurus_builder.formats.display import one_line

    def section(title: str, lines: Collection[str]) -> None:
        if lines:
            typer.echo(f"\n{title} ({len(lines):,})")
            for line in list(lines)[:most]:
                typer.echo(f"  {one_line(line)}")
            if most is not None and len(lines) > most:
                typer.echo(f"  … and {len(lines) - most:,} more; --all lists them.")

    typer.echo(f"Version {version} would hold {counted(preview.concepts, 'concept')}.")
    if kinds := Counter(change.kind for change in preview.changes).most_common():
        typer.echo("; ".join(f"{kind}: {count:,}" for kind, count in kinds) + ".")
    section(
        f"Changes since {preview.previous}" if preview.previous else "Changes",
        [
            f"{term}: {kind} " + " → ".join(f"“{text}”" for text in (old, new) if text)
            for _, term, kind, old, new in preview.changes
        ],
    )
    for kind, titles in preview.left_out.items():
        section(f"Left out: unreviewed {kind}", titles)
    section("Unsettled disagreements", preview.disagreements)
    section("Concepts that would lose their broader term", preview.losing_broader.values())
    section("Decisions at odds with the thesaurus being extended", preview.conflicts)
    section("Errors of the thesaurus being extended, which stay", preview.inherited_errors)
    section("What stops the release", preview.obstacles)
    if not preview.obstacles:
        typer.echo("\nNothing stops the release. To make it, run this again without --preview.")
