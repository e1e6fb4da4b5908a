"""Reading scanned pages with Tesseract, where it is installed. Each page is read once."""

import io
import os
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from statistics import fmean, median
from typing import TYPE_CHECKING, NamedTuple

from thesaurus_builder.cache.entries import Cache
from thesaurus_builder.cache.fingerprints import fingerprint
from thesaurus_builder.corpus.file_types.printed import Span, Words
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError
from thesaurus_builder.workers import Workers

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PAGES = 50_000
MAX_SECONDS = 300  # for a page
MOST_PIXELS = 25_000_000

_WINDOWS = r"C:\Program Files\Tesseract-OCR\tesseract.exe"
_SURE, _LEGIBLE = 70, 50  # Tesseract's confidence, up to 100
_INSTALL = (
    "To read it, install the free program Tesseract and build again: `apt install tesseract-ocr` "
    "on Debian or Ubuntu, `brew install tesseract` on a Mac, or for Windows see "
    "https://tesseract-ocr.github.io/tessdoc/Installation.html"
)


class Scan(NamedTuple):
    """The pages of a file that need OCR, and the function that gives their pictures."""

    source: CorpusFile
    numbers: Sequence[int]
    pictures: Callable[[CorpusFile, Sequence[int]], Iterator["Image"]]

    def keys(self) -> list[str]:
        content = fingerprint(self.source.data)
        return [f"{content}-{number}" for number in self.numbers]


class Recogniser:
    """Keeps each page as soon as it is read, so that a build that is stopped loses none."""

    def __init__(self, language: str, cache: Cache) -> None:
        self._language, self._cache = language, cache
        self._unsaved: dict[str, str] = {}
        self._faults: dict[str, str] = {}

    def read(self, scans: Callable[[], Iterable[Scan]], workers: Workers) -> None:
        keys = [key for scan in scans() for key in scan.keys()]  # noqa: SIM118
        self._cache.keep_only(keys)
        wanted = {key for key in keys if self._cache.load(key) is None}
        if not wanted:
            return
        try:
            command = _command(self._language)
        except FileError as error:
            self._faults = dict.fromkeys(wanted, error.problem)
            return
        pages = self._pictures(scans(), set(wanted))
        step = "Reading scanned pages"
        for key, table, fault in workers.map(
            partial(_recognise, command), pages, step, len(wanted)
        ):
            if fault:
                self._faults[key] = fault
            elif not self._cache.save(key, table):
                self._unsaved[key] = table

    def _pictures(self, scans: Iterable[Scan], wanted: set[str]) -> Iterator[tuple[str, bytes]]:
        for scan in scans:
            pages = zip(scan.keys(), scan.numbers, strict=True)
            new = {key: number for key, number in pages if key in wanted}
            wanted.difference_update(new)
            try:
                pictures = scan.pictures(scan.source, list(new.values()))
                for key, picture in zip(list(new), pictures, strict=True):
                    picture.save(data := io.BytesIO(), "PPM")
                    del new[key]
                    yield key, data.getvalue()
            except FileError as error:
                self._faults |= dict.fromkeys(new, f"It {error.problem}")

    def results(self, scan: Scan) -> dict[str, list[Words] | str]:
        """By key: a page's lines, or why it was not read."""
        found: dict[str, list[Words] | str] = {}
        for key in scan.keys():  # noqa: SIM118
            table = self._cache.load(key) or self._unsaved.get(key, "")
            found[key] = self._faults.get(key) or _lines(table)
        return found


def _command(language: str) -> list[str]:
    from langcodes import Language

    program = shutil.which("tesseract") or shutil.which(_WINDOWS)
    if not program:
        raise FileError("tesseract", _INSTALL)
    code = language.partition("-")[0]
    try:
        model = "chi_sim" if code == "zh" else Language.get(code).to_alpha3()
    except (LookupError, ValueError):
        model = code
    installed = subprocess.run([program, "--list-langs"], capture_output=True, check=False).stdout
    if model.encode() not in installed.split():
        problem = f"To read it, install Tesseract's data for “{code}” and build again:"
        package = f"tesseract-ocr-{model.replace('_', '-')}"
        ways = (
            f"`apt install {package}` on Debian or Ubuntu, `brew install tesseract-lang` on a Mac."
        )
        raise FileError("tesseract", f"{problem} {ways}")
    return [program, "stdin", "stdout", "-l", model, "-c", "tessedit_create_tsv=1"]


def _recognise(command: list[str], page: tuple[str, bytes]) -> tuple[str, str, str]:
    """The key, Tesseract's table of words, and any fault. A page read badly may be lying askew."""
    from PIL import Image

    key, data = page
    try:
        best = _run(command, data)
        for angle in (180, 90, 270):
            if _confidence(best) >= _SURE and _is_upright(best):
                break
            turned = io.BytesIO()
            Image.open(io.BytesIO(data)).rotate(angle, expand=True).save(turned, "PPM")
            tables = best, _run(command, turned.getvalue())
            best = max(tables, key=lambda table: _confidence(table) + 30 * _is_upright(table))
    except subprocess.TimeoutExpired:
        return key, "", f"Tesseract takes more than {MAX_SECONDS} seconds on a page of it."
    except (OSError, subprocess.CalledProcessError):
        return key, "", "Tesseract failed on it."
    return key, best, ""


def _run(command: list[str], picture: bytes) -> str:
    return subprocess.run(
        command,
        input=picture,
        capture_output=True,
        check=True,
        timeout=MAX_SECONDS,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads cost more than they gain
    ).stdout.decode(errors="replace")


class _Word(NamedTuple):
    line: tuple[str, ...]
    left: int
    top: int
    width: int
    height: int
    confidence: float
    text: str


def _words(table: str) -> list[_Word]:
    rows = (row.rstrip("\r").split("\t") for row in table.split("\n")[1:])
    return [
        _Word._make([tuple(row[2:5]), *map(int, row[6:10]), float(row[10]), row[11].strip()])
        for row in rows
        if len(row) == 12 and row[11].strip()
    ]


def _confidence(table: str) -> float:
    return fmean([word.confidence for word in _words(table)] or [100])


def _is_upright(table: str) -> bool:
    long = [word.width > word.height for word in _words(table) if len(word.text) > 3]
    return 2 * sum(long) >= len(long)


def _lines(table: str) -> list[Words]:
    """In pixels. A line's height depends on its letters, so only a clear difference is kept."""
    lines = []
    for _, group in groupby(_words(table), lambda word: word.line):
        words = list(group)
        if fmean(word.confidence for word in words) >= _LEGIBLE:
            spans = [Span(word.text, word.left, word.left + word.width) for word in words]
            feet = sorted(word.top + word.height for word in words)  # some have descenders
            foot = feet[len(feet) // 4]
            ascent = foot - sorted(word.top for word in words)[len(words) // 4]
            lines.append(Words(spans, -foot, max(ascent, 1) / 0.7))
    usual = median([line.size for line in lines] or [1])
    # As if the type were of 10 points on every page.
    return [
        Words(
            [Span(text, left * 10 / usual, right * 10 / usual) for text, left, right in line.words],
            line.baseline * 10 / usual,
            13 if line.size > 1.25 * usual and len(line.words) < 12 else 10,
        )
        for line in lines
    ]
