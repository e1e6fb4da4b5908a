"""A reader or writer per format, in one table. The only place that knows RDF."""

from thesaurus_builder.formats.catalogue import FORMATS, write_thesaurus

__all__ = ["FORMATS", "write_thesaurus"]
