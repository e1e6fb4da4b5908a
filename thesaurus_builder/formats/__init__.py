"""A reader or writer per format, in one table. The only user of an RDF library."""

from thesaurus_builder.formats.catalogue import FORMATS, read_thesaurus, write_thesaurus

__all__ = ["FORMATS", "read_thesaurus", "write_thesaurus"]
