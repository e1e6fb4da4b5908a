"""The one family of errors that users see. Each interface renders it once, with no traceback."""

from pathlib import Path

OUT_OF_MEMORY = "There is not enough memory. Try fewer documents or terms."


class ThesaurusBuilderError(Exception):
    """Bad input or usage. The message says what failed, where, and what to do."""


class FileError(ThesaurusBuilderError):
    """A file that cannot be read or written, with the line at fault if there is one."""

    def __init__(self, path: Path | str, problem: str, line: int | None = None) -> None:
        super().__init__(path, problem, line)
        self.path, self.problem, self.line = path, problem, line

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: " + self.problem  # which may be a `Message`


class OptionNeededError(FileError):
    """A thesaurus that could be read if its format or its JSON-LD context were given."""


class LayoutError(FileError):
    """A table that could be read if its sheet, its header or what a column holds were stated."""
