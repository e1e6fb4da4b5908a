"""German: nouns by their capitals, inflection by dictionary, and heads inside compounds."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache

import numpy as np

from thesaurus_builder.arrays import Integers
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.base import Key, Language, by_name_kind
from thesaurus_builder.language.german_nouns import (
    SHORTEST_PART,
    article,
    has_no_singular,
    lemma,
    masculine,
    nominative_plural,
    singular_is_usual,
)
from thesaurus_builder.language.variables import is_wordlike
from thesaurus_builder.language.word_classes import WordClass, by_word_class

_ENDING = re.compile(r"(?<=.{3})e[mnrs]?$")
_STRONG_ENDINGS = {"der": "er", "die": "e", "das": "es"}
_OLD_SHARP_S = re.compile(r"(?i)(schlu|schu|flu|genu|proze|(?:er|an|nach)la|me)ß")
_ADJECTIVE_STEM = re.compile(
    r".{3,}(?:ig|lich|isch|bar|al|ell|iv|end)|.*ge.{3,}t(?<!schaft)|besonder"
)
_SUFFIXES = "schaft", "heit", "keit"
# A "Verkauf" is no kind of "Kauf".
_VERB_PREFIXES = frozenset("auf aus bei dar durch ein emp ent mit nach über ver vor zer".split())


def _declined(stems: str) -> str:
    return " ".join(stem + end for stem in stems.split() for end in ("e", "em", "en", "er", "es"))


class German(Language):
    function_words = by_word_class(
        D="der die das dem den des ein kein sein ihr deren dessen zwei drei vier fünf sechs zehn "
        + _declined("""ein kein sein ihr unser dies jen jed all solch welch ander manch einig mehrer
        beid weiter sonstig folgend jeweilig genannt bestimmt entsprechend betreffend gleich viel
        sämtlich etwaig vorgenannt
        verschieden erst zweit letzt derselb bezeichnet übrig bisherig vorherig zugehörig"""),
        P="""ab am an auf aus außer bei beim bis durch für gegen gegenüber gemäß hinter im in
        innerhalb ins mit nach neben ohne seit statt trotz um unter vom von vor während wegen zu zum
        zur zwischen über als wie""",
        C="und oder sowie bzw",
        B="ist sind war waren sei wird werden wurde wurden worden hat haben hatte hatten",
        M="""kann können muss muß müssen darf dürfen soll sollen will wollen ich du er sie es wir
        man""",
        F="""aber auch bereits da dabei dadurch dafür daher damit dann darauf dass daß davon dazu
        denn doch dort falls hier immer insbesondere jedoch mehr nicht noch nur ob schon sehr sich
        so sofern sondern soweit was weil wenn wer wo zwar nr vgl""",
    )
    generic_words = frozenset(
        """abbildung absatz abschnitt angabe anwendung art artikel beispiel bereich ende ergebnis
        fall folge form frage grund höhe jahr kapitel monat nummer person prozent rahmen regel satz
        seite sinn tabelle tag teil umfang weise woche zahl zeit zeitpunkt zusammenhang
        zweck""".split()
    )
    phrase_pattern = re.compile("A?N")
    capitalises_nouns = compounds = True
    designators = by_name_kind(law="gesetz gesetzbuch verordnung")
    naming = r"\b(?:sogenannte[mnrs]?|so genannte[mnrs]?|nennt man|bezeichnet man als|Begriff)"
    # A phrase that narrows the sense may come first: "Wärme im engeren Sinn ist die …"
    defining = (
        r"(?:(?:im|in|nach) (?:[^\W\d]+ ){2,5})?(?:ist|sind) (?:eine?|der|die|das|jede[rs]?|alle)\b"
        r"|bezeichnet|bedeutet"
    )
    declaring = r"bezeichnet|(?:ist|wird|sind|werden) definiert als"
    pointing = r"Dies(?:e[mnrs]?)?|Solche[mnrs]?|[Dd]a(?:bei|her|mit|zu)|[Hh]ier|Abbildung|\?"
    renaming = r"auch(?: genannt| bekannt als| bezeichnet als)|auch als|oder auch|kurz"
    exemplifying = r"wie(?: etwa| zum Beispiel)?|insbesondere|zum Beispiel|z\. ?B\.|namentlich"
    articles, both, either = "d(?:er|ie|as|e[mns])|eine?", "(?:und|sowie)", "oder"
    conjunction = "und"
    definite_articles = frozenset("der die das dem den des".split())
    indefinite_articles = frozenset("ein eine einem einen einer eines".split())
    opposite_prefixes = ("nicht", "un", "in")

    def fold(self, word: str) -> str:
        return word if word in self.function_words else _base_form(word)

    def is_variable(self, word: str) -> bool:
        """A compound may be new, but it ends in a word."""
        last = word.rpartition("-")[2]
        ends = (last[cut:] for cut in range(SHORTEST_PART, len(last) - SHORTEST_PART))
        is_compound = last.isalpha() and any(self.commonness(end) > 2 for end in ends)
        return not (is_compound or is_wordlike(last, self.code))

    def content_class(self, spelling: str) -> WordClass:
        if spelling[0].isupper():
            return WordClass.N
        declined = _ENDING.search(spelling) and _base_form(spelling) != spelling
        return WordClass.A if declined and not _is_noun(spelling) else WordClass.V

    def tag(self, shard: Shard) -> Integers:
        classes = super().tag(shard)
        # A sentence's first word has a capital whatever its class.
        opening = shard.sentence_starts[:-1]
        numbers, places = np.unique(shard.words[opening], return_inverse=True)
        spellings = (shard.spellings[number] for number in numbers)
        lowered = [self.word_class(s if _is_noun(s.lower()) else s.lower()) for s in spellings]
        classes[opening] = np.array(lowered, np.int8)[places]
        # "Sanierungs- und Abwicklungsplan" begins with half a word.
        cut = np.array([spelling == "-" for spelling in shard.spellings])[shard.words]
        classes[np.roll(cut, -1) & (classes == WordClass.N)] = WordClass.F
        # "zu versteuerndes Einkommen" means something else without its "zu".
        to = shard.by_spelling(lambda spelling: spelling == "zu", bool)
        present = shard.by_spelling(lambda spelling: _ENDING.sub("", spelling)[-2:] == "nd", bool)
        classes[np.roll(to, 1) & present & (classes == WordClass.A)] = WordClass.F
        return classes

    def citation_forms(self, labels: list[str], spellings: Iterable[str]) -> list[str]:
        """In the nominative, with no article: "eigener Geschäftsanteil"."""
        phrases = [spelling.rpartition(" ") for spelling in spellings]
        nouns = {noun for _, _, noun in phrases}
        # Only the neuter has "-es" before a noun that has no ending.
        neuter = {n for a, _, n in phrases if a.endswith("es") and lemma(n) == n and n[-1] != "s"}
        return [_citation_form(label, nouns, neuter) for label in labels]

    def parted(self, key: Key, terms: Container[Key]) -> Key:
        last = key[-1]
        heads = [head for (head,) in self.heads((last,)) if last.endswith(head)]
        # The dictionary parts what the terms do not: "Konzern|abschluss" is akin to "Konzern".
        usable = (head for head in heads if self._is_compound(last.removesuffix(head), head, terms))
        if not (
            head := next((one for one in heads if (one,) in terms), None) or next(usable, None)
        ):
            return key
        first = last.removesuffix(head)
        first = next((stem for stem in _stems(first) if (stem,) in terms), first)
        return (*key[:-1], first, *self.parted((head,), terms))

    def _is_compound(self, first: str, head: str, terms: Container[Key]) -> bool:
        """Not an everyday word, such as "Unternehmen", whose parts nobody thinks of."""
        is_noun = len(head) > SHORTEST_PART and self.commonness(head) > 3 and _is_noun(head)
        if not is_noun or head in _SUFFIXES or self.commonness(first + head) > 4.5:
            return False
        return any(
            (stem,) in terms or (len(stem) > SHORTEST_PART + 1 and self.commonness(stem) > 3.5)
            for stem in _stems(first)
        )

    def heads(self, key: Key) -> Iterator[Key]:
        """The last word, and then each ending of it that could be the last part of a compound."""
        classes = [self.word_class(word) for word in key]
        linking = (WordClass.D, WordClass.P, WordClass.C)
        end = next((n for n in range(1, len(key)) if classes[n] in linking), len(key))
        yield from (key[start:end] for start in range(end == len(key), end))
        word = key[end - 1]
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART):
            first = word[:cut]
            stems = first, first.removesuffix("s"), first + "en", first + "e"
            if (
                first not in _VERB_PREFIXES
                and word[cut:] not in _SUFFIXES
                and max(map(self.commonness, stems)) > 2
            ):
                yield (_base_form(word[cut:]),)


def _stems(first: str) -> list[str]:
    """What a compound's first part may be, without the letters that join it to the next."""
    return [first, _base_form(first), *(first.removesuffix(joint) for joint in ("s", "es", "n"))]


