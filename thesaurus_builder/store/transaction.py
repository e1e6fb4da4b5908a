"""Every query that reads or changes a store of the present version."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.corpus.packing import Packed
from thesaurus_builder.index.vocabulary import Term, Vocabulary
from thesaurus_builder.review.assisted import AssistantSuggestion
from thesaurus_builder.review.decisions import Decision, Groups
from thesaurus_builder.store import codec
from thesaurus_builder.store.snapshot import (
    Aliases,
    Edition,
    Provenance,
    Register,
    Snapshot,
    Stored,
    StoredBuild,
    StoredRelease,
)
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import ConceptId, Item, Label


class Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute, self._execute_many = connection.execute, connection.executemany

    def _one(self, query: str, *parameters: object) -> Any:
        row = self._execute(query, parameters).fetchone()
        return row[0] if row else None

    def snapshot(self) -> Snapshot:
        return Snapshot(
            revision=self.revision(),
            build=self._build(),
            register=self._register(),
            log=self.decisions(),
            stored_edition=self._edition(),
            aliases=self.aliases(),
            releases=self.releases(),
            stored_release=self.last_release(),
            assisted=self.assisted(),
            assisted_revision=self.assisted_revision(),
        )

    # The last build

    def revision(self) -> int:
        return int(self._one("SELECT value FROM draft WHERE name = 'revision'") or 0)

    def build_id(self) -> str:
        return str(codec.loads(self._one("SELECT value FROM draft WHERE name = 'build'") or '""'))

    def has_draft(self) -> bool:
        return bool(self._one("SELECT 1 FROM draft WHERE name = 'proposals'"))

    def _build(self) -> StoredBuild | None:
        rows = self._execute("SELECT name, value FROM draft")
        stored: dict[str, Stored[Any]] = {name: Stored(value) for name, value in rows}
        if not stored:
            return None
        parts = stored["vocabulary"], stored["runners_up"], stored["set_aside"]
        used_model = stored["used_model"].value if "used_model" in stored else None
        proposals = stored.get("proposals")
        return StoredBuild(stored["build"].value, *parts, proposals, used_model, self.provenance())

    def provenance(self) -> Provenance:
        stored = self._one("SELECT value FROM draft WHERE name = 'provenance'")
        return Provenance(*codec.loads(stored or "[]"))

    def documents(self) -> Iterator[Packed]:
        query = "SELECT id, title, category, paragraphs FROM documents ORDER BY number"
        return map(Packed._make, self._execute(query))

    def document_ids(self) -> list[str]:
        return [id for (id,) in self._execute("SELECT id FROM documents ORDER BY number")]

    def replace_build(
        self,
        build_id: str,
        documents: Iterable[Packed],
        vocabulary: Vocabulary,
        runners_up: Sequence[Term],
        set_aside: Sequence[SetAside],
        proposals: Proposals | None,
        *,
        used_model: bool,
        provenance: Provenance,
    ) -> None:
        has_documents = self.provenance().documents == provenance.documents
        results = {
            "build": build_id,
            "revision": self.revision() + 1,
            "vocabulary": vocabulary,
            "runners_up": runners_up,
            "set_aside": set_aside,
            "proposals": proposals,
            "used_model": used_model,
            "provenance": tuple(provenance),
        }
        self._execute("DELETE FROM draft WHERE name NOT IN ('assisted', 'assisted_revision')")
        self._execute_many(
            "INSERT INTO draft VALUES (?, ?)",
            ((name, codec.dumps(value)) for name, value in results.items() if value is not None),
        )
        if not has_documents:
            self._execute("DELETE FROM documents")
            self._execute_many(
                "INSERT INTO documents VALUES (?, ?, ?, ?, ?)",
                ((number, *document) for number, document in enumerate(documents)),
            )

    def keep_build(self) -> None:
        """Count a build that has found the last one's results to stand."""
        revision = codec.dumps(self.revision() + 1)
        self._execute("UPDATE draft SET value = ? WHERE name = 'revision'", (revision,))

    # The assistant's suggestions, which outlive a build

    def assisted(self) -> tuple[AssistantSuggestion, ...]:
        return tuple(
            codec.loads(self._one("SELECT value FROM draft WHERE name = 'assisted'") or "[]")
        )

    def assisted_revision(self) -> int:
        return int(self._one("SELECT value FROM draft WHERE name = 'assisted_revision'") or 0)

    def replace_assisted(self, suggestions: tuple[AssistantSuggestion, ...]) -> None:
        if suggestions != self.assisted():
            rows = {"assisted": suggestions, "assisted_revision": self.assisted_revision() + 1}
            self._execute_many(
                "INSERT OR REPLACE INTO draft VALUES (?, ?)",
                ((name, codec.dumps(value)) for name, value in rows.items()),
            )

    # Identifiers

    def _register(self) -> Register:
        rows = self._execute("SELECT label, language, id FROM identifiers ORDER BY rowid")
        return {Label(text, language): concept for text, language, concept in rows}

    def register_drafted(self, labels: Iterable[tuple[ConceptId, Label]]) -> None:
        """A label changes its identifier only if it shared that with an older label."""
        self._execute_many(
            """INSERT INTO identifiers VALUES (?, ?, ?)
            ON CONFLICT (language, label) DO UPDATE SET id = excluded.id""",
            ((label.language, label.text, concept) for concept, label in labels),
        )

    def register_accepted(self, labels: Iterable[tuple[ConceptId, Label]]) -> None:
        """So that a later build knows a reviewer's labels if it finds them in the corpus."""
        rows = ((label.language, label.text, concept) for concept, label in labels)
        self._execute_many("INSERT OR IGNORE INTO identifiers VALUES (?, ?, ?)", rows)

    # The log, and sheets

    def decisions(self, after: int = 0) -> tuple[Decision, ...]:
        rows = self._execute(
            """SELECT number, time, reviewer, summary, assessments, undoes, sheet FROM decisions
            WHERE number > ? ORDER BY number""",
            (after,),
        )
        return tuple(
            Decision(number, time, reviewer, summary, codec.loads(assessments), undoes, sheet)
            for number, time, reviewer, summary, assessments, undoes, sheet in rows
        )

    def append_decisions(self, decisions: Iterable[Decision]) -> None:
        rows = (
            (d.number, d.time, d.reviewer, d.summary, d.undoes, d.sheet, codec.dumps(d.assessments))
            for d in decisions
        )
        self._execute_many("INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def holds_work(self) -> bool:
        """Whether anything here could not be had again by building."""
        return bool(self._one("SELECT 1 FROM decisions UNION ALL SELECT 1 FROM releases"))

    def sheet_row(self, row_id: str) -> Item | Groups | AssistantSuggestion | None:
        """What the row with this id asked, if the project handed one out."""
        stored = self._one("SELECT subject FROM sheet_rows WHERE id = ?", row_id)
        return codec.loads(stored) if stored else None

    def add_sheet_rows(self, subjects: Mapping[str, Item | Groups | AssistantSuggestion]) -> None:
        rows = ((row_id, codec.dumps(subject)) for row_id, subject in subjects.items())
        self._execute_many("INSERT OR REPLACE INTO sheet_rows VALUES (?, ?)", rows)

    def concept_row(self, key: str) -> Any:
        """What a row of a concept sheet held, if the project has a record of it."""
        stored = self._one("SELECT subject FROM sheet_rows WHERE id = ?", f"CONCEPT {key}")
        return codec.loads(stored) if stored else None

    def add_concept_rows(self, contents: Mapping[str, object]) -> None:
        rows = ((f"CONCEPT {key}", codec.dumps(content)) for key, content in contents.items())
        self._execute_many("INSERT OR REPLACE INTO sheet_rows VALUES (?, ?)", rows)

    def sheet_parts(self, series: str) -> dict[int, tuple[str, ...]]:
        """The ids of the rows in each part that was handed out."""
        stored = self._one("SELECT parts FROM sheet_parts WHERE series = ?", series)
        return dict(codec.loads(stored)) if stored else {}

    def replace_sheet_parts(self, series: str, parts: Mapping[int, tuple[str, ...]]) -> None:
        row = series, codec.dumps(dict(parts))
        self._execute("INSERT OR REPLACE INTO sheet_parts VALUES (?, ?)", row)

    # The thesaurus being extended

    def _edition(self) -> tuple[Stored[Thesaurus], str, tuple[str, ...]] | None:
        row = self._execute("SELECT thesaurus, checksum, notices FROM edition").fetchone()
        return (Stored(row[0]), row[1], codec.loads(row[2])) if row else None

    def replace_edition(self, edition: Edition | None, aliases: Aliases) -> None:
        self._execute("DELETE FROM edition")
        if edition:
            self._execute(
                "INSERT INTO edition VALUES (?, ?, 'null', ?)",
                (edition.checksum, codec.dumps(edition.notices), codec.pack(edition.thesaurus)),
            )
        self._execute("DELETE FROM aliases")
        self.add_aliases(aliases)

    def aliases(self) -> Aliases:
        names = dict(self._execute("SELECT id, name FROM aliases ORDER BY rowid"))
        return Aliases(names, codec.loads(self._one("SELECT numbering FROM edition") or "null"))

    def add_aliases(self, aliases: Aliases) -> None:
        self._execute_many("INSERT INTO aliases VALUES (?, ?)", aliases.names.items())
        numbering = codec.dumps(aliases.numbering)
        self._execute(
            "UPDATE edition SET numbering = ? WHERE numbering != ?", (numbering, numbering)
        )

    # Releases

    def releases(self) -> tuple[StoredRelease, ...]:
        """Oldest first."""
        query = "SELECT version, date, concepts, changes, base_iri FROM releases ORDER BY number"
        return tuple(map(StoredRelease._make, self._execute(query)))

    def last_release(self) -> Stored[Thesaurus] | None:
        packed = self._one("SELECT thesaurus FROM releases ORDER BY number DESC LIMIT 1")
        return Stored(packed) if packed else None

    def add_release(self, release: StoredRelease, thesaurus: Thesaurus) -> None:
        row = (*release, codec.pack(thesaurus))
        self._execute("INSERT INTO releases VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
