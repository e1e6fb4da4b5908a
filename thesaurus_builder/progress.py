"""How long work reports to whoever started it."""


class Progress:
    """Hears about long work and says nothing; subclass it to show progress.

    An exception raised from either method cancels the work and leaves the project as it was.
    """

    def step(self, name: str, done: int = 0, total: int | None = None) -> None:
        """The step called `name` has begun, or has done `done` parts of `total`."""

    def note(self, message: str) -> None:
        """Something that the user should know, though the work goes on."""


SILENT = Progress()
