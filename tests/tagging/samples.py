"""A model-written thesaurus and documents, small enough to know every right answer."""

import json

BASE = "http://example.com/"
THESAURUS = f"""\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix : <{BASE}> .
:finance a skos:Concept ; skos:prefLabel "finance"@en, "Finanzwesen"@de .
:lender a skos:Concept ; skos:prefLabel "banks (finance)"@en ; skos:broader :finance ;
    skos:related :loan .
:loan a skos:Concept ; skos:prefLabel "loans"@en, "Darlehen"@de ; skos:broader :finance ;
    skos:altLabel "borrowing"@en .
:mortgage a skos:Concept ; skos:prefLabel "mortgages"@en, "Hypothek"@de ; skos:broader :loan ;
    skos:altLabel "home loans"@en ; skos:hiddenLabel "morgage"@en .
:securities a skos:Concept ; skos:prefLabel "securities"@en ; skos:broader :finance .
:security a skos:Concept ; skos:prefLabel "security"@en .
:land a skos:Concept ; skos:prefLabel "landforms"@en .
:shore a skos:Concept ; skos:prefLabel "banks (rivers)"@en ; skos:broader :land ;
    skos:related :erosion .
:erosion a skos:Concept ; skos:prefLabel "erosion"@en ; skos:broader :land .
:glacier a skos:Concept ; skos:prefLabel "glaciers"@en ; skos:broader :land .
:labour a skos:Concept ; skos:prefLabel "labour market"@en .
:muscle a skos:Concept ; skos:prefLabel "muscle, smooth"@en .
:aids a skos:Concept ; skos:prefLabel "AIDS"@en .
:old a skos:Concept ; skos:prefLabel "usury"@en ; owl:deprecated true .
"""
FILLER = "Nobody who was there that morning could say afterwards quite how it had all begun. " * 3


def write_thesaurus_file(folder, text=THESAURUS):
    (path := folder / "thesaurus.ttl").write_text(text, encoding="utf-8")
    return path


def write_records(folder, texts):
    """A text may be a whole record."""
    records = ({"id": k} | (v if isinstance(v, dict) else {"text": v}) for k, v in texts.items())
    (path := folder / "records.jsonl").write_text("\n".join(map(json.dumps, records)), "utf-8")
    return path


def build_extension(folder):
    """A project of the thesaurus and its documents, in a folder whose name is a secret."""
    from thesaurus_builder import build

    (documents := folder / "documents" / "Client Zebra").mkdir(parents=True)
    for n in range(6):
        text = (
            f"Loans {n}\n\nEach loan has an interest rate. The interest rate of loan {n} is high."
        )
        (documents / f"loan-{n}.txt").write_text(f"{text} {FILLER}", encoding="utf-8")
    for name, text in {
        "house.txt": "Buying a house\n\nA home loan lasts thirty years. Home loans are large.",
        "river.txt": "Erosion\n\nErosion wears away the bank of the river. Erosion never stops.",
        "soup.txt": "<b>Soup</b>\n\nChop the onions, and boil them with salt for an hour or two.",
    }.items():
        (documents / name).write_text(f"{text} {FILLER}", encoding="utf-8")
    (terms := folder / "terms.list").write_text("loans\nerosion\nmortgages", encoding="utf-8")
    extend = write_thesaurus_file(folder)
    return build(documents.parent, folder / "project", extend=extend, terms=terms, use_model=False)
