"""Documents made in code, in each kind of file."""

import io
import zipfile
from email.message import EmailMessage
from urllib.parse import quote

from PIL import Image

from thesaurus_builder.corpus.reading import read_corpus

HEADING = "Fixed assets"
PROSE = [
    "Depreciation spreads the cost of a long-term asset over its useful life. The straight-line "
    "method charges the same amount in every year, and the book value falls by that amount.",
    "An impairment loss is recognised when the book value of an asset exceeds what the company "
    "could recover from it. The café's oven is an example, since nobody will buy it.",
    "Land is never depreciated, because it does not wear out. A building on the land is recorded "
    "in an account of its own and is written down over forty years in the usual way.",
]
EXPECTED = [(HEADING, True), *((text, False) for text in PROSE)]


def write(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read(folder, files, **options):
    reading = read_corpus([write(folder, files)], **options)
    return reading._replace(documents=list(reading.documents))


def paragraphs(folder, name, content, **options):
    (document,) = read(folder, {name: content}, **options).documents
    return document.paragraphs


def outline(folder, name, content):
    return [(p.text, p.heading) for p in paragraphs(folder, name, content)]


def texts(folder, name, content, **options):
    return [p.text for p in paragraphs(folder, name, content, **options)]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def saved(office_document):
    office_document.save(data := io.BytesIO())
    return data.getvalue()


def workbook(*sheets):
    from openpyxl import Workbook

    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.remove(book.worksheets[0])
    return saved(book)


def word(body, parts=None):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'<document xmlns="{namespace}" xmlns:w="{namespace}"><body>{body}</body></document>'
    return zipped({"word/document.xml": xml} | (parts or {}))


def book(chapters, spine=None, locked="", others=None):
    kind = 'media-type="application/xhtml+xml"'
    items = "".join(f'<item id="{name}" href="{quote(name)}" {kind}/>' for name in chapters)
    order = "".join(f'<itemref idref="{name}"/>' for name in spine or chapters)
    return zipped(
        {
            "META-INF/container.xml": '<a><rootfile full-path="text/a.opf"/></a>',
            "META-INF/encryption.xml": f'<a><CipherReference URI="text/{locked}"/></a>',
            "text/a.opf": f"<package><manifest>{items}</manifest><spine>{order}</spine></package>",
            **{f"text/{name}": text for name, text in (chapters | (others or {})).items()},
        }
    )


def message(subject, text, attached=None, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "mate@example.org", subject
    mail.set_content(text, **options)
    for name, content in (attached or {}).items():
        data = content if isinstance(content, bytes) else content.encode()
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    return mail


def picture_file(kind, size, colour="white", mode="RGB"):
    Image.new(mode, size, colour).save(data := io.BytesIO(), kind)
    return data.getvalue()


PICTURE = b"q 200 0 0 200 72 400 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"


def printed(lines, top=720, left=72, size=10):
    """One line below another, in Courier; an empty string leaves a gap."""
    return b"".join(
        b"BT /F %d Tf %d %.1f Td <%s> Tj ET\n"
        % (size, left, top - 1.2 * size * n, line.encode("cp1252").hex().encode())
        for n, line in enumerate(lines)
    )


def pdf(*pages, locked=False, rotate=0):
    font = b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
    kids = b" ".join(b"%d 0 R" % (3 + 2 * n) for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids),
    ]
    for n, content in enumerate(pages):
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F %s>>>>" % font
        objects.append(page + b"/Rotate %d/Contents %d 0 R>>" % (rotate, 4 + 2 * n))
        objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(content), content))
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    lock = b"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>" % ((b"x" * 32,) * 2)
    trailer = b"trailer<</Size %d/Root 1 0 R%s>>" % (len(objects) + 1, lock * locked)
    return data + table + trailer + b"\nstartxref\n%d\n%%%%EOF" % len(data)
