"""How a thesaurus forms the last part of its IRIs, so that new concepts can do the same."""

import re
import unicodedata
import uuid
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

from thesaurus_builder.thesaurus.model import Thesaurus

NumberingKind = Literal["number", "uuid", "a-b", "a_b", "aB", "AB", "hash"]

_MOST = 0.6
_NUMBER = re.compile(r"(\D*)(\d{1,30})(-[\dX])?")
_UUID = re.compile(r"(.*?)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SPELLED: tuple[NumberingKind, ...] = ("a-b", "a_b", "aB", "AB")


class Numbering(NamedTuple):
    """A number has at least `width` digits, and `last` is the highest so far."""

    kind: NumberingKind = "hash"
    prefix: str = ""
    width: int = 1
    last: int = 0
    check_digit: bool = False

    def names(self, concept: str, label: str) -> Iterator[str]:
        """What a new concept's IRI could end in, best first.

        >>> next(Numbering("number", "D", 6, 66331).names("c1", "ankle"))
        'D066332'
        >>> next(Numbering("a_b").names("c1", "Stage director"))
        'stage_director'
        """
        if self.kind == "number":
            numbers = (f"{n:0{self.width}}" for n in count(self.last + 1))
            yield from (
                self.prefix + n + (_check_digit(n) if self.check_digit else "") for n in numbers
            )
        elif self.kind == "uuid":
            yield from (
                f"{self.prefix}{uuid.uuid5(uuid.NAMESPACE_OID, f'{concept} {n}')}" for n in count()
            )
        else:
            stem = (self.kind != "hash" and _spelled(label, self.kind)) or concept
            yield stem
            yield from (f"{stem}-{n}" for n in count(2))

    def after(self, name: str) -> "Numbering":
        """The same, once this name has been used."""
        found = _NUMBER.fullmatch(name)
        if self.kind == "number" and found and found[1] == self.prefix:
            return self._replace(last=max(self.last, int(found[2])))
        return self


def numbering_of(thesaurus: Thesaurus) -> Numbering:
    """The way that most of the concepts under its base IRI are named."""
    base = thesaurus.metadata.base_iri
    names = {
        concept: iri.removeprefix(base)
        for concept in thesaurus.concepts
        if (iri := thesaurus.iri(concept)).startswith(base)
    }
    enough = max(_MOST * len(names), 1)
    numbers = [found for found in map(_NUMBER.fullmatch, names.values()) if found]
    if len(numbers) >= enough:
        prefixes = Counter(found[1] for found in numbers)
        prefix = max(sorted(prefixes), key=prefixes.__getitem__)
        if 2 * prefixes[prefix] > len(numbers):
            width = min(len(found[2]) for found in numbers if found[1] == prefix)
            checked = sum(found[3] == _check_digit(found[2]) for found in numbers) >= enough
            numbering = Numbering("number", prefix, width, check_digit=checked)
            for iri in _mentioned(thesaurus):
                numbering = numbering.after(iri.removeprefix(base))
            return numbering
    uuids = Counter(found[1] for found in map(_UUID.fullmatch, names.values()) if found)
    if uuids.total() >= enough:
        return Numbering("uuid", max(sorted(uuids), key=uuids.__getitem__))
    spelled = {
        kind: sum(name == _spelled(thesaurus.name(c), kind) for c, name in names.items())
        for kind in _SPELLED
    }
    kind = max(spelled, key=spelled.__getitem__)
    # Such names are often shortened by hand, or outlive the label that they were made from.
    return Numbering(kind) if 2 * spelled[kind] >= enough else Numbering()


def _check_digit(number: str) -> str:
    """As STW has it."""
    return f"-{sum(place * int(digit) for place, digit in enumerate(number, 1)) % 7}"


def _mentioned(thesaurus: Thesaurus) -> Iterator[str]:
    """Also a number that is only linked to, or that names a scheme or a label, is taken."""
    yield from map(thesaurus.iri, (*thesaurus.concepts, *thesaurus.groups, *thesaurus.statements))
    yield from (thesaurus.iri(end) for link in thesaurus.links() for end in link[::2])
    yield from (thesaurus.iri(c) for held in thesaurus.concepts.values() for c in held.replaced_by)


def _spelled(label: str, kind: NumberingKind) -> str:
    plain = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", label.casefold()))
    words = re.findall(r"[a-z0-9]+", plain)
    if kind in ("a-b", "a_b"):
        return kind[1].join(words)
    joined = "".join(map(str.capitalize, words))
    return joined if kind == "AB" else joined[:1].lower() + joined[1:]
