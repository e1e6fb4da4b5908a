"""English: plurals by rule and dictionary, word classes by dictionary and neighbours."""

import math
import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import (
    Key,
    Language,
    WordClass,
    among,
    by_name_kind,
    word_classes,
)

_FUNCTION_WORDS = word_classes(
    D="""a an the this these those each every any some no all both either neither another other its
    their his her our your my whose such same several many much more most few fewer less least
    various different certain particular numerous own entire previous next following latter
    aforementioned respective additional further one two three four five six seven eight nine ten
    eleven twelve twenty thirty forty fifty hundred thousand million billion trillion""",
    K="of",
    P="""about above across after against along alongside among amongst around as at before behind
    below beneath beside besides between beyond by concerning despite during except for from in
    including inside into like near on onto outside over per regarding since than through throughout
    toward towards under underneath unlike until upon versus via vs with within without""",
    T="to",
    C="and or nor",
    B="am is are was were be been being has have had having isn't aren't wasn't weren't",
    M="""can cannot could may might must shall should will would do does did don't doesn't didn't
    can't won't wouldn't couldn't shouldn't i we you he she it they let let's we'll you'll we've
    you've they're you're we're it's that's there's i'm""",
    W="that which who",
    F="""again ago almost already also although always anybody anyone anything anywhere away because
    but down else enough etc even ever everybody everyone everything everywhere furthermore hence
    here hereby herein herself him himself how however if indeed instead itself just maybe me
    meanwhile moreover myself never nevertheless nobody none nonetheless not nothing now off often
    once ones only others otherwise ourselves out perhaps quite rather so somebody someone something
    sometimes somewhat somewhere soon still them themselves then there thereby therefore therein
    thereof though thus today together too unless up us very what whatever when whenever where
    whereas whereby wherever whether whichever while whilst whoever whom why yes yet yourself due
    according e.g. i.e. et al cf ibid http https www com org html pdf ii iii iv vi vii viii ix""",
)
_PLURAL_ENDINGS = [
    ("s", ""),
    ("ies", "y"),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("hes", "h"),
    ("oes", "o"),
    ("men", "man"),
    ("ae", "a"),
]
_VERB_ENDINGS = [("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("es", ""), ("ies", "y")]
_VERB_SUFFIXES = tuple(end for end, _ in _VERB_ENDINGS)
_COMPARISON = re.compile(r"e(?:r|st)$")
_ADJECTIVE = re.compile(r".{3,}(?:al|ic|ous|ive|ar|ble|ary|ory|less|ful|wise)")
_UNCOUNTABLE = re.compile(r".*(?:ing|ness|ism|ics|ity|ogy|omy|ware|ship|[ae]nce|ion|ment|sis|s)")
_SPELLINGS = [
    (re.compile(british), american)
    for british, american in {
        r"(?<=...)is(?=(?:e[dr]?|ing|ation|ational)$)": "iz",
        r"(?<=...)our": "or",
        r"(?<=..[bt])re$": "er",
        r"[ao]e(?=...)": "e",
        r"(?<=..)ence$": "ense",
        r"(?<=..e)ll(?=ed$|er$|ing$)": "l",
        r"(?<=og)ue$|(?<=gram)me$": "",
        r"sulph": "sulf",
    }.items()
]
_ANY_BRITISH = re.compile("|".join(british.pattern for british, _ in _SPELLINGS))
_LATIN_OBJECTS = ("diem", "capita", "annum", "vitro", "vivo", "situ", "utero")
_UNKNOWN = [0, 0, 0, 0]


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
    function_words = _FUNCTION_WORDS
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
        return _singular(word)

    def is_irregular(self, word: str) -> bool:
        one = _singular(word)
        return word not in (one, one + "s", one + "es", one[:-1] + "ies")

    def is_word(self, word: str) -> bool:
        return len(word) > 6 or word in _FUNCTION_WORDS or _singular(word) in wordnet.words().uses

    def respelled(self, word: str) -> str:
        """
        >>> [English("en").respelled(word) for word in ("labour", "amortisation", "tour", "prise")]
        ['labor', 'amortization', 'tour', 'prise']
        """
        return _american(word)

    def plural(self, label: str, *, countable: bool = False) -> str:
        """A name stays as it is; so does a noun that is not known or likely to be countable."""
        words = label.split(" ")
        linked = (n for n, word in enumerate(words) if n and word in self.function_words)
        place = next(linked, len(words)) - 1
        while place and _follows_its_noun(words[place].lower()):
            place -= 1
        head = words[place]
        if head.islower() and head.isalpha() and _singular(head) == head:
            irregular = (many for many, one in _irregular_plurals().items() if one == head)
            # The regular form is first, since a rare word's forms are all equally unknown.
            regular = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|z|ch|sh)$", r"\1e", head))
            forms = [regular + "s", head + "s", head + "es", head[:-1] + "ies", *irregular]
            many = max((f for f in forms if _singular(f) == head), key=self.commonness, default="")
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
        return _content_class(word)

    def word_class(self, spelling: str) -> WordClass:
        return WordClass.N if spelling in ("US", "IT", "WHO") else super().word_class(spelling)

    def tag(self, shard: Shard) -> Integers:
        classes = shard.by_spelling(_word_class, np.int8)
        odds = shard.by_spelling(_noun_odds, np.float32)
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
        objects = shard.by_spelling(_is_latin_object) & among(before, "P")
        classes[objects], classes[np.roll(objects, -1)] = WordClass.N, WordClass.A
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
    found = _content_class(word)
    postposed = word.endswith("able") and len(word) > 6 and word != "variable"
    return found in (WordClass.A, WordClass.E) or (found == WordClass.J and postposed)


def _irregular_plurals() -> dict[str, str]:
    return wordnet.words().irregular["noun"]


@cache
def _singular(word: str) -> str:
    if not word.endswith(("s", "men", "ae")) and word not in _irregular_plurals():
        return word
    uses = wordnet.words().uses
    own = uses.get(word, _UNKNOWN)
    if word in _FUNCTION_WORDS or len(word) < 4 or word.endswith("ss"):
        return word
    bases = [word.removesuffix(end) + base for end, base in _PLURAL_ENDINGS if word.endswith(end)]
    bases = [base for base in bases if len(base) > 2 and base not in _FUNCTION_WORDS]
    if word in _irregular_plurals():
        bases.append(_irregular_plurals()[word])
    if base := max(bases, key=lambda base: uses.get(base, _UNKNOWN)[0], default=""):
        noun, _, adjective, _ = uses.get(base, _UNKNOWN)
        # A plural with an entry of its own may be another word: goods, earnings, economics, data.
        distinct = own[0] > noun or adjective > noun or word.endswith(("ings", "ics"))
        if noun:
            return word if (own[0] and distinct) or adjective > 8 * noun else base
        if any(own) or word.endswith(("us", "is")):
            return word
        known = next((base for base in bases if base in uses), "")
        if known:  # "payables" is the plural of an adjective used as a noun; "earns" is a verb
            return known if uses[known][2] > uses[known][1] else word
        if word.endswith("s"):
            return re.sub(r"ies$", "y", word) if word.endswith("ies") else _without_s(word)
    return word


@cache
def _american(word: str) -> str:
    if not _ANY_BRITISH.search(word):
        return word
    senses = wordnet.links().senses
    for british, american in _SPELLINGS:
        other = british.sub(american, word)
        if other != word and (other in wordnet.words().uses or "iz" in american):
            meanings = set(senses.get(word, ())), set(senses.get(other, ()))
            if not all(meanings) or meanings[0] & meanings[1]:
                return other
    return word


def _without_s(word: str) -> str:
    if len(word) > 9 and word.endswith(("oses", "yses")):  # shorter ones are sugars: "hexoses"
        return word[:-2] + "is"
    return word[:-2] if word.endswith(("sses", "xes", "shes", "ches")) else word[:-1]


def _verb_uses(word: str) -> int:
    table = wordnet.words()
    bases = [word.removesuffix("s"), table.irregular["verb"].get(word, word)]
    if word.endswith(_VERB_SUFFIXES):
        bases += [word[: -len(end)] + base for end, base in _VERB_ENDINGS if word.endswith(end)]
    return max([table.uses[base][1] for base in bases if base in table.uses], default=0)


def _is_latin_object(spelling: str) -> bool:
    word = spelling.lower()
    return word.startswith(_LATIN_OBJECTS) and _singular(word) in _LATIN_OBJECTS


@cache
def _noun_odds(spelling: str) -> float:
    """Infinite for a word that is never a verb."""
    word = spelling.lower()
    noun, verb = wordnet.words().uses.get(_singular(word), _UNKNOWN)[0], _verb_uses(word)
    return min(max(0.7 * math.log((noun + 0.5) / verb), -2.5), 2.5) if verb else math.inf


@cache
def _content_class(word: str) -> WordClass:
    table = wordnet.words()
    if word not in table.uses and "-" in word.strip("-"):
        last = word.rpartition("-")[2]
        found = WordClass.A if last in _FUNCTION_WORDS else _content_class(last)
        return found if found in (WordClass.N, WordClass.L, WordClass.G) else WordClass.A
    if _singular(word) != word:
        return WordClass.L
    noun, verb, adjective, adverb = table.uses.get(word, _UNKNOWN)
    inflected = _verb_uses(word) if not verb or word in table.irregular["verb"] else 0
    if word.endswith("ing") and (inflected or not (noun or verb)):
        return WordClass.N if noun > inflected else WordClass.G
    if inflected > noun and not word.endswith("s"):
        return WordClass.E
    if adverb > max(noun, verb, adjective):
        return WordClass.R
    if adjective and adjective >= noun and 3 * adjective > verb:
        return WordClass.J if 8 * noun >= adjective else WordClass.A
    if noun:
        return WordClass.N
    if word.endswith("s") and table.uses.get(word[:-1], _UNKNOWN)[0]:
        return WordClass.L
    if verb or inflected:
        return WordClass.V
    compared = _COMPARISON.sub("", word)
    if word in table.irregular["adj"] or any(
        table.uses.get(base, _UNKNOWN)[2] for base in (compared, compared + "e")
    ):
        return WordClass.A
    if word.endswith(("ly", "ed")):
        return WordClass.R if word.endswith("ly") else WordClass.E
    return WordClass.A if _ADJECTIVE.fullmatch(word) else WordClass.N
