"""What a column's heading says that it holds."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from thesaurus_builder.formats.tags import standard_tag
from thesaurus_builder.tables.headings import TERM_HEADINGS, heading_keys, words_of
from thesaurus_builder.tables.languages import language_named
from thesaurus_builder.thesaurus.values import MAPPING_KINDS, language_tag


class Certainty(IntEnum):
    NONE = 0
    HINT = 1
    """One word of it is known, as in "Product name"."""
    LIKELY = 2
    """All its words are known, as in "Parent category ID"."""
    USUAL = 3
    EXACT = 4
    """A property's own name, such as skos:broader, or what the user has stated."""


class Heading(NamedTuple):
    """`role` is a tag such as BT or a key of `_ROLES`; it is empty if the heading says nothing.

    `stem` is what the headings of one level share, as "family" in "Family code". `refers_to` is
    the role of the column that a link's heading points at, as "id" in "Parent ID".
    """

    role: str = ""
    certainty: Certainty = Certainty.NONE
    language: str = ""
    separator: str = ""
    stem: str = ""
    refers_to: str = ""


WHOLE, COMMAS = "whole", "commas"
"""Separators that are no plain character: none at all, and commas that are not part of a term."""
_SEPARATORS = {WHOLE: WHOLE, COMMAS: COMMAS, "semicolons": ";", "bars": "|", "slashes": "/"}

# Beside those of `tags`: in English, German, French, Spanish, Italian and Dutch.
_ROLES = {
    "id": "id, identifier, uri, iri, guid, uuid, uid, identifiant, identificador, kennung, @id",
    "key": "#, no, nr, number, num, row, key, nummer, numero, lfd nr, slug",
    "PT": TERM_HEADINGS,
    "UF": "alt, alternative, alternate, alternate label, alias, aliases, aka, also known as, "
    "also called, "
    "variant, entry term, lead in, non descriptor, non preferred, other name, other label, "
    "abbreviation, acronym, synonyme, synonymes, sinonimo, sinonimi, synoniem, synoniemen, "
    "benutzt fur, employe pour, usado por, nichtdeskriptor, abkurzung, npt",
    "hidden": "hidden label, hidden, misspelling",
    "BT": "parent, broader, superclass, subclass of, is a, child of, belongs to, under, pid, "
    "hypernym, superordinate, oberbegriff, oberbegriffe, ubergeordnet, ubergeordneter, eltern, "
    "generique, padre, generico, ouder, bredere",
    "NT": "child, children, narrower, hyponym, unterbegriff, unterbegriffe, specifique, enfant, "
    "hijo, especifico",
    "BTG": "broader generic",
    "BTP": "broader partitive, part of",
    "BTI": "broader instantial, broader instance, instance of",
    "NTG": "narrower generic",
    "NTP": "narrower partitive, has part",
    "NTI": "narrower instantial, narrower instance",
    "RT": "related, associated, verwandt, verwandte begriffe, verwandter begriff, siehe auch, "
    "associe, voir aussi, relacionado",
    "DEF": "definition, description, meaning, explanation, gloss, beschreibung, erlauterung, "
    "definicion, descripcion, definizione, definitie, omschrijving",
    "SN": "scope, usage note, note d application, nota de alcance",
    "NB": "note, comment, remark, anmerkung, bemerkung, kommentar, commentaire, remarque, nota",
    "notation": "notation, code, codigo, codice, classification, class number, kode, schlussel",
    "outline": "outline number, tree number, wbs",
    "deprecated": "deprecated, obsolete, is obsolete, is deprecated, retired, obsoletion reason",
    "replaced": "is replaced by, replaced by, superseded by",
    "created": "created, date created, created date, creation date, created on",
    "modified": "modified, date modified, modified date, last modified, updated, last updated",
    "path": "path, full path, hierarchy, breadcrumb, pfad, chemin, ruta",
    "depth": "depth, indent, tiefe, profondeur",
    "language": "language, lang, locale, lcid, sprache, langue, idioma",
    "qualifier": "qualifier, qualificatif, homonymzusatz",
    "type": "type, term type, kind, typ",
    "status": "status, state, statut",
    "scheme": "scheme, concept scheme, term set name, term set",
    "scheme description": "term set description, scheme description",
    "member": "member, member iris, member uris",
    "collection": "collection, member of, member of collection s, parent collection iris, "
    "member of ordered collection position",
    "relation": "relation, relationship, relation type, relationship type",
    "other": "other",
    "ignore": "ignore, available for tagging, provenance, source, author, owner, editor, date, "
    "version, order, sort order, sort, position, rank, weight, priority, count, frequency, page, "
    "bibliography, reference, url, link, image, quelle, datum, grandparent, top concept",
    "exactMatch": "same as",
    "broadMatch": "broader match, broader matches",
    "narrowMatch": "narrower match, narrower matches",
}
_FOREIGN = {
    "de": heading_keys("begriff, bezeichnung, benennung, vorzugsbenennung, deskriptor, schlagwort"),
    "fr": heading_keys("libelle, descripteur, terme prefere, mot cle, intitule") | {"terme"},
    "es": heading_keys("termino, etiqueta"),
    "nl": heading_keys("naam, voorkeursterm, trefwoord"),
}
_LEVEL = frozenset("level tier lvl lv l ebene stufe niveau nivel livello rang".split())
_GROUPING = frozenset(
    "category categories cat class classes group domain topic subject theme section division area "
    "directorate unit team kingdom phylum aisle series "
    "family segment sector industry department facet branch chapter commodity genus species "
    "type discipline function activity kategorie klasse gruppe bereich thema sachgebiet categorie "
    "classe groupe domaine famille rubrique categoria grupo".split()
)
_RANKS = "top|main|major|super|haupt|ober|minor|sub|unter|sous"
_ENDINGS = {
    "id": "id ids identifier identifiers uri uris iri iris guid uid no nr number key",
    "notation": "code codes notation",
    "PT": "term terms label labels name names title concept concepts keyword text value terme "
    "heading headings caption "
    "termes begriff termino libelle nom bezeichnung",
    "DEF": "description definition",
    "path": "path",
}
_ENDING_ROLES = {word: role for role, words in _ENDINGS.items() for word in words.split()}
_FILLERS = frozenset("the of s unique final current short long full list node item".split())
_PREFIX = re.compile(
    r"(?i)(?:skos|skosxl|dct|dcterms|dc|owl|rdfs?|isothes|iso-thes):|<?https?://(?:www\.w3\.org|purl\.org/(?:dc|iso25964))\S*[/#]"
)


