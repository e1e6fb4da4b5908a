"""The label or note in a reply. Whatever does not have that form is not used."""

import re
import unicodedata

from thesaurus_builder.corpus.word_frequencies import word_frequencies, zipf
from thesaurus_builder.thesaurus.checks.labels import tidy_text
from thesaurus_builder.thesaurus.model import primary_language

_MOST_WORDS, _LONGEST_LABEL, _NOTE_LENGTHS = 6, 80, range(15, 401)
_LEAD = re.compile(r"^(?:[-*•]\s+|\d[.)]\s+)?(?:\*{0,2}[\w ]{3,20}:\*{0,2}\s+)?")
_REFUSAL = re.compile(r"(?i)(?:i|i'm|i’m|sorry|as an ai|unfortunately|there is no)[ ,]")
_LIST = re.compile(r"[\w -]{3,40}(?:, [\w -]{3,40})+")
_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{4}\.) (?=[A-ZÀ-Ý])")
_MORE_ENGLISH = 0.5  # in Zipf units a word; a loanword has less
_LABEL_MARKS = " -‐–'’&/().+"


def label_in(reply: str) -> str | None:
    """Empty if the model says that there is none, and None if the reply is no label.

    >>> [label_in(x) for x in ('Heading: **"Paid leave"**.', "None.", "Sure! Here it is:", "<b>")]
    ['Paid leave', '', None, None]
    >>> label_in("administration, management")
    'administration'
    """
    text = _first_line(reply).removesuffix(".").strip("*_`\"'“”„«» ").removesuffix(".")
    if _LIST.fullmatch(text) and not _REFUSAL.match(text):
        text = text.partition(",")[0]
    if text.casefold() in ("none", "n/a", "unknown"):
        return ""
    is_plain = all(unicodedata.category(x)[0] in "LMN" or x in _LABEL_MARKS for x in text)
    is_short = len(text) <= _LONGEST_LABEL and len(text.split()) <= _MOST_WORDS
    is_name = text[:1].isalnum() and any(map(str.isalpha, text)) and not _REFUSAL.match(text)
    return text if is_plain and is_short and is_name else None


def note_in(reply: str, passages: str) -> str | None:
    """Its first sentence, unless it has a figure that the passages lack.

    >>> note_in("Definition: leave of up to 12 weeks. It is paid.", "You get 12 weeks.")
    'Leave of up to 12 weeks.'
    >>> note_in("Leave of up to 14 weeks.", "You get 12 weeks.")
    """
    text = _first_line(reply)
    if re.fullmatch(r'["“][^"“”]*["”]', text):
        text = text[1:-1]
    text = _SENTENCE_END.split(text)[0]  # what a small model adds is seldom of use
    invented = set(re.findall(r"\d+", text)) - set(re.findall(r"\d+", passages))
    if len(text) not in _NOTE_LENGTHS or text[-1] in ":?" or invented or _REFUSAL.match(text):
        return None
    first = text.split()[0]
    text = text[0].upper() + text[1:] if first.islower() else text
    return text if text[-1] in ".。!" else f"{text}."


def is_english_instead(text: str, language: str) -> bool:
    """A small model falls back on English, whatever it is asked for.

    >>> [is_english_instead(x, "de") for x in ("management board", "Vorstand", "Marketing")]
    [True, False, False]
    """
    code, words = primary_language(language), re.findall(r"[^\W\d_]+", text)
    if code == "en" or not word_frequencies(code):
        return False
    return sum(zipf(word, "en") - zipf(word, code) for word in words) > _MORE_ENGLISH * len(words)


def _first_line(reply: str) -> str:
    line = re.sub(r"[\ud800-\udfff\ufffe\uffff]", "", reply.strip().partition("\n")[0])
    return _LEAD.sub("", tidy_text(unicodedata.normalize("NFC", " ".join(line.split()))))
