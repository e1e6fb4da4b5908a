"""The thesaurus being extended, as the store holds it, and the IRIs given in its style."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace

from thesaurus_builder.project.releases import last_released
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.review.decisions import accepted_in
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.log import read_log
from thesaurus_builder.store.packing import pack, unpack
from thesaurus_builder.thesaurus.matching import concept_at
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.numbering import Numbering, numbering_of
from thesaurus_builder.thesaurus.values import ConceptId, Label, Metadata


@dataclass(frozen=True)
class Edition:
    """`notices` say where it was at odds with the decisions made before it was loaded."""

    thesaurus: Thesaurus
    checksum: str
    notices: tuple[str, ...] = ()


def base_of(edition: Edition | None, settings: Settings, released_iri: str | None) -> Thesaurus:
    """The edition, or an empty thesaurus, described as the settings say where they say anything."""
    base = edition.thesaurus.copy() if edition else Thesaurus()
    given, unset = settings.metadata(), Metadata()
    stated = {f.name: getattr(given, f.name) for f in fields(Metadata)}
    changes = {name: value for name, value in stated.items() if value != getattr(unset, name)}
    inherited = base.metadata.language
    same = edition and primary_language(inherited) == primary_language(given.language)
    changes["language"] = inherited if same else given.language
    if released_iri:
        changes["base_iri"] = released_iri
    base.metadata = replace(base.metadata, **changes)
    return base


def read_edition(database: sqlite3.Connection) -> Edition | None:
    row = database.execute("SELECT thesaurus, checksum, notices FROM edition").fetchone()
    return Edition(unpack(row[0]), row[1], tuple(json.loads(row[2]))) if row else None


def read_numbering(database: sqlite3.Connection) -> Numbering | None:
    row = database.execute("SELECT numbering FROM edition").fetchone()
    return Numbering(*json.loads(row[0])) if row else None


def save_edition(database: sqlite3.Connection, edition: Edition | None, base: Thesaurus) -> None:
    """`base` is what `base_of` makes of it. Accepted concepts get IRIs that it has left free."""
    row = database.execute("SELECT checksum FROM edition").fetchone()
    if edition and row == (edition.checksum,):
        return
    earlier = read_numbering(database)
    database.execute("DELETE FROM edition")
    if not edition:
        return
    numbering = numbering_of(edition.thesaurus)
    if earlier:  # a number that an earlier edition used is not free either
        numbering = numbering.after(f"{earlier.prefix}{earlier.last}")
    accepted, aliases = dict(accepted_in(read_log(database))), read_aliases(database)
    released = last_released(database) or Thesaurus()
    for concept in accepted.keys() - aliases.keys():
        if base.iri(concept) in released.concepts:
            database.execute("INSERT INTO aliases VALUES (?, ?)", (concept, concept))
    taken = {}
    for concept, name in aliases.items():
        numbering = numbering.after(name)
        holder = concept_at(base, base.metadata.base_iri + name)
        if holder and concept not in base.concepts:
            taken[concept] = holder
            database.execute("DELETE FROM aliases WHERE id = ?", (concept,))
    row = (edition.checksum, json.dumps(numbering), pack(edition.thesaurus))
    database.execute("INSERT INTO edition VALUES (?, '[]', ?, ?)", row)
    give_aliases(database, base, accepted.items())
    aliases = read_aliases(database)
    notices = [
        f"This edition uses {base.iri(holder)} for “{base.name(holder)}”, so "
        f"“{accepted[concept].text}” is now {base.metadata.base_iri}{aliases[concept]}"
        for concept, holder in taken.items()
    ]
    database.execute("UPDATE edition SET notices = ?", (json.dumps([*notices, *edition.notices]),))


def read_aliases(database: sqlite3.Connection) -> dict[ConceptId, str]:
    return dict(database.execute("SELECT id, name FROM aliases ORDER BY rowid"))


def apply_aliases(aliases: Mapping[ConceptId, str], state: ReviewState) -> None:
    """A concept that an edition has taken up has the IRI that the edition gives it."""
    for concept, name in aliases.items():
        if concept not in state.derivation.base.concepts:
            state.thesaurus.alias(concept, name)


def give_aliases(
    database: sqlite3.Connection, base: Thesaurus, concepts: Iterable[tuple[ConceptId, Label]]
) -> None:
    """The next IRIs in the house style, once and for ever, to concepts that are accepted."""
    if not (numbering := read_numbering(database)):
        return
    aliases = read_aliases(database)
    used = set(aliases.values())
    for concept, label in concepts:
        if concept not in aliases and concept not in base.concepts:
            aliases[concept] = name = next(
                name
                for name in numbering.names(concept, label.text)
                if name not in used and not concept_at(base, base.metadata.base_iri + name)
            )
            used.add(name)
            numbering = numbering.after(name)
            database.execute("INSERT INTO aliases VALUES (?, ?)", (concept, name))
    database.execute("UPDATE edition SET numbering = ?", (json.dumps(numbering),))
