"""`project.sqlite`: its schema, its version and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from thesaurus_builder.errors import FileError

STORE_FILE = "project.sqlite"
_APPLICATION_ID = 0x54485342  # "THSB"

# Entry n takes a store from version n to n + 1. Never change one that has been released.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {_APPLICATION_ID}",
        # The text that was counted, so that evidence outlives the files that it came from.
        """CREATE TABLE documents (number INTEGER PRIMARY KEY, id TEXT NOT NULL,
            title TEXT NOT NULL, category TEXT NOT NULL, paragraphs BLOB NOT NULL)""",
        # The last build's results, as JSON; the next build replaces them all.
        "CREATE TABLE draft (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # Every label that has had an identifier. No identifier ever leaves it.
        """CREATE TABLE identifiers (language TEXT NOT NULL, label TEXT NOT NULL,
            id TEXT NOT NULL, PRIMARY KEY (language, label))""",
        # The reviewers' log, numbered from 1 without gaps. An undo is an entry of its own.
        """CREATE TABLE decisions (number INTEGER PRIMARY KEY, time TEXT NOT NULL,
            reviewer TEXT NOT NULL, summary TEXT NOT NULL, undoes INTEGER, sheet TEXT NOT NULL,
            rulings TEXT NOT NULL)""",
        *(
            f"""CREATE TRIGGER decisions_refuse_{change} BEFORE {change} ON decisions
                BEGIN SELECT RAISE(ABORT, 'decisions are only ever added'); END"""
            for change in ("update", "delete")
        ),
        # What each row of a sheet asked, so that it can come back after any rebuild.
        "CREATE TABLE sheet_rows (id TEXT PRIMARY KEY, subject TEXT NOT NULL)",
    ),
    (
        # Each release whole, so that its IRIs are known whatever becomes of its folder.
        """CREATE TABLE releases (number INTEGER PRIMARY KEY, version TEXT NOT NULL,
            date TEXT NOT NULL, concepts INTEGER NOT NULL, changes INTEGER NOT NULL,
            base_iri TEXT NOT NULL, thesaurus BLOB NOT NULL)""",
        # The edition being extended, if any, so that the project opens without its file.
        """CREATE TABLE edition (checksum TEXT NOT NULL, notices TEXT NOT NULL,
            numbering TEXT NOT NULL, thesaurus BLOB NOT NULL)""",
        # What the IRIs of accepted concepts end in, by the house style of that thesaurus.
        "CREATE TABLE aliases (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
    ),
)


class Store:
    """Each transaction has a connection of its own, so any thread may use a store."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / STORE_FILE

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view, whatever is written meanwhile."""
        with self._transaction("DEFERRED") as database:
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Everything or nothing is written. Creates the store if there is none."""
        with self._transaction("IMMEDIATE") as database:
            yield database

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=60, isolation_level=None)) as database:
                database.execute(f"BEGIN {mode}")
                self._migrate(database)
                yield database
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise FileError(self.path, f"cannot be used ({error}). Nothing was changed.") from error

    def _migrate(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        (application,) = database.execute("PRAGMA application_id").fetchone()
        if (
            application != _APPLICATION_ID
            and database.execute("SELECT 1 FROM sqlite_master").fetchone()
        ):
            raise FileError(self.path, "is some other program's database.")
        if version > len(MIGRATIONS):
            raise FileError(self.path, "is from a newer thesaurus-builder. Upgrade to open it.")
        for number, statements in enumerate(MIGRATIONS[version:], version + 1):
            for statement in statements:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {number}")
