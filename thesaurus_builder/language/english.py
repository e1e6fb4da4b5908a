"""English: its wordings, plurals and heads, and word classes by their neighbours."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key, Language, by_name_kind
from thesaurus_builder.language.english_words import (
    FUNCTION_WORDS,
    american,
    dictionary_class,
    irregular_plurals,
    noun_odds,
    singular,
)
from thesaurus_builder.language.word_classes import WordClass, among

_UNCOUNTABLE = re.compile(r".*(?:ing|ness|ism|ics|ity|ogy|omy|ware|ship|[ae]nce|ion|ment|sis|s)")
_LATIN_OBJECTS = ("diem", "capita", "annum", "vitro", "vivo", "situ", "utero")
_LATIN_START = re.compile("|".join(_LATIN_OBJECTS), re.IGNORECASE)


def _odds(**by_class: float) -> Floats:
    return np.array([by_class.get(member.name, 0.0) for member in WordClass], np.float32)


# Log-odds that a word is a noun and not a verb, by its neighbour's class. The second row is for
# words in -s: "cash flow" and "banks lend" are settled by agreement, "cash flows" is not.
_SURE = {"D": 4.5, "A": 3.5, "J": 2.5, "S": 5.0, "K": 5.0, "P": 4.5, "G": 2.0, "E": 2.5, "Q": 1.5}
_BY_PREVIOUS = np.stack(
    [
        _odds(**_SURE, N=3.0, L=-3.0, T=-2.0, M=-6.0, R=-2.5, W=-1.5, F=-1.5, V=2.0, B=2.0, X=2.0),
        _odds(**_SURE, N=0.0, L=-1.5, T=4.0, M=-4.0, R=-3.0, W=-2.0, F=-1.5, V=3.0, B=3.0, Z=0.5),
    ]
)
_BY_NEXT = np.stack(
    [
        _odds(D=-3.0, K=3.0, B=3.0, M=1.0, Z=1.5, Q=-1.0, A=-1.0, S=-2.0, V=2.0, P=0.5, C=0.5),
        _odds(D=-4.0, K=2.5, B=4.0, M=1.0, Z=2.0, Q=-2.0, A=-2.0, J=-2.0, N=-2.0, L=-2.0, V=3.0),
    ]
)


class English(Language):
    function_words = FUNCTION_WORDS
    generic_words = frozenset(
        """ability addition advantage amount answer appendix approach area article aspect attention
        author basis beginning case category change chapter characteristic choice
        circumstance combination comparison concept conclusion consequence consideration context
        course day deal degree description detail difference disadvantage discussion effect end
        event example exception exhibit explanation extent fact feature fig figure focus
        form goal group half idea illustration impact importance increase decrease instance
        introduction issue item kind lack level link list look lot majority manner matter means
        meaning mind month name need note number order outcome overview page paper paragraph part
        people percent percentage person piece place point portion possibility presence problem
        purpose question range reason reference respect rest result review role scenario section
        sense series set side situation sort step study summary table term text textbook thing time
        today topic total type understanding use variety version video view way website week word
        year activity alternative analysis calculation column component evaluation factor guideline
        hour method process quantity requirement source system technique""".split()
    )
    phrase_pattern = re.compile(
        r"(?:RX|[AJNLSGE])?[AJNLSGEX]{0,3}[NLGJ]"  # generally accepted accounting principles
        r"|[AJNE]?[NL][AJX]"  # accounts payable
        r"|[AJNGE]{0,2}[NLG][KPT]D?[AJNGES]{0,2}[NLG][AX]?"  # cost of goods sold
        r"|[AJN]?[NLG]C[NLG][NL]?"  # research and development
        r"|[AJN]?[NL]Q|[AJN]?Q[NL]"  # vitamin D, T cell
        r"|A"  # if it turns out to be used as a noun
    )
    designators = by_name_kind(
        organisation="""academy administration agency alliance army assembly association authority
        bank board bureau center centre church college commission committee community company
        conference congress corp corporation corps council court department directorate division
        federation force foundation government guild hospital house inc institute
        institution laboratory league library llc ltd ministry museum navy office organisation
        organization parliament party plc school secretariat senate service society team tribunal
        trust union unit university""",
        law="""accord act agreement amendment bill charter code constitution convention covenant
        declaration decree directive law ordinance pact protocol regulation statute treaty""",
        place="""airport avenue basin bay building canyon city coast county desert district gulf
        island kingdom lake mountain ocean park peninsula province region republic river road sea
        square state strait street valley""",
        product="app application platform portal software suite",
        other="campaign initiative network program programme project",
    )
    name_cues = by_name_kind(
        organisation="at join joined joining joins",
        product="use uses using via install installing launch open into",
        person="mr mrs ms dr prof professor president senator judge justice king queen sir",
    )
    naming = r"\b(?:called|known as|termed|referred to as|defined as|calls?|the term)"
    defining = (
        r"(?:is|are) (?:defined as|an?|the|any|one|those|when)\b|refers? to|means|describes|denotes"
        r"|(?:occurs?|arises?|exists?|happens?) when|measures? (?:the|how)|states? that"
        r"|represents? (?:an?|the)\b|consists? of"
    )
    declaring = (
        r"(?:(?:is|are|can be|may be) (?:\w+ly )?defined as|refers? to|denotes|means(?! that))"
    )
    pointing = (
        r"[Tt]h(?:is|ese)|Th(?:at|ey|ose|us|e(?:n|refore| (?:other|first|second|third|last)))|Its?"
        r"|Such|So|But|And|[Hh]owever|Another|[Hh]ere|[Ff]igure|[Ee]xample|[Yy]our?|[Ww]e|our|\?"
        r"|examples|First|Finally|Note|Latin|Greek|also (?:called|known|referred)"
        r"|All|Some|Many|Most|(?:previously|formerly|now) (?:called|known)|I|us|my"
    )
    appraising = (
        r"(?:is|are) (?:one of|(?:an?|the) (?:very|really|fairly|relatively|more|most|less|best"
        r"|worst|good|great|bad|poor|excellent|wonderful|important|useful|helpful|valuable|handy"
        r"|powerful|popular|key|basic|major|primary|essential|vital|critical|crucial|big|huge|easy"
        r"|simple|difficult|serious|different|perfect|ideal|fun|nice|effective))"
    )
    renaming = (
        r"(?:(?:which |that |)(?:is|are) |)(?:(?:also|sometimes|often|commonly|otherwise|more|"
        r"simply|usually|frequently|colloquially|informally|popularly|better|formerly|previously|"
        r"now) )+(?:called|known as|termed|referred to as)|aka|a\.k\.a\.?|short for"
    )
    exemplifying = r"such as|including|includes?|like|for example|especially|e\.g\."
    articles, both, either = "the|an?", "and", "or"
    conjunction = "and"
    definite_articles, indefinite_articles = frozenset({"the"}), frozenset({"a", "an"})
    opposite_prefixes = ("non", "un", "in", "im", "ir", "il", "dis", "de", "anti", "a")

    def fold(self, word: str) -> str:
        return singular(word)

    def is_irregular(self, word: str) -> bool:
        one = singular(word)
        return word not in (one, one + "s", one + "es", one[:-1] + "ies")

    def is_word(self, word: str) -> bool:
        return len(word) > 6 or word in FUNCTION_WORDS or singular(word) in wordnet.words().uses

    def respelled(self, word: str) -> str:
        """
        >>> [English("en").respelled(word) for word in ("labour", "amortisation", "tour", "prise")]
        ['labor', 'amortization', 'tour', 'prise']
        """
        return american(word)

    def plural(self, label: str, *, countable: bool = False) -> str:
        """A name stays as it is; so does a noun that is not known or likely to be countable."""
        words = label.split(" ")
        place = self.last_before_function_word(words)
        while place and _follows_its_noun(words[place].lower()):
            place -= 1
        head = words[place]
        if head.islower() and head.isalpha() and singular(head) == head:
            irregular = (many for many, one in irregular_plurals().items() if one == head)
            # The regular form is first, since a rare word's forms are all equally unknown.
            regular = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|z|ch|sh)$", r"\1e", head))
            forms = [regular + "s", head + "s", head + "es", head[:-1] + "ies", *irregular]
            many = max((f for f in forms if singular(f) == head), key=self.commonness, default="")
            # Mass nouns have plurals too ("waters", "inflations"), but far rarer ones.
            rarer_by = 0.6 if _UNCOUNTABLE.fullmatch(head) else 1.1
            if many and (countable or self.commonness(many) > self.commonness(head) - rarer_by):
                words[place] = many
        return " ".join(words)

    def content_class(self, spelling: str) -> WordClass:
        word = spelling.lower().replace("’", "'")
        if word.endswith(("'d", "'ll", "'ve", "'re", "n't")):
            return WordClass.M
        if word.endswith(("'s", "s'")):
            return WordClass.S
        return dictionary_class(word)

    def word_class(self, spelling: str) -> WordClass:
        return WordClass.N if spelling in ("US", "IT", "WHO") else super().word_class(spelling)

    def tag(self, shard: Shard) -> Integers:
        classes = shard.by_spelling(_word_class, np.int8)
        odds = shard.by_spelling(noun_odds, np.float32)
        unsure = np.flatnonzero(np.isfinite(odds) & among(classes, "NL"))
        as_noun = classes[unsure]
        in_s = (as_noun == WordClass.L).astype(np.intp)
        classes[unsure[odds[unsure] < -1]] = WordClass.V
        for _ in range(2):  # the second round sees what the first made of the neighbours
            context = _BY_PREVIOUS[in_s, classes[unsure - 1]] + _BY_NEXT[in_s, classes[unsure + 1]]
            classes[unsure] = np.where(odds[unsure] + context > 0, as_noun, WordClass.V)

        before, after = np.roll(classes, 1), np.roll(classes, -1)
        classes[(classes == WordClass.E) & among(before, "NLBMWRF")] = WordClass.X
        acting = among(after, "D") | (among(before, "BR") & ~among(after, "Z"))
        classes[(classes == WordClass.G) & acting] = WordClass.V
        classes[among(classes, "AJ") & among(before, "M")] = WordClass.V

        # A verb with a capital inside a sentence is a name, as is one that is the subject.
        capital = shard.by_spelling(str.istitle)
        inside = ~among(before, "ZMQ") & ~among(after, "D")
        named = capital & (classes == WordClass.V) & (inside | among(after, "B"))
        classes[named] = WordClass.N
        # In "per diem" and "in vitro" the preposition is part of the phrase.
        objects = np.flatnonzero(among(before, "P") & shard.by_spelling(_LATIN_START.match))
        words = (shard.spellings[word].lower() for word in shard.words[objects].tolist())
        objects = objects[np.array([singular(word) in _LATIN_OBJECTS for word in words], bool)]
        classes[objects], classes[objects - 1] = WordClass.N, WordClass.A
        return classes

    def heads(self, key: Key) -> Iterator[Key]:
        """
        >>> list(English("en").heads(("average", "cost", "of", "capital")))
        [('cost', 'of', 'capital'), ('average', 'cost'), ('cost',)]
        """
        if len(key) == 1:
            return
        classes = list(map(_word_class, key))
        if WordClass.C in classes:
            return
        linking = (WordClass.K, WordClass.P, WordClass.T)
        end = next((n for n in range(1, len(key) - 1) if classes[n] in linking), len(key))
        trailing = (WordClass.A, WordClass.E, WordClass.Q)
        if end > 1 and classes[end - 1] in trailing and classes[end - 2] != WordClass.A:
            end -= 1
        yield from (key[start:] for start in range(1, end))
        if end < len(key):
            yield from (key[start:end] for start in range(end))


_word_class = cache(English("en").word_class)


def _follows_its_noun(word: str) -> bool:
    found = dictionary_class(word)
    postposed = word.endswith("able") and len(word) > 6 and word != "variable"
    return found in (WordClass.A, WordClass.E) or (found == WordClass.J and postposed)
