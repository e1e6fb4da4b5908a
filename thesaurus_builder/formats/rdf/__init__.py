"""SKOS in the four RDF syntaxes."""
