"""The many names that thesauri give to the same few relations."""

import re

from thesaurus_builder.thesaurus.values import MAPPING_KINDS

# Each standard tag, then its other abbreviations (English, French, German, Spanish) and its words.
_NAMES = {
    "USE": ("U SEE EM BS", "use instead"),
    "UF": (
        "EP BF UP",
        "used for, use for, alt label, alternative label, synonym, non preferred term",
    ),
    "BT": ("BTG BTP BTI TG OB", "broader, broader term, parent"),
    "NT": ("NTG NTP NTI TS TE UB", "narrower, narrower term"),
    "RT": ("TA TR VB", "related, related term, see also"),
    "TT": ("", "top term"),
    "SN": ("NA", "scope note"),
    "DEF": ("DF", "definition, description"),
    "NB": ("", "note"),
    "EX": ("", "example"),
    "HN": ("NH", "history note"),
    "EN": ("", "editorial note"),
    "CN": ("", "change note"),
}
_COLUMNS = {
    "id": "id, identifier, uri, iri, concept uri, concept id, term id",
    "PT": "pref label, preferred label, preferred term, term, label, name, descriptor, concept",
    "hidden": "hidden label",
    "notation": "notation, code",
    "deprecated": "deprecated",
    "replaced": "is replaced by, replaced by",
    "created": "created",
    "modified": "modified",
} | {kind: kind for kind in MAPPING_KINDS}


def _key(name: str) -> str:
    return re.sub(r"[\s_.:-]", "", name.casefold())


_ABBREVIATIONS = {short: tag for tag, (rest, _) in _NAMES.items() for short in (tag, *rest.split())}
_TAGS = {_key(short): tag for short, tag in _ABBREVIATIONS.items()} | {
    _key(word + plural): tag
    for tag, (_, words) in _NAMES.items()
    for word in words.split(",")
    for plural in ("", "s")
}
_FIELDS = {
    _key(word + plural): tag
    for tag, words in _COLUMNS.items()
    for word in words.split(",")
    for plural in ("", "s")
}


def standard_tag(name: str) -> str | None:
    """BT2, NT2 and higher skip a level, so that like TT they state no link.

    >>> [standard_tag(name) for name in ("Used For", "skos:broader", "bt1", "NT2", "colour")]
    ['UF', 'BT', 'BT', 'TT', None]
    """
    key = _key(name.removeprefix("skos:"))
    if level := re.fullmatch(r"([bn]t)([1-9]\d?)", key):
        return level[1].upper() if level[2] == "1" else "TT"
    return _TAGS.get(key)


def column_tag(name: str) -> str | None:
    """A concept table has columns for more than relations, but "EN" there is a language."""
    name = re.sub(r"^(skos|dct|dcterms|owl):", "", name, flags=re.IGNORECASE)
    return None if _key(name) == "en" else _FIELDS.get(_key(name)) or standard_tag(name)
