"""The tables of `project.sqlite`, and the steps from each released version to the present one."""

import sqlite3
from collections.abc import Callable

from thesaurus_builder.store import version_2

APPLICATION_ID = 0x54485342  # "THSB"
VERSION = 3

# Entry n takes a store from version n to n + 1. Never change one that has been released.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {2: version_2.upgrade}

_TABLES = (
    # The text that was counted, so that evidence outlives the files that it came from.
    """documents (number INTEGER PRIMARY KEY, id TEXT NOT NULL, title TEXT NOT NULL,
        category TEXT NOT NULL, paragraphs BLOB NOT NULL)""",
    # The last build's results; the next build replaces all but the assistant's suggestions.
    "draft (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # Every label that has had an identifier. No identifier ever leaves it.
    """identifiers (language TEXT NOT NULL, label TEXT NOT NULL, id TEXT NOT NULL,
        PRIMARY KEY (language, label))""",
    # The reviewers' log, numbered from 1 without gaps. An undo is an entry of its own.
    """decisions (number INTEGER PRIMARY KEY, time TEXT NOT NULL, reviewer TEXT NOT NULL,
        summary TEXT NOT NULL, undoes INTEGER, sheet TEXT NOT NULL, assessments TEXT NOT NULL)""",
    # What each row of a sheet asked, so that it can come back after any rebuild.
    "sheet_rows (id TEXT PRIMARY KEY, subject TEXT NOT NULL)",
    # The rows in each part of a series of sheets, so that the next part goes on from them.
    "sheet_parts (series TEXT PRIMARY KEY, parts TEXT NOT NULL)",
    # Each release whole, so that its IRIs are known whatever becomes of its folder.
    """releases (number INTEGER PRIMARY KEY, version TEXT NOT NULL, date TEXT NOT NULL,
        concepts INTEGER NOT NULL, changes INTEGER NOT NULL, base_iri TEXT NOT NULL,
        thesaurus BLOB NOT NULL)""",
    # The edition being extended, if any, so that the project opens without its file.
    """edition (checksum TEXT NOT NULL, notices TEXT NOT NULL, numbering TEXT NOT NULL,
        thesaurus BLOB NOT NULL)""",
    # What the IRIs of accepted concepts end in, by the house style of that thesaurus.
    "aliases (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
)
_REFUSED_CHANGES = ("update", "delete")


def bring_up_to_date(connection: sqlite3.Connection, version: int) -> None:
    """Within the caller's transaction. An empty database has version 0."""
    if version == 0:
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        for table in _TABLES:
            connection.execute(f"CREATE TABLE {table}")
    else:
        for change in _REFUSED_CHANGES:
            connection.execute(f"DROP TRIGGER decisions_refuse_{change}")
        for step in range(version, VERSION):
            MIGRATIONS[step](connection)
    for change in _REFUSED_CHANGES:
        connection.execute(
            f"""CREATE TRIGGER decisions_refuse_{change} BEFORE {change} ON decisions
            BEGIN SELECT RAISE(ABORT, 'decisions are only ever added'); END"""
        )
    connection.execute(f"PRAGMA user_version = {VERSION}")