def _is_noun(word: str) -> bool:
    return lemma(word.capitalize())[0].isupper() and (
        lemma(word)[0].isupper() or lemma(word) == word or lemma(word).endswith("n")
    )


@cache
def _base_form(word: str) -> str:
    """A noun's singular or an adjective's stem. Verbs stay apart from the nouns made of them."""
    for _ in range(2):  # The dictionary takes "Obersten" to "Oberste", and that to "Oberst".
        noun = lemma(word.capitalize())
        if noun[0].isupper() and not _is_adjective(word):
            word = noun.lower()  # which may be spelled like one: "Gläubiger"
    return (_ENDING.sub("", word) if _is_adjective(word) else word).replace("ß", "ss")


def _is_adjective(word: str) -> bool:
    noun, other, stem = lemma(word.capitalize()), lemma(word), _ENDING.sub("", word)
    participle = stem.endswith(("t", "nd")) and noun[0].islower() and other != word
    return other == stem != word or participle or bool(_ADJECTIVE_STEM.fullmatch(stem))


def _citation_form(label: str, used: Container[str], neuter: Container[str]) -> str:
    adjective, _, noun = label.rpartition(" ")
    singular = lemma(noun) if lemma(noun)[0].isupper() and not noun.isupper() else noun
    if has_no_singular(singular):
        is_singular = False
    elif singular == noun or noun.endswith("s"):
        is_singular = True
    elif adjective[:1].isupper():  # a name: "Vereinte Nationen"
        is_singular = False
    else:
        is_singular = singular in used or singular_is_usual(noun)
    if is_singular:
        singular = masculine(singular)
        ending = "es" if singular in neuter else _STRONG_ENDINGS[article(singular)]
        noun = _OLD_SHARP_S.sub(r"\1ss", singular)
    else:
        noun, ending = nominative_plural(noun), "e"
    if " " not in adjective:
        adjective = _ENDING.sub(ending, adjective)
    return f"{adjective} {noun}".strip()
