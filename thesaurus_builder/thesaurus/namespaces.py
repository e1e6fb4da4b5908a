"""The RDF vocabularies that SKOS files use."""

from thesaurus_builder.thesaurus.values import NOTE_KINDS, BroaderKind

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
ISO = "http://purl.org/iso25964/skos-thes#"
DC = "http://purl.org/dc/elements/1.1/"
DCT = "http://purl.org/dc/terms/"
VANN = "http://purl.org/vocab/vann/"
SCHEMA = "https://schema.org/"
TYPE = RDF + "type"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

PREFIXES = {
    RDF: "rdf",
    RDFS: "rdfs",
    OWL: "owl",
    XSD: "xsd",
    SKOS: "skos",
    XL: "skosxl",
    ISO: "isothes",
    DC: "dc",
    DCT: "dct",
    VANN: "vann",
    SCHEMA: "schema",
}

NOTE_PREDICATES = {SKOS + kind: kind for kind in NOTE_KINDS}

# The kinds of BT and NT that ISO 25964 tells apart.
ISO_KINDS: dict[BroaderKind, str] = {
    "generic": "Generic",
    "partitive": "Partitive",
    "instance": "Instantial",
}
ISO_BROADER = {f"{ISO}broader{name}": kind for kind, name in ISO_KINDS.items()}
ISO_NARROWER = {f"{ISO}narrower{name}": kind for kind, name in ISO_KINDS.items()}

# Where files put each field of `Metadata`, likeliest first.
DETAILS = {
    "title": (DCT + "title", SKOS + "prefLabel", DC + "title", RDFS + "label"),
    "description": (DCT + "description", DC + "description", SKOS + "definition", RDFS + "comment"),
    "licence": (DCT + "license",),
    "creator": (DCT + "creator", DC + "creator"),
    "publisher": (DCT + "publisher", DC + "publisher"),
    "version": (OWL + "versionInfo",),
    "created": (DCT + "created",),
    "modified": (DCT + "modified",),
}
