"""A small thesaurus with habits and faults of its own, and documents that go beyond it."""

from thesaurus_builder import build

NS = "https://birds.test/id/"
PREFIXES = f"""\
@prefix : <{NS}> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
:scheme a skos:ConceptScheme ; dct:title "Birds"@en-GB .
"""
EDITION = {
    "B001": '"Birds"@en-GB, "Vögel"@de ; :checkedBy "the editors"',
    "B002": '"Owls"@en-GB ; skos:broader :B001',
    "B003": '"Barn owls"@en-GB ; skos:altLabel "Screech owls"@en-GB ; skos:broader :B002',
    "B004": '"Ducks"@en-GB ; skos:broader :B001 ; skos:related :B001',
    "B005": '"Feather colours"@en-GB',
    "B006": '"Nests"@en-GB',
    "B007": '"The Arctic"@en-GB',
    "B008": '"Wing beat rates"@en-GB',
    "B041": '"Waterfowl"@en-GB ; owl:deprecated true ; dct:isReplacedBy :B004',
}
TEXT = """\
The snowy owl is an owl of the Arctic. A snowy owl hunts by day, unlike the barn owl.
The screech owl is a bird of farms, and the screech owl has a pale feather color.

A diving duck is a duck that feeds in a deep lake. The diving duck builds a nest by the lake.
Waterfowl gather on a lake, and waterfowl are hunted. The feather color of a duck may change.

The wing beat rate (WBR) of a bird depends on its size. The WBR of a snowy owl is low.
An eagle owl is a large owl. The eagle owl takes the nest of another bird in the Arctic.
"""


def turtle(**changes):
    concepts = (EDITION | changes).items()
    return PREFIXES + "".join(
        f":{key} a skos:Concept ; skos:prefLabel {said} .\n" for key, said in concepts if said
    )


def extend(folder, **settings):
    (project := folder / "project").mkdir(exist_ok=True)
    (project / "birds.txt").write_text(TEXT, encoding="utf-8")
    (project / "birds.ttl").write_text(turtle(), encoding="utf-8")
    settings = {"extend": project / "birds.ttl", "use_model": False, "max_terms": 20} | settings
    return build(project / "birds.txt", project, **settings)


def load(editor, **changes):
    """Builds again, from a newer edition."""
    (editor.folder / "birds.ttl").write_text(turtle(**changes), encoding="utf-8")
    return build((), editor.folder)
