"""Identifiers for new concepts and groups, and the IRIs that they follow."""

import hashlib
import re
from collections import Counter
from collections.abc import Container, Iterable
from itertools import chain, count

from thesaurus_builder.thesaurus.model import label_key
from thesaurus_builder.thesaurus.values import PLACEHOLDER_BASE_IRI, Label


def new_identifier(label: Label, taken: Container[str], prefix: str = "c") -> str:
    """A short hash of the language and label, suffixed if taken.

    It begins with a letter, so that no spreadsheet reads it as a number.
    """
    text, language = label_key(label)
    stem = prefix + hashlib.sha256(f"{language}:{text}".encode()).hexdigest()[:8]
    choices = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(choice for choice in choices if choice not in taken)


def is_iri(text: str) -> bool:
    return bool(re.fullmatch(r"(https?://|urn:|mailto:)\S+", text))


def usual_namespace(iris: Iterable[str]) -> str:
    spaces = Counter(iri[: max(map(iri.rfind, "/#:")) + 1] for iri in iris)
    return min(spaces, key=lambda space: (-spaces[space], space), default=PLACEHOLDER_BASE_IRI)
