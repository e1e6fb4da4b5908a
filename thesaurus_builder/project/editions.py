"""The thesaurus being extended as a base for the project, and the IRIs given in its style."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace

from thesaurus_builder.project.settings import Settings
from thesaurus_builder.review.decisions import accepted_in
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.snapshot import Aliases, Edition, Snapshot
from thesaurus_builder.thesaurus.matching import concept_at
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.numbering import numbering_of
from thesaurus_builder.thesaurus.values import ConceptId, Label, Metadata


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


def adopt(edition: Edition, base: Thesaurus, snapshot: Snapshot) -> tuple[Edition, Aliases]:
    """Give accepted concepts IRIs that a new edition has left free, with a notice of each change.

    `base` is what `base_of` makes of the edition.
    """
    numbering = numbering_of(edition.thesaurus)
    if earlier := snapshot.aliases.numbering:  # a number that it used is not free either
        numbering = numbering.after(f"{earlier.prefix}{earlier.last}")
    accepted, names = dict(accepted_in(snapshot.log)), dict(snapshot.aliases.names)
    released = snapshot.released or Thesaurus()
    taken = {}
    for concept, name in snapshot.aliases.names.items():
        numbering = numbering.after(name)
        holder = concept_at(base, base.metadata.base_iri + name)
        if holder and concept not in base.concepts:
            taken[concept] = holder
            del names[concept]
    for concept in accepted:
        if concept not in snapshot.aliases.names and base.iri(concept) in released.concepts:
            names[concept] = concept
    given = new_aliases(Aliases(names, numbering), base, accepted.items())
    names.update(given.names)
    notices = (
        f"This edition uses {base.iri(holder)} for “{base.name(holder)}”, so "
        f"“{accepted[concept].text}” is now {base.metadata.base_iri}{names[concept]}"
        for concept, holder in taken.items()
    )
    return replace(edition, notices=(*notices, *edition.notices)), Aliases(names, given.numbering)


def new_aliases(
    aliases: Aliases, base: Thesaurus, concepts: Iterable[tuple[ConceptId, Label]]
) -> Aliases:
    """The next IRIs in the house style, once and for ever, for accepted concepts that lack one."""
    if not (numbering := aliases.numbering):
        return Aliases()
    used, names = set(aliases.names.values()), {}
    for concept, label in concepts:
        if concept in aliases.names or concept in names or concept in base.concepts:
            continue
        name = next(
            name
            for name in numbering.names(concept, label.text)
            if name not in used and not concept_at(base, base.metadata.base_iri + name)
        )
        names[concept] = name
        used.add(name)
        numbering = numbering.after(name)
    return Aliases(names, numbering)


def apply_aliases(aliases: Mapping[ConceptId, str], state: ReviewState) -> None:
    """A concept that an edition has taken up has the IRI that the edition gives it."""
    for concept, name in aliases.items():
        if concept not in state.derivation.base.concepts:
            state.thesaurus.alias(concept, name)
