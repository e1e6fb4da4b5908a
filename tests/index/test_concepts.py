import pytest

from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.index.concepts import find_concepts

SKOS = """
@prefix : <http://www.w3.org/2004/02/skos/core#> .
<urn:x:pump> a :Concept; :prefLabel "Pumps"@en, "Ventil"@de .
<urn:x:bilge> a :Concept; :prefLabel "Pump, Bilge"@en-GB; :hiddenLabel "bildge pump"@en .
<urn:x:hull> a :Concept; :prefLabel "hull"@en; :altLabel "shell"@en .
<urn:x:old> a :Concept; :prefLabel "boat"@en; <http://www.w3.org/2002/07/owl#deprecated> true .
"""
TEXTS = "A boat has bilge pumps, a pump and a bildge pump.", "Its shell is a hull. Die Ventile."


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en-US", [(0, "bilge"), (0, "pump"), (0, "bilge"), (1, "hull"), (1, "hull")]),
        ("de", [(1, "pump")]),
        ("fr", []),
    ],
)
def test_concepts_in_use_are_found_by_their_labels_in_the_language(tmp_path, language, expected):
    (tmp_path / "boats.ttl").write_text(SKOS)
    thesaurus = read_thesaurus(tmp_path / "boats.ttl")
    documents = [Document(str(n), (Paragraph(text),)) for n, text in enumerate(TEXTS)]
    found = find_concepts(thesaurus, language, make_shards(documents, language))
    names = [thesaurus.iri(found.concepts[term])[6:] for term in found.stream.terms]
    assert list(zip(found.stream.documents.tolist(), names, strict=True)) == expected
    counted = [thesaurus.iri(concept)[6:] for concept in found.counts().elements()]
    assert sorted(counted) == sorted(names)
