"""How long work reports to whoever started it."""

from collections.abc import Sequence

_MOST_LISTED = 10


class Progress:
    """Hears about long work and says nothing; subclass it to show progress.

    An exception raised from any method cancels the work and leaves the project as it was.
    """

    def step(self, name: str, done: int = 0, total: int | None = None) -> None:
        """The step called `name` has begun, or has done `done` parts of `total`."""

    def note(self, message: str) -> None:
        """Something that the user should know, though the work goes on."""

    def how_read(self, message: str) -> None:
        """Which sheets and columns of a table were read, and as what. It is noted."""
        self.note(message)

    def set_aside(self, title: str, entries: Sequence[tuple[str, str]]) -> None:
        """Files or passages that are not counted, each with the reason. The first are noted."""
        lines = [f"{what}: {reason}" for what, reason in entries[:_MOST_LISTED]]
        if len(entries) > _MOST_LISTED:
            lines.append(f"and {len(entries) - _MOST_LISTED:,} more, listed in a draft's report")
        self.note(title + ":" + "".join(f"\n  {line}" for line in lines))


SILENT = Progress()