_BY_KEY = {
    key: role
    for role, names in (*_ROLES.items(), *((kind, kind) for kind in MAPPING_KINDS))
    for key in heading_keys(names)
}


def _usual_role(words: list[str]) -> str:
    key = "".join(words)
    if role := _BY_KEY.get(key):
        return role
    tag = standard_tag(key) if key.isalnum() and key not in ("en", "u", "up", "cn") else None
    return "ignore" if tag == "TT" else tag or ""


@lru_cache(4096)
def read_heading(text: str) -> Heading:
    """
    >>> read_heading('skos:altLabel@en-GB(separator=",")')[::2], read_heading("Term No").role
    (('UF', 'en-GB', ''), 'id')
    >>> [read_heading(text)[:3:2] for text in ("Scope note (de)", "French", "name_fr")]
    [('SN', 'de'), ('PT', 'fr'), ('PT', 'fr')]
    """
    if len(text) > 200 or not text:
        return Heading()
    name, *options = re.split(r"[(\[](?!s\))", text.strip())
    language, separator = _options(options)
    name = name.partition("^^")[0].strip(" *>")
    if tagged := re.fullmatch(r"(.+)@([A-Za-z]{2,3}(?:[-_][A-Za-z\d]+)*)", name):
        name, language = tagged[1], language_tag(tagged[2])
    if prefix := _PREFIX.match(name):
        role = _usual_role(words_of(name[prefix.end() :])) or "ignore"
        return Heading(role, Certainty.EXACT, language, separator)
    heading = _by_words(words_of(name))
    rest, named = _without_language(name)
    if named and not language:
        bare = _by_words(rest) if rest else Heading("PT", Certainty.USUAL)
        if bare.certainty > heading.certainty or (rest and bare.certainty == heading.certainty):
            heading, language = bare, named
    return heading._replace(language=language, separator=separator)


def _options(options: list[str]) -> tuple[str, str]:
    language = separator = ""
    for option in options:
        word = option.strip(" *)]")
        if stated := re.search(r'(?i)separator\s*=\s*"(.+?)"', option):
            separator = stated[1]
        elif word.lower() in _SEPARATORS or "comma" in word.lower():
            separator = _SEPARATORS.get(word.lower(), COMMAS)
        elif word != "ID":
            is_code = re.fullmatch(r"[a-z]{2}(-[A-Z]\w+)*", word)
            language = language or language_named(word) or (word if is_code else "")
    return language, separator


def _without_language(name: str) -> tuple[list[str], str]:
    if language := language_named(name):
        return [], language
    regional = re.fullmatch(r"(.+)[\W_]([a-z]{2}[-_][A-Z]{2})", name)
    if regional and (language := language_named(regional[2])):
        return words_of(regional[1]), language
    words = words_of(name)
    for word, rest in ((words[-1], words[:-1]), (words[0], words[1:])) if words else ():
        if word not in ("id", "no", "is") and (language := language_named(word)):
            return rest, language
    return words, ""


