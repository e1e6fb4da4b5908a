"""What is known of an English word by itself, from its ending and from WordNet."""

import math
import re
from functools import cache

from thesaurus_builder.language import wordnet
from thesaurus_builder.language.word_classes import WordClass, by_word_class

FUNCTION_WORDS = by_word_class(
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
_VERB_SUFFIXES = ("s", *(end for end, _ in _VERB_ENDINGS))
_COMPARISON = re.compile(r"e(?:r|st)$")
_ADJECTIVE = re.compile(r".{3,}(?:al|ic|ous|ive|ar|ble|ary|ory|less|ful|wise)")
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
_UNKNOWN = [0, 0, 0, 0]


def irregular_plurals() -> dict[str, str]:
    return wordnet.words().irregular["noun"]


def singular(word: str) -> str:
    may_be_plural = word.endswith(("s", "men", "ae")) or word in wordnet.words().irregular["noun"]
    return _singular(word) if may_be_plural else word


@cache
def _singular(word: str) -> str:
    uses = wordnet.words().uses
    own = uses.get(word, _UNKNOWN)
    if word in FUNCTION_WORDS or len(word) < 4 or word.endswith("ss"):
        return word
    bases = [word.removesuffix(end) + base for end, base in _PLURAL_ENDINGS if word.endswith(end)]
    bases = [base for base in bases if len(base) > 2 and base not in FUNCTION_WORDS]
    if word in irregular_plurals():
        bases.append(irregular_plurals()[word])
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
def american(word: str) -> str:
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
    irregular = table.irregular["verb"].get(word)
    if not (irregular or word.endswith(_VERB_SUFFIXES)):
        return table.uses.get(word, _UNKNOWN)[1]
    bases = [word.removesuffix(end) + base for end, base in _VERB_ENDINGS if word.endswith(end)]
    bases += word.removesuffix("s"), irregular or word
    return max([table.uses.get(base, _UNKNOWN)[1] for base in bases])


@cache
def noun_odds(spelling: str) -> float:
    """Infinite for a word that is never a verb."""
    word = spelling.lower()
    if not (verb := _verb_uses(word)):
        return math.inf
    noun = wordnet.words().uses.get(singular(word), _UNKNOWN)[0]
    return min(max(0.7 * math.log((noun + 0.5) / verb), -2.5), 2.5)


@cache
def dictionary_class(word: str) -> WordClass:
    table = wordnet.words()
    if word not in table.uses and "-" in word.strip("-"):
        last = word.rpartition("-")[2]
        found = WordClass.A if last in FUNCTION_WORDS else dictionary_class(last)
        return found if found in (WordClass.N, WordClass.L, WordClass.G) else WordClass.A
    if singular(word) != word:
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
    if word in table.irregular["adj"] or _is_adjective(compared) or _is_adjective(compared + "e"):
        return WordClass.A
    if word.endswith(("ly", "ed")):
        return WordClass.R if word.endswith("ly") else WordClass.E
    return WordClass.A if _ADJECTIVE.fullmatch(word) else WordClass.N


def _is_adjective(word: str) -> bool:
    return wordnet.words().uses.get(word, _UNKNOWN)[2] > 0
