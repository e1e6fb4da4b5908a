"""The capitals and plurals that a thesaurus favours, so that new terms can look like its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from thesaurus_builder.language.base import Language

_MOST = 0.7
_RARELY = 12
_HEADS_ASKED = 500
_CAPITALS = {
    "upper": "Terms are in capitals throughout.",
    "title": "Each main word of a term begins with a capital.",
    "first": "A term begins with a capital.",
    "lower": "Terms are in lower case, but for names.",
}


class HouseStyle:
    """
    >>> from thesaurus_builder.language import language_for
    >>> style = HouseStyle(["Red stars", "Blue stars", "Comets", "Dust"], language_for("en"))
    >>> usage = Counter(light=900, lights=4)
    >>> [style.preferred(term, usage) for term in ("young star", "visible light", "pH meter")]
    ['Young stars', 'Visible light', 'pH meters']
    """

    def __init__(self, labels: Sequence[str], language: Language) -> None:
        self._language = language
        self.capitals = self._usual_capitals(labels)
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        for label in labels if language.code == "en" else ():
            words = re.split(r",| \(", label.lower())[0].split()
            if words and (head := words[language.last_before_function_word(words)]).isalpha():
                self._forms[language.fold(head)][head] += 1
        common = sorted(self._forms.items(), key=lambda entry: -entry[1].total())[:_HEADS_ASKED]
        plurals = sum(forms.total() - forms[one] for one, forms in common)
        countable = sum(forms[one] for one, forms in common if language.plural(one) != one)
        self.plural = plurals > countable

    def in_words(self) -> list[str]:
        number = f"Count nouns are {'plural' if self.plural else 'singular'}."
        capitals = _CAPITALS[self.capitals]
        return [capitals, number] if self._forms else [capitals]

    def preferred(self, label: str, usage: Counter[str]) -> str:
        """`usage` counts the documents' words, in lower case."""
        return self.cased(self._in_number(label, usage))

    def cased(self, label: str) -> str:
        """A word with capitals of its own, as "mRNA" has, keeps them."""
        if self.capitals == "upper":
            return label.upper()
        if self.capitals == "lower":
            return label

        def capitalised(word: re.Match[str]) -> str:
            main = self.capitals == "title" and word[0] not in self._language.function_words
            wanted = word[0].islower() and (main or not word.start())
            return word[0].capitalize() if wanted else word[0]

        return re.sub(r"[\w'’]+", capitalised, label)

    def _in_number(self, label: str, usage: Counter[str]) -> str:
        """As the thesaurus has other terms with this head noun, or else as it has most."""
        words = label.split(" ")
        place = self._language.last_before_function_word(words)
        forms = self._forms.get(words[place], Counter())
        if forms.total() >= (2 if self.plural else 3):
            words[place] = max(sorted(forms), key=forms.__getitem__)
            return " ".join(words)
        plural = self._language.plural(label) if self.plural else label
        one, many = usage[words[place]], usage[plural.split(" ")[place]]
        # In this field it is a mass noun, or there is only one: "light", "the universe".
        return label if one > _RARELY * (many + 1) else plural

    def _usual_capitals(self, labels: Sequence[str]) -> str:
        def mostly(marks: list[bool]) -> bool:
            return sum(marks) > _MOST * len(marks)

        if mostly([label.isupper() for label in labels]):
            return "upper"
        mixed = [label for label in labels if label[:1].isalpha() and not label.isupper()]
        if not mostly([label[0].isupper() for label in mixed]):
            return "lower"
        later = [
            word[0].isupper()
            for label in mixed
            for word in label.split()[1:]
            if word.isalpha() and word.lower() not in self._language.function_words
        ]
        return "title" if mostly(later) and not self._language.capitalises_nouns else "first"
