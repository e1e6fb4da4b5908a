"""The habits of real thesauri are recognised, and the stored copy of one is whole."""

from collections import Counter
from functools import cache

import pytest

from tests.formats.samples import draft, english
from tests.support import shared
from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.formats.rdf.describe import describe
from thesaurus_builder.language import language_for
from thesaurus_builder.language.house_style import HouseStyle
from thesaurus_builder.store.codec import pack, unpack
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.numbering import numbering_of
from thesaurus_builder.thesaurus.renaming import renamed
from thesaurus_builder.thesaurus.values import Concept

REAL = {
    "uat-1.1.0.rdf": ("Young stars", "YoungStar"),
    "yso-archaeology.rdf": ("young stars", "p29718"),
    "doremus-function.ttl": ("young star", "young_star"),
    "gsq-report-types.ttl": ("Young Star", "young-star"),
    "uat-1.0.0-skosxl.rdf": ("Young stars", "c1"),
}


@cache
def real(name):
    return read_thesaurus(shared(f"data/skos/{name}"), language="en")


@pytest.mark.parametrize("name", REAL)
def test_real_thesauri(name):
    thesaurus, (label, ending) = real(name), REAL[name]
    assert BaseVocabulary(thesaurus, "en").style.preferred("young star", Counter()) == label
    assert next(numbering_of(thesaurus).names("c1", "young star")) == ending


@pytest.mark.parametrize("name", [*REAL, None])
def test_the_stored_copy_says_all_that_the_file_said(name):
    thesaurus = real(name) if name else draft()
    copy = renamed(unpack(pack(thesaurus)), str)
    assert describe(copy) == describe(thesaurus)
    assert (copy.concepts, copy.one_sided) == (thesaurus.concepts, thesaurus.one_sided)


@pytest.mark.parametrize(
    ("language", "labels", "term", "styled"),
    [
        ("en", "RED STARS; COMETS", "young star", "YOUNG STARS"),
        ("en", "Cell Wall; Loss of Blood", "cell-free mRNA of rats", "Cell-Free mRNA of Rats"),
        ("en", "Cell wall; Tax; Bank", "Hodgkin's disease", "Hodgkin's disease"),
        ("en", "Rates of tax; Banks", "rate of return", "Rates of return"),
        ("en", "Banks; Loans; Bonds; Tax law; Case law", "labour law", "Labour law"),
        ("de", "Offene Stelle; Freier Beruf", "freie öffentliche Hand", "Freie öffentliche Hand"),
        ("fr", "Éoliennes; Pales", "énergie solaire", "Énergie solaire"),
    ],
)
def test_capitals_and_number(language, labels, term, styled):
    style = HouseStyle(labels.split("; "), language_for(language))
    assert style.preferred(term, Counter()) == styled


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("9 10 7", "11"),
        ("D000009 D000010 Q1", "D000011"),
        ("c_330 c_7", "c_331"),
        ("10000-1 10001-6", "10002-4"),  # three of STW's descriptors
        ("10000-3 10001-9", "10002"),
        ("TermA TermB", "NewTerm"),
        ("termA termB", "newTerm"),
        ("x7f3a q9b2c", "c1"),
    ],
)
def test_numbering(names, expected):
    thesaurus = Thesaurus()
    for name, letter in zip(names.split(), "abc", strict=False):
        thesaurus.put(Concept(name, english(f"term {letter}")))
    assert next(numbering_of(thesaurus).names("c1", "new term")) == expected
