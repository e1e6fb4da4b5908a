"""French: plurals by rule, word classes by endings and neighbours, and heads on the left."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from thesaurus_builder.arrays import Integers
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.base import Key, Language, by_name_kind
from thesaurus_builder.language.variables import is_wordlike
from thesaurus_builder.language.word_classes import WordClass, by_word_class

_ADJECTIVE = re.compile(r".{3,}(?:ique|[ae]le|el|elle|if|ive|eux|euse|[ai]ble|aire|al|ienne|ien)")
_PARTICIPLE = re.compile(r".{2,}(?:ée?|ante?|ie?|ue?|ite?|ise?)")
_BEFORE_NOUNS = re.compile(
    r"(?:court|moyen|haut|grand|petit|fort)e?s?|(?:longue|basse|faible)s?|long", re.I
)


def _agreeing(words: str) -> str:
    return " ".join(word + end for word in words.split() for end in ("", "e", "s", "es"))


class French(Language):
    function_words = by_word_class(
        D="""le la les l' un une ce cet cette ces son sa ses leur leurs notre nos votre vos chaque
        tout toute tous toutes plusieurs quelques certain certains certaine certaines autre autres
        même mêmes tel telle tels telles deux trois quatre cinq aucun aucune différent différents
        différente différentes divers diverses suivant suivante suivants suivantes premier première
        dernier dernière nombreux nombreuses précédent précédente deuxième troisième quatrième
        second seconde six sept huit dix""",
        K="de d' du des à",
        P="""au aux après avant avec chez comme contre dans depuis dès en entre lors malgré par
        parmi pendant pour sans selon sous sur vers via afin grâce côté coté""",
        C="et ou ni",
        B="est sont était étaient sera seront soit être été a ont avait avoir étant ayant",
        M="""je j' tu il elle on nous vous ils elles se s' ne n' qui peut peuvent doit doivent faut
        va vont c' y""",
        F="""ainsi alors aussi bien car cela celle celles celui ceux ceci cependant ci comment déjà
        donc dont encore enfin ensuite ici lorsque lorsqu' lui mais moins non où pas peu plus puis
        puisque puisqu' qu' quand que quel quelle si souvent toujours très trop jusqu' etc lequel
        laquelle lesquels lesquelles """
        + _agreeing("""considéré proposé utilisé étudié présenté obtenu décrit choisi retenu
        concerné cité mentionné envisagé illustré indiqué évoqué défini correspondant existant
        important"""),
    )
    generic_words = frozenset(
        """an année annexe article aspect besoin but cadre cas chapitre compte effet ensemble
        exemple façon fait figure fin fois fonction forme jour lieu manière mise mois niveau nombre
        ordre page paragraphe part partie place point problème question raison rapport résultat
        section sorte suite tableau temps terme titre type utilisation valeur avantage
        caractéristique conclusion critère différence difficulté élément étape étude généralité
        hypothèse importance inconvénient intérêt introduction méthode méthodologie moment objectif
        possibilité présence principe remarque résumé situation solution sujet synthèse thèse
        zéro""".split()
        + [f"{length} terme" for length in ("court", "moyen", "long")]
    )
    phrase_pattern = re.compile(r"G?[NJ][AJNE]?[AJ]?(?:KD?G?[NJ][AJE]?){0,2}")
    designators = by_name_kind(
        organisation="""agence association banque comité commission conseil cour fédération institut
        ministère office organisation parlement société union université""",
        law="charte code convention directive loi protocole règlement traité",
    )
    naming = r"\b(?:appelée?s?|nommée?s?|dénommée?s?|dite?s?|on appelle|le terme)"
    defining = r"(?:est|sont) (?:une?|le|la|les|des)\b|est l'|désigne|se définit|correspond à"
    declaring = r"désigne|se définit|est définie? comme"
    pointing = r"[Cc]e(?:t|tte|s|la|ci)?|Ils?|Elles?|[Nn]ous|[Ii]ci|[Ff]igure|[Ee]xemple|\?"
    renaming = r"(?:aussi|également|encore|parfois) (?:appelée?s?|nommée?s?|dite?s?)"
    exemplifying = r"tel(?:le)?s? que|comme|notamment|par exemple"
    articles, both, either = "l[ea']|les|une?|des", "et", "ou"
    conjunction = "et"
    definite_articles = frozenset("le la les l' l’".split())
    indefinite_articles = frozenset({"un", "une"})
    opposite_prefixes = ("non", "in", "im", "dé", "dés", "a", "anti")

    def fold(self, word: str) -> str:
        # Capitals are often typed without their accent: "Energie".
        if word.startswith("e") and self.commonness(f"é{word[1:]}") > self.commonness(word) + 0.5:
            word = f"é{word[1:]}"
        if word in self.function_words or not word.endswith(("s", "x")):
            return word
        forms = [word[:-1], re.sub("aux$", "al", word), re.sub("aux$", "ail", word)]
        if _lemma(word) in forms:
            return _lemma(word)
        # The dictionary takes "charges" to a verb and "actives" to the masculine.
        return word[:-1] if word.endswith("es") or not _is_known(word) else word

    def is_variable(self, word: str) -> bool:
        return not any(is_wordlike(x, self.code) or _is_known(x) for x in word.split("-") if x)

    def agrees(self, word: str) -> bool:
        return (
            word.endswith(("ive", "euse", "elle", "ulle", "ale", "aux", "ienne"))
            and _lemma(word) != word
        )

    def content_class(self, spelling: str) -> WordClass:
        word = self.fold(spelling.lower())
        lemma = _lemma(word)
        if _ADJECTIVE.fullmatch(word):
            return WordClass.J
        if word.endswith(("ement", "mment")) and not _is_known(word + "s") and _is_known(word):
            return WordClass.R
        if word.endswith(("ellement", "ilement", "iquement", "ivement", "alement", "eusement")):
            return WordClass.R if word not in ("renouvellement", "signalement") else WordClass.N
        if word.endswith("uire") and _is_known(word):
            return WordClass.V
        if lemma != word and lemma.endswith(("er", "ir", "re")):
            return WordClass.E if _PARTICIPLE.fullmatch(word) else WordClass.V
        if word.endswith(("er", "ir", "re")) and _is_known(word) and not _is_known(word + "s"):
            return WordClass.V
        return WordClass.A if lemma != word and word.endswith("e") else WordClass.N

    def tag(self, shard: Shard) -> Integers:
        classes = super().tag(shard)
        before = np.roll(classes, 1)
        infinitive = np.array([_is_infinitive(s) for s in shard.spellings])[shard.words]
        open_class = np.isin(classes, (WordClass.V, WordClass.A, WordClass.E)) & ~infinitive
        classes[open_class & np.isin(before, (WordClass.D, WordClass.K))] = WordClass.N
        classes[(classes == WordClass.N) & (before == WordClass.M)] = WordClass.V
        # "le réseau relie les centrales"
        subject = np.isin(np.roll(classes, 1), (WordClass.N, WordClass.A, WordClass.J))
        acting = subject & (np.roll(classes, -1) == WordClass.D)
        classes[acting & np.isin(classes, (WordClass.N, WordClass.A, WordClass.E))] = WordClass.V
        # "à court terme": these adjectives come first, and so end no phrase.
        first = np.array([bool(_BEFORE_NOUNS.fullmatch(s)) for s in shard.spellings])[shard.words]
        classes[first & ~np.isin(before, (WordClass.D, WordClass.K))] = WordClass.A
        classes[first & np.isin(np.roll(classes, -1), (WordClass.N, WordClass.J))] = WordClass.G
        return classes

    def head_word(self, label: str) -> str:
        return label.split()[0]

    def heads(self, key: Key) -> Iterator[Key]:
        """
        >>> list(French("fr").heads(("réseau", "de", "transport", "public")))
        [('réseau', 'de', 'transport'), ('réseau',)]
        """
        ends = range(len(key) - 1, 0, -1)
        return (key[:end] for end in ends if key[end - 1] not in self.function_words)


@cache
def _lemma(word: str) -> str:
    from simplemma import lemmatize

    return lemmatize(word, lang="fr").lower()


def _is_infinitive(word: str) -> bool:
    return word.endswith(("er", "ir", "uire", "ndre", "ttre", "aître"))


def _is_known(word: str) -> bool:
    from simplemma import is_known

    return is_known(word, lang="fr")
