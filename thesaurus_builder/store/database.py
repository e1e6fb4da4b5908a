"""`project.sqlite`: opening it, whatever its version, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.store import schema
from thesaurus_builder.store.backups import BACKUPS, back_up, backups_in
from thesaurus_builder.store.snapshot import Snapshot
from thesaurus_builder.store.transaction import Transaction

STORE_FILE = "project.sqlite"
_EARLIER_WORK = ("exports/thesaurus.ttl", "releases/*/thesaurus.ttl", f"{BACKUPS}/*.sqlite")


class Store:
    """Each transaction has a connection of its own, so any thread may use a store."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / STORE_FILE

    def snapshot(self) -> Snapshot:
        with self.reading() as transaction:
            return transaction.snapshot()

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """One consistent view, whatever is written meanwhile. A store yet to be made is empty."""
        with self._connected(self.path if self.path.exists() else ":memory:") as connection:
            connection.execute("BEGIN")
            if (version := self._version(connection)) == schema.VERSION:
                yield Transaction(connection)
                return
            connection.execute("ROLLBACK")
            with self._upgraded(connection, version) as upgraded:
                upgraded.execute("BEGIN")
                yield Transaction(upgraded)

    @contextmanager
    def writing(self, backup_interval: float = 0) -> Iterator[Transaction]:
        """Everything or nothing is written. Creates the store if there is none.

        A store that holds decisions is then backed up, if it was not in the last so many seconds.
        """
        if not self.path.exists():
            self._check_not_lost()
        with self._connected(self.path) as connection:
            self._begin_writing(connection)
            yield (transaction := Transaction(connection))
            holds_work = transaction.holds_work()
            connection.execute("COMMIT")
        if holds_work:
            back_up(self.path, backup_interval)

    @contextmanager
    def _connected(self, path: Path | str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as connection:
                yield connection
        except sqlite3.Error as error:
            damaged = type(error) is sqlite3.DatabaseError
            advice = self._how_to_restore() if damaged else ""
            problem = f"cannot be used ({error}). Nothing was changed. {advice}"
            raise FileError(self.path, problem.rstrip()) from error

    def _begin_writing(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        if (version := self._version(connection)) != schema.VERSION:
            if version:
                back_up(self.path)
            schema.bring_up_to_date(connection, version)

    @contextmanager
    def _upgraded(self, stored: sqlite3.Connection, version: int) -> Iterator[sqlite3.Connection]:
        """An earlier release's store is upgraded in place or, on a read-only disk, in a copy."""
        if version:
            try:
                self._begin_writing(stored)
                stored.execute("COMMIT")
            except sqlite3.OperationalError as error:
                read_only = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
                if error.sqlite_errorcode & 0xFF not in read_only:
                    raise
                stored.rollback()
            else:
                yield stored
                return
        with self._connected(":memory:") as copy:
            if version:
                stored.backup(copy)
            schema.bring_up_to_date(copy, version)
            yield copy

    def _version(self, connection: sqlite3.Connection) -> int:
        """0 for an empty database. One that this release cannot use is refused."""
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            self._check_not_lost()
            return 0
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if application != schema.APPLICATION_ID or version < min(schema.MIGRATIONS):
            raise FileError(self.path, "is some other program's database.")
        if version > schema.VERSION:
            raise FileError(self.path, "is from a newer thesaurus-builder. Upgrade to open it.")
        return int(version)

    def _check_not_lost(self) -> None:
        """A new store would have no decisions, and its exports would replace those that have."""
        folder = self.path.parent
        if not (folder / "thesaurus.toml").exists() and not (folder / ".written").exists():
            return
        if any(any(folder.glob(pattern)) for pattern in _EARLIER_WORK):
            state = "empty" if self.path.exists() else "missing"
            raise FileError(
                self.path,
                f"is {state}, but this project has been built before, and that file held its "
                f"decisions. Nothing was changed. {self._how_to_restore()} To start afresh "
                "instead, use a new folder.",
            )

    def _how_to_restore(self) -> str:
        if backups := backups_in(self.path.parent):
            return f"To restore it, copy {backups[-1]} to its place, as {STORE_FILE}."
        return "Put it back from your own backup."
