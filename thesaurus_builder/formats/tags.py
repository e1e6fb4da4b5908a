"""The many names that thesauri give to the same few relations."""

import re

from thesaurus_builder.thesaurus.values import BROADER_TAGS, NARROWER_TAGS

BROADER, NARROWER = tuple(BROADER_TAGS.values()), tuple(NARROWER_TAGS.values())
LINKS = (*BROADER, *NARROWER, "RT")

# Each standard tag, then its other abbreviations (English, French, German, Spanish) and its words.
_NAMES = {
    "USE": ("U SEE EM BS", "use instead"),
    "UF": (
        "EP BF UP",
        "used for, use for, alt label, alternative label, synonym, non preferred term",
    ),
    "BT": ("TG OB", "broader, broader term, parent"),
    "NT": ("TS TE UB", "narrower, narrower term"),
    "BTG": ("", "broader generic, broader term generic"),
    "BTP": ("", "broader partitive, broader term partitive"),
    "BTI": ("", "broader instantial, broader term instance"),
    "NTG": ("", "narrower generic, narrower term generic"),
    "NTP": ("", "narrower partitive, narrower term partitive"),
    "NTI": ("", "narrower instantial, narrower term instance"),
    "RT": ("TA TR VB", "related, related term, see also"),
    "TT": ("", "top term"),
    "SN": ("NA", "scope note"),
    "DEF": ("DF", "definition, description"),
    "NB": ("", "note"),
    "EX": ("", "example"),
    "HN": ("NH", "history note"),
    "EN": ("NP", "editorial note"),
    "CN": ("NC", "change note"),
}


def _key(name: str) -> str:
    return re.sub(r"[\s_.:-]", "", name.casefold())


_ABBREVIATIONS = {short: tag for tag, (rest, _) in _NAMES.items() for short in (tag, *rest.split())}
_TAGS = {_key(short): tag for short, tag in _ABBREVIATIONS.items()} | {
    _key(word + plural): tag
    for tag, (_, words) in _NAMES.items()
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


def is_true(text: str) -> bool:
    return text.lower() not in ("false", "no", "n", "0", "nein", "non", "falsch", "faux", "-")
