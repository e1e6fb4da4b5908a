"""The published site's own words in German and French. Any other language gets the English."""

from thesaurus_builder.thesaurus.model import primary_language

_LANGUAGES = "en", "de", "fr"
_TABLE = """
Browse | Durchblättern | Parcourir
A to Z | A bis Z | De A à Z
Hierarchy | Hierarchie | Hiérarchie
Language | Sprache | Langue
Letters | Buchstaben | Lettres
Search | Suchen | Rechercher
Search terms | Begriffe suchen | Chercher un terme
released on | veröffentlicht am | publiée le
Concepts | Begriffe | Concepts
Creator | Urheber | Auteur
Publisher | Herausgeber | Éditeur
Licence | Lizenz | Licence
Downloads | Downloads | Téléchargements
List of changes | Liste der Änderungen | Liste des modifications
Top concepts | Oberste Begriffe | Concepts de tête
All {} top concepts | Alle {} obersten Begriffe | Les {} concepts de tête
Collections | Gruppen | Collections
Place in the hierarchy | Platz in der Hierarchie | Place dans la hiérarchie
This concept is deprecated: do not use it for new indexing. \
| Dieser Begriff ist veraltet und nicht mehr zur Indexierung zu verwenden. \
| Ce concept est obsolète : ne plus l’employer pour indexer.
Use instead | Stattdessen benutzen | Employer plutôt
Definition | Definition | Définition
Scope note | Verwendungshinweis | Note d’application
Note | Anmerkung | Note
Example | Beispiel | Exemple
History note | Historische Anmerkung | Note historique
Source | Quelle | Source
Used for | Benutzt für | Employé pour
use | benutze | employer
Broader | Oberbegriffe | Termes génériques
Narrower | Unterbegriffe | Termes spécifiques
Related | Verwandte Begriffe | Termes associés
generic | generisch | générique
partitive | partitiv | partitif
instance | Instanz | instance
In collections | In Gruppen | Dans les collections
In other languages | In anderen Sprachen | Dans d’autres langues
Exact match | Genaue Entsprechung | Équivalence exacte
Close match | Ähnliche Entsprechung | Équivalence proche
Broad match | Weitere Entsprechung | Équivalence plus générale
Narrow match | Engere Entsprechung | Équivalence plus spécifique
Related match | Verwandte Entsprechung | Équivalence associée
Created | Angelegt | Création
Modified | Geändert | Modification
Changes | Änderungen | Modifications
A node label: it groups concepts, and is not for indexing. \
| Eine Zwischenüberschrift: Sie ordnet Begriffe und dient nicht zur Indexierung. \
| Un relais virtuel : il regroupe des concepts et ne sert pas à indexer.
A collection: it groups concepts, and is not for indexing. \
| Eine Gruppe: Sie ordnet Begriffe und dient nicht zur Indexierung. \
| Une collection : elle regroupe des concepts et ne sert pas à indexer.
Under | Unter | Sous
Members | Mitglieder | Membres
None | Keine | Aucun
A triangle opens a branch. A term followed by … has narrower terms on its own page. \
| Ein Dreieck öffnet einen Zweig. Auf … folgen Unterbegriffe, die auf der eigenen Seite stehen. \
| Un triangle ouvre une branche. Un terme suivi de … a des termes spécifiques sur sa propre page.
Searching needs JavaScript. Without it, use \
| Die Suche braucht JavaScript. Ohne JavaScript hilft \
| La recherche demande JavaScript. À défaut, voir
deprecated | veraltet | obsolète
Concepts found for “{}”: {}. | Begriffe zu „{}“: {}. | Concepts trouvés pour « {} » : {}.
The first {} are shown. | Die ersten {} werden gezeigt. | Les {} premiers sont affichés.
Type a term, or part of one, in the box above. \
| Geben Sie oben einen Begriff oder einen Teil davon ein. \
| Saisissez un terme, ou une partie, dans le champ ci-dessus.
"""
_ROWS = {row[0]: row for row in (line.split(" | ") for line in _TABLE.strip().splitlines())}


def wording_language(tag: str) -> str:
    return code if (code := primary_language(tag)) in _LANGUAGES else "en"


def worded(english: str, language: str) -> str:
    """
    >>> worded("Used for", "de"), worded("IRI", "fr")
    ('Benutzt für', 'IRI')
    """
    return _ROWS[english][_LANGUAGES.index(language)] if english in _ROWS else english