def _by_words(words: list[str]) -> Heading:
    if role := _usual_role(words):
        return Heading(role, Certainty.USUAL)
    numbers = [word for word in words if word.isdecimal() and len(word) < 3]
    words = [word for word in words if word not in numbers]
    if not words:
        return Heading()
    numbered = _usual_role(words) if numbers and words[0] not in _LEVEL else ""
    if numbered not in ("", "type"):
        if numbered != "PT":
            return Heading(numbered, Certainty.USUAL, stem=f"level {int(numbers[0])}")
        return Heading("level", Certainty.LIKELY, stem=f"level {int(numbers[0])}")
    if {"language", "lang"} & set(words):
        about = _usual_role([word for word in words if word not in ("language", "lang", "code")])
        return Heading(
            "language",
            Certainty.LIKELY if about or len(words) < 3 else Certainty.HINT,
            refers_to=about,
        )
    endings = [_ENDING_ROLES[word] for word in words if word in _ENDING_ROLES]
    ending = next((role for role in reversed(endings) if role != "PT"), "PT" if endings else "")
    core = [word for word in words if word not in _ENDING_ROLES and word not in _FILLERS]
    groupings = [word for word in core if _is_grouping(word)]
    if _LEVEL.intersection(core) or (numbers and groupings):
        return _level_heading(numbers, ending, core)
    role = _usual_role([word for word in core if word not in groupings] or ["?"])
    if role not in ("", "id", "key", "PT", "notation", "type", "other", "collection", "scheme"):
        return Heading(role, Certainty.LIKELY, refers_to=ending)
    if not core:
        return Heading(ending, Certainty.USUAL) if ending else Heading()
    stem = "".join(core)
    if groupings == core:
        return Heading("level" if ending in ("", "PT") else ending, Certainty.LIKELY, stem=stem)
    if ending and _usual_role(core) in ("PT", "collection"):
        return Heading(ending, Certainty.LIKELY, stem=stem)
    first = _usual_role(core[:1])
    if first in ("BT", "NT", "UF", "RT", "ignore") or _usual_role(core[-1:]) == "ignore":
        return Heading(
            first if first in ("BT", "NT", "UF", "RT") else "ignore",
            Certainty.HINT,
            refers_to=ending,
        )
    if len(words) == 1 and re.fullmatch(r"[a-z]{1,8}id", words[0]):  # as "tid"
        return Heading("id", Certainty.HINT)
    if words[-1] in _ENDING_ROLES:
        return Heading(ending, Certainty.HINT, stem=stem)
    return Heading("level", Certainty.HINT, stem=stem) if _is_grouping(words[-1]) else Heading()


def _is_grouping(word: str) -> bool:
    if word.removesuffix("s") in _GROUPING:
        return True
    bare = re.sub(f"^(?:{_RANKS})+?(?=topic|subject|$)|^(?:{_RANKS})+", "", word)
    is_known = not bare or bare in _GROUPING or bare.removesuffix("s") in _GROUPING
    return is_known or (bare != word and _ENDING_ROLES.get(bare) == "PT")


def _level_heading(numbers: list[str], ending: str, core: list[str]) -> Heading:
    role = "level" if ending in ("", "PT") else ending
    if numbers:
        rest = [word for word in core if word not in _LEVEL and not _is_grouping(word)]
        own = _usual_role(rest) if rest else ""
        certainty = Certainty.HINT if rest and not own else Certainty.USUAL
        return Heading(own or role, certainty, stem=f"level {int(numbers[0])}")
    if len(core) == 1:  # A column "Level" holds each row's depth, if it holds numbers.
        return Heading("level", Certainty.USUAL if len(core[0]) > 2 else Certainty.NONE)
    is_ordinal = core[0] in ("top", "first", "second", "third", "fourth", "fifth", "hierarchy")
    return Heading(role, Certainty.LIKELY if is_ordinal else Certainty.HINT, stem="".join(core))


def heading_language(text: str) -> str:
    """Terms under "Begriff" are German, unless something says otherwise."""
    key = "".join(words_of(text))
    return next((code for code, keys in _FOREIGN.items() if key in keys), "")


def is_heading(cell: str) -> bool:
    return read_heading(cell).certainty >= Certainty.LIKELY


ROLE_NAMES: dict[str, str] = {
    "PT": "term",
    "id": "id",
    "key": "key",
    "notation": "notation",
    **{tag: tag for tag in ("BT", "NT", "RT", "UF", "USE")},
    "level": "level",
    "path": "path",
    "depth": "depth",
    "outline": "outline number",
    "hidden": "hidden label",
    "DEF": "definition",
    "SN": "scope note",
    "NB": "note",
    "EX": "example",
    "HN": "history note",
    "EN": "editorial note",
    "CN": "change note",
    **{tag + kind: tag + kind for tag in ("BT", "NT") for kind in "GPI"},
    **{kind: " ".join(words_of(kind)) for kind in MAPPING_KINDS},
    "replaced": "replaced by",
    **{
        role: role
        for role in "deprecated created modified language qualifier type status scheme".split()
    },
    **{role: role for role in ("scheme description", "collection", "member", "relation", "other")},
    "ignore": "ignore",
}
"""How a user states each role. `read_heading` reads them all."""


def separator_name(separator: str) -> str:
    return next((name for name, each in _SEPARATORS.items() if each == separator), COMMAS)
