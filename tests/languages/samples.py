"""Model-written texts on one subject, which are not translations of each other."""

ENGLISH = """
The turbine is a machine that turns in the wind. The rotor of the turbine drives the generator,
and the generator sends electricity to the battery. A transformer raises the voltage of the
generator. The battery stores electricity for the night. The rotor has a brake, and the brake stops
the rotor in a storm. The voltage of the battery falls in winter. A storm can damage the
transformer.
"""
FRENCH = """
La turbine est une machine qui tourne dans le vent. Le rotor de la turbine entraîne le générateur,
et le générateur envoie de l'électricité à la batterie. Un transformateur est relié au générateur.
La batterie garde l'électricité pour la nuit. Un oiseau vole près du rotor, et le cadastre est à la
mairie. Le cadastre ne montre pas un oiseau. La mairie paie le transformateur de la turbine.
"""
GERMAN = """
Die Turbine ist eine Maschine, die sich im Wind dreht. Der Rotor der Turbine treibt den Generator
an, und der Generator lädt die Batterie. Die Batterie speichert die Elektrizität für die Nacht.
Das Rathaus bezahlt die Elektrizität, und das Rathaus steht an dem Fluss.
"""
REFERENCE = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<http://example.com/1> a skos:Concept ; skos:prefLabel "Brakes"@en, "frein"@fr .
"""


def write_documents(folder, **texts):
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text * 4, encoding="utf-8")
    return folder


def labels(thesaurus, language):
    """By each concept's first label, its preferred label in the language."""
    return {
        thesaurus.name(concept.id): label.text
        for concept in thesaurus.concepts_in_use()
        for label in concept.preferred
        if label.language == language
    }
