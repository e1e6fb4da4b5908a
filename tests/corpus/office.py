"""A report and a slide show with all that real ones hold besides prose, for LibreOffice to save."""

import subprocess

from tests.corpus.samples import saved
from tests.support import program

_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{iri}:1.0"'
    for name, iri in {
        **{name: name for name in ("office", "style", "text", "table")},
        "fo": "xsl-fo-compatible",
    }.items()
)
REPORT = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {_NAMESPACES} xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.2"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:meta><dc:title>On pumps</dc:title></office:meta>
<office:styles>
 <style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph"
  style:default-outline-level="1"><style:text-properties fo:font-size="16pt"/></style:style>
 <style:style style:name="Secret" style:family="text"><style:text-properties text:display="none"/>
 </style:style>
 <style:style style:name="Source_20_Text" style:display-name="Source Text" style:family="text"/>
 <style:style style:name="Contents_20_1" style:display-name="Contents 1" style:family="paragraph"/>
</office:styles>
<office:automatic-styles><style:page-layout style:name="Page"/>
 <style:style style:name="Up" style:family="text">
  <style:text-properties style:text-position="super 58%"/></style:style>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">
 <style:header><text:p>Running head</text:p></style:header></style:master-page>
</office:master-styles>
<office:body><office:text>
<text:tracked-changes><text:changed-region text:id="c"><text:deletion><office:change-info>
 <dc:creator>Reviewer A</dc:creator><dc:date>2020-01-01T00:00:00</dc:date></office:change-info>
 <text:p>deleted </text:p></text:deletion></text:changed-region></text:tracked-changes>
<text:table-of-content text:name="Contents"><text:table-of-content-source/><text:index-body>
 <text:p text:style-name="Contents_20_1">Contents entry<text:tab/>1</text:p></text:index-body>
</text:table-of-content>
<text:h text:style-name="Heading_20_1" text:outline-level="1">Bilge pumps</text:h>
<text:p>The bilge pump<text:span text:style-name="Up">1,2</text:span> drains 3 m<text:span
 text:style-name="Up">2</text:span> of the <text:change text:change-id="c"/>café's <text:span
 text:style-name="Secret">hidden </text:span>floor<text:note text:note-class="footnote"
 ><text:note-citation>1</text:note-citation><text:note-body><text:p>Księgowość is in a footnote.
 </text:p></text:note-body></text:note> daily.<office:annotation><text:p>A comment.</text:p
 ></office:annotation></text:p>
<text:p>Type <text:span text:style-name="Source_20_Text">pumpctl</text:span> and<text:tab/>wait.
</text:p>
<table:table><table:table-column table:number-columns-repeated="2"/><table:table-row>
 <table:table-cell><text:p>anchor</text:p></table:table-cell>
 <table:table-cell><text:p>chain</text:p></table:table-cell></table:table-row></table:table>
<text:p>The end.</text:p>
</office:text></office:body></office:document>"""


def slides():
    import pptx

    show = pptx.Presentation()
    first, hidden, second = (show.slides.add_slide(show.slide_layouts[n]) for n in (1, 1, 5))
    first.shapes.title.text = "Bilge pumps"
    first.placeholders[1].text = "Test the bilge pump"
    mark = first.placeholders[1].text_frame.paragraphs[0].add_run()
    mark.text, mark.font._rPr.attrib["baseline"] = "3", "30000"
    first.placeholders[1].text_frame.add_paragraph().text = "Oil the\vanchor chain"
    first.notes_slide.notes_text_frame.text = "Say why it matters."
    for placeholder in first.slide_layout.placeholders:
        if placeholder.placeholder_format.type == pptx.enum.shapes.PP_PLACEHOLDER.FOOTER:
            first.shapes.clone_placeholder(placeholder)
            first.shapes[-1].text = "Running foot"
    hidden.shapes.title.text = "Hidden slide"
    hidden.element.set("show", "0")
    second.shapes.title.text = "Spares"
    table = second.shapes.add_table(1, 2, 0, 2_000_000, 5_000_000, 500_000).table
    table.cell(0, 0).text, table.cell(0, 1).text = "oil", "filter"
    group = second.shapes.add_group_shape()
    group.shapes.add_textbox(0, 4_000_000, 5_000_000, 500_000).text = "In a group."
    return saved(show)


def converted(source, kind):
    """The file as LibreOffice saves it in this kind, beside it."""
    profile = f"-env:UserInstallation={(source.parent.parent / 'office').as_uri()}"
    options = ["--headless", "--convert-to", kind, "--outdir", source.parent]
    subprocess.run([program("soffice"), profile, *options, source], check=True, capture_output=True)
    return source.with_suffix(f".{kind}")
