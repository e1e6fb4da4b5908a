"""The commands. They parse, call the library and print; only they print or exit."""

import atexit
import gc
import io
import sys

from thesaurus_builder.cli import drafting, releasing, reviewing, studying, tagging, vocabularies
from thesaurus_builder.cli.app import app
from thesaurus_builder.errors import OUT_OF_MEMORY, ThesaurusBuilderError
from thesaurus_builder.garbage_collection import collect_seldom

__all__ = [
    "app",
    "drafting",
    "main",
    "releasing",
    "reviewing",
    "studying",
    "tagging",
    "vocabularies",
]


def main() -> None:
    collect_seldom()
    sys.setswitchinterval(0.0005)  # threads that feed workers or run arrays need many short turns
    atexit.register(gc.freeze)  # or Python spends half a second taking numba apart
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="thesaurus-builder")
    except ThesaurusBuilderError as error:
        _fail(str(error))
    except MemoryError:
        _fail(OUT_OF_MEMORY)
    except OSError as error:  # such as a full disk under standard output
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")


def _fail(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(2)
