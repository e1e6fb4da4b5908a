"""The words of a heading, and those that head a column of terms in any kind of table."""

import re
import unicodedata

# In English, German, French, Spanish, Italian, Portuguese and Dutch.
TERM_HEADINGS = (
    "pref label, preferred label, preferred term, preferred name, preferred, term, label, name, "
    "descriptor, concept, keyword, heading, subject heading, tag, entry, default label, "
    "display name, pt, begriff, bezeichnung, benennung, vorzugsbenennung, vorzugsbegriff, "
    "deskriptor, schlagwort, stichwort, terme, libelle, nom, descripteur, terme prefere, mot cle, "
    "intitule, termino, nombre, etiqueta, termine, nome, termo, naam, voorkeursterm, trefwoord"
)


def words_of(text: str) -> list[str]:
    """
    >>> words_of("parentIRIs"), words_of("Libellé_2*"), words_of("NAICSCode")
    (['parent', 'iris'], ['libelle', '2'], ['naics', 'code'])
    """
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", plain)
    return re.findall(r"[^\W\d_]+|\d+|^#$", spaced.casefold())


def heading_keys(names: str) -> set[str]:
    """Each of these names, also in the plural, as its `words_of` run together.

    >>> sorted(heading_keys("id, stop word"))
    ['id', 'stopword', 'stopworde', 'stopwordes', 'stopwords']
    """
    keys = {"".join(words_of(name.strip())) for name in names.split(",")}
    return keys | {key + ending for key in keys if len(key) > 3 for ending in ("s", "es", "e")}
