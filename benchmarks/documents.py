"""Does a corpus give the same terms and clusters in every form that users have it in?

Turns the accounting corpus into HTML, wrapped text, and (with LibreOffice) office files and PDF.
The PDF is justified, with a running head and page numbers. The scans are pictures of its pages.

    python benchmarks/documents.py [--every N] [--no-model] [FORM ...]
"""

import argparse
import html
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pypdfium2
from data_sets import DATA
from PIL import Image

from thesaurus_builder import build
from thesaurus_builder.corpus.reading import read_corpus

TOP_TERMS, TOP_CLUSTERS = 200, 50
TERMS_BAR, CLUSTERS_BAR, SCANS_BAR = 0.95, 0.85, 0.9
DPI, SKEW = 200, 0.4

FLAT_ODT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
 <style:style style:name="Body" style:family="paragraph">
  <style:paragraph-properties fo:text-align="justify" {body}/></style:style>
 <style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph">
  <style:paragraph-properties fo:margin-top="4mm" fo:margin-bottom="2mm"/>
  <style:text-properties fo:font-size="14pt" fo:font-weight="bold"/></style:style>
 <style:style style:name="Margin" style:family="paragraph"/>
</office:styles>
<office:automatic-styles><style:page-layout style:name="Page">
 <style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin="2cm">
  <style:columns fo:column-count="{columns}" fo:column-gap="8mm"/></style:page-layout-properties>
 <style:header-style><style:header-footer-properties fo:margin-bottom="5mm"/></style:header-style>
 <style:footer-style><style:header-footer-properties fo:margin-top="5mm"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">
 <style:header><text:p text:style-name="Margin">Ledger Press course reader</text:p></style:header>
 <style:footer><text:p text:style-name="Margin">Page <text:page-number
  text:select-page="current"/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{text}</office:text></office:body></office:document>"""

WEB_PAGE = """<!doctype html><title>Ledger Press</title><script>var visitorCount = 1;</script>
<nav><a href="/">Home page</a> <a href="/shop">Book shop</a></nav>{}
<footer>Ledger Press. All rights reserved.</footer>"""


def as_html(paragraphs):
    tags = ("h2" if paragraph.heading else "p" for paragraph in paragraphs)
    texts = (textwrap.fill(html.escape(p.text), break_on_hyphens=False) for p in paragraphs)
    return WEB_PAGE.format("".join(f"<{t}>{x}</{t}>" for t, x in zip(tags, texts, strict=True)))


def as_odt(paragraphs, body='fo:margin-bottom="2mm"', columns=1):
    heading = '<text:h text:style-name="Heading_20_1" text:outline-level="1">{}</text:h>'
    prose = '<text:p text:style-name="Body">{}</text:p>'
    text = "".join(
        (heading if p.heading else prose).format(html.escape(p.text)) for p in paragraphs
    )
    return FLAT_ODT.format(text=text, body=body, columns=columns)


def as_columns(paragraphs):
    """As in a journal: only an indent marks a paragraph."""
    return as_odt(paragraphs, 'fo:text-indent="5mm"', columns=2)


def wrapped(paragraphs):
    return "\n\n".join(textwrap.fill(paragraph.text, 72) for paragraph in paragraphs)


def line_each(paragraphs):
    return "\n".join(paragraph.text for paragraph in paragraphs)


# Each form's writer, what that writes, and what LibreOffice then turns it into.
FORMS = {
    "a paragraph on each line": (line_each, "txt", None),
    "wrapped at 72 columns": (wrapped, "txt", None),
    "HTML": (as_html, "html", None),
    "docx": (as_odt, "fodt", "docx"),
    "odt": (as_odt, "fodt", "odt"),
    "rtf": (as_odt, "fodt", "rtf"),
    "epub": (as_odt, "fodt", "epub"),
    "PDF": (as_odt, "fodt", "pdf"),
    "PDF in two columns": (as_columns, "fodt", "pdf"),
    "scans": (as_odt, "fodt", "pdf"),
}


def convert(documents, folder, writer, written, converted):
    source = folder.with_name("source") if converted else folder
    shutil.rmtree(source, ignore_errors=True)
    source.mkdir()
    for document in documents:
        path = (source / document.id).with_suffix(f".{written}")
        path.write_text(writer(document.paragraphs), encoding="utf-8")
    if converted:
        profile = f"-env:UserInstallation={folder.with_name('profile').as_uri()}"
        options = ["--headless", "--convert-to", converted, "--outdir", folder]
        files = sorted(source.iterdir())
        subprocess.run(["soffice", profile, *options, *files], check=True, capture_output=True)


def scan(folder):
    """Each PDF as an office scanner would give it: in black and white, and a little askew."""
    count = 0
    for path in folder.iterdir():
        pictures = (
            page.render(DPI / 72, grayscale=True).to_pil()
            for page in pypdfium2.PdfDocument(path.read_bytes())
        )
        askew = (one.rotate(SKEW, Image.Resampling.BILINEAR, fillcolor=255) for one in pictures)
        first, *others = (one.convert("1", dither=Image.Dither.NONE) for one in askew)
        first.save(path, resolution=DPI, save_all=True, append_images=others)
        count += 1 + len(others)
    return count


def draft(corpus, folder, options):
    """Its paragraphs, top terms and top clusters."""
    project = build(corpus, folder, use_model=options.model, max_terms=500, workers=options.workers)
    terms = sorted(project.vocabulary.terms, key=lambda term: (-term.score, term.label))
    clusters = project.clusters("sentence:AB_A", TOP_CLUSTERS)
    return (
        {p.text for document in project.documents for p in document.paragraphs},
        {term.label for term in terms[:TOP_TERMS]},
        {frozenset(map(frozenset, (c.first_group, c.second_group))) for c in clusters},
    )


def cpu_seconds():
    return sum(os.times()[:4])


def main(scratch, options):
    files = sorted((DATA / "accounting" / "corpus").iterdir())[:: options.every]
    documents = read_corpus(files).documents
    words = sum(len(p.text.split()) for document in documents for p in document.paragraphs)
    expected = draft(files, scratch / "project", options)
    print(f"{len(documents)} documents, {words:,} words\n")
    print("| Form | Same paragraphs | Same top terms | Same top clusters | CPU seconds to build |")
    print("|---|--:|--:|--:|--:|")
    passed = True
    for number, name in enumerate(options.forms or FORMS):
        convert(documents, folder := scratch / f"form-{number}", *FORMS[name])
        label = f"{name} ({scan(folder)} pages)" if name == "scans" else name
        start = cpu_seconds()
        found = draft(folder, scratch / f"project-{number}", options)
        seconds = cpu_seconds() - start
        shares = [len(own & got) / len(own) for own, got in zip(expected, found, strict=True)]
        print(f"| {label} | {' | '.join(f'{s:.1%}' for s in shares)} | {seconds:.0f} |", flush=True)
        if name == "scans":
            passed &= shares[1] >= SCANS_BAR
        else:
            passed &= shares[1] >= TERMS_BAR and shares[2] >= CLUSTERS_BAR
    return passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("forms", nargs="*", metavar="FORM", help=", ".join(FORMS))
    parser.add_argument("--every", type=int, default=20, help="take one document in so many")
    parser.add_argument("--no-model", dest="model", action="store_false")
    parser.add_argument("--workers", type=int)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch), parser.parse_args()))
