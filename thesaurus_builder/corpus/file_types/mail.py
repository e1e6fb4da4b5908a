"""A document for each mail message, with its attachments as files of their own."""

import email
import email.policy
import re
from collections.abc import Iterator, Sequence
from email.message import EmailMessage
from itertools import groupby

from thesaurus_builder.corpus.cleaning import clean, finished
from thesaurus_builder.corpus.documents import Document, Paragraph, SetAside
from thesaurus_builder.corpus.file_types.text import text_paragraphs
from thesaurus_builder.corpus.file_types.web_pages import (
    html_paragraphs,
    html_root,
    page_paragraphs,
)
from thesaurus_builder.corpus.sources import CorpusFile, reported_as
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode

MAX_HEADER_BYTES = 64 * 1024

_DAMAGED = "is damaged, or is not a mail message."
# RFC 4155. Not every program escapes a line of the text that begins with "From ".
_SEPARATOR = re.compile(rb"(?m)^From \S[^\n]*\d\d:\d\d[^\n]*\n(?=[!-9;-~]+:)")
_PREFIXES = re.compile(
    r"(?i)(?:\s*+(?:(?:re|aw|fwd?|wg|tr|antw|réf) ?(?:\[\d+\])?:|\[[^\]]*+\]))*+"
)
_QUOTE_MARKS = re.compile(r"(?: ?>)+ ?")
_ATTRIBUTION = re.compile(
    r"(?m)^[> ]*+(?:(?:On|Am|Le) (?=.*\d).{0,200}\n?.{0,200}(?:wrote|schrieb.{0,120}|a écrit)"
    r"|.{0,80}(?:wrote|writes|schrieb|a écrit))\s?:[ \t]*$(?=\s*+(?:>|\Z))"
    r"|^[> ]*+(?:On|Am|Le) (?=.*\d\d:\d\d).{0,200}(?:wrote|schrieb.{0,120}|a écrit)\s?:[ \t]*$"
)
_FORWARDED = re.compile(
    r"(?i)-{2,} ?(?:original|forwarded|ursprüngliche|weitergeleitete|message) .{0,40}-{2,}"
    r"|begin forwarded message:"
)
_FIELD = re.compile(
    r"\*?(?:(From|Von|De)|Sent|Date|To|Cc|Bcc|Subject|Importance|Reply-To|Attachments"
    r"|Gesendet|Datum|An|Betreff|Envoyé|À|Pour|Objet|Sujet)\s?:"
)
_GREETING = re.compile(
    r"(?:Hi|Hello|Hey|Dear|Hallo|Liebe[rs]?|Sehr geehrte\w?|Bonjour|Cher|Chère)"
    r"\b[^.!?,]{0,40}[,!:]?"
)
_CLOSING = re.compile(
    r"(?i)(?:(?:best|kind|warm|with best|with kind|many)? ?(?:regards|wishes|thanks)|best|cheers"
    r"|thank you|(?:yours )?(?:sincerely|faithfully)|(?:\w+ ){0,2}grü(?:ß|ss)en?"
    r"|(?:bien )?cordialement)[,.!]?"
)
_DEVICE = re.compile(
    r"Sent from my .{0,30}|Get Outlook for .*|Von meinem .{0,30}|Envoyé de mon .{0,20}"
)
_LONGEST_SIGNATURE = 10  # lines
_NOT_DOCUMENTS = re.compile(
    r"text/(?:calendar|(?:x-)?vcard)|application/(?:.*signature|pgp-keys|ics)"
)

MailPart = Document | SetAside | CorpusFile


def read_mailbox(source: CorpusFile, language: str) -> Iterator[MailPart]:
    lines = source.data if b"\n" in source.data[:10_000] else source.data.replace(b"\r", b"\n")
    before, *messages = _SEPARATOR.split(lines)
    if before.strip(b"\xef\xbb\xbf \r\n") or not messages:
        raise FileError(source.name, "is damaged, or is not a mailbox in mbox format.")
    for number, data in enumerate(messages, 1):
        message = CorpusFile(f"{source.name}:{number}", re.sub(rb"(?m)^>(>*From )", rb"\1", data))
        try:
            yield from read_message(message, language)
        except FileError as error:
            yield SetAside(message.name, error.problem)


def read_message(source: CorpusFile, language: str) -> list[MailPart]:
    """A new subject is its heading. What it quotes or forwards comes last, and is marked."""
    with reported_as(FileError(source.name, _DAMAGED)):
        message = _parse(source)
        if message.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime"):
            raise FileError(source.name, "is encrypted, or signed in a way that hides its text.")
        subject = clean(str(message["subject"] or ""))
        parts = list(_parts(message))
        bodies = [_text(part, source.name) for part in parts if _is_body(part)]
        attached = [_attachment(part, source.name) for part in parts if not _is_body(part)]
    own, quoted = (text_paragraphs(text, language) for text in _own_and_quoted("\n\n".join(bodies)))
    prefix = _PREFIXES.match(subject)
    title = subject[prefix.end() if prefix else 0 :].strip()
    is_reply = prefix and ":" in prefix[0]
    heading = () if is_reply else finished([Paragraph(title, heading=True)])
    own, quoted = (tuple(Paragraph(one.text) for one in part) for part in (own, quoted))
    document = Document(source.name, heading + own + quoted, title, quoted=len(quoted))
    files = list(filter(None, attached))
    if not document.paragraphs and not files:
        raise FileError(source.name, "is empty: it has no text.")
    return [document, *files]


def read_web_archive(source: CorpusFile) -> Document:
    """A page saved as one file (MHTML), which is a mail message in form."""
    with reported_as(FileError(source.name, "is damaged, or is not a saved web page.")):
        page = next(p for p in _parse(source).walk() if p.get_content_type() == "text/html")
        text = _content(page, source.name)
    return Document(source.name, finished(html_paragraphs(text, source.name)))


def _parse(source: CorpusFile) -> EmailMessage:
    data = source.data.removeprefix(b"\xef\xbb\xbf").lstrip()
    message = email.message_from_bytes(data, policy=email.policy.default)
    names = {name.lower() for name in message}
    if names.isdisjoint(("from", "subject", "content-type")):
        raise FileError(source.name, _DAMAGED)
    if any(len(value) > MAX_HEADER_BYTES for _, value in message.raw_items()):
        raise FileError(source.name, f"has a header of more than {MAX_HEADER_BYTES // 1024} KB.")
    return message


def _parts(part: EmailMessage) -> Iterator[EmailMessage]:
    """Of the alternatives that hold the same text, the plain one, whose quotations are marked."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    inner: list[EmailMessage] = list(part.iter_parts())  # type: ignore[arg-type]
    if part.get_content_subtype() == "alternative":
        texts = [one for one in inner if one.get_content_type() != "text/calendar"]
        sizes = [len(str(one.get_payload())) for one in texts]
        # A newsletter's plain part may only say that there is another.
        inner = texts[-1:] if sizes and sizes[0] < min(200, sizes[-1] / 50) else texts[:1]
    for one in inner:
        yield from _parts(one)


def _is_body(part: EmailMessage) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.is_attachment() and not part.get_filename()


def _attachment(part: EmailMessage, name: str) -> CorpusFile | None:
    """None for logos, signatures and the like."""
    kind = part.get_content_type()
    file_name = re.sub(r".*[/\\]", "", clean(part.get_filename() or ""))
    if kind == "message/rfc822":
        inner = part.get_content().as_bytes(policy=email.policy.default.clone(refold_source="none"))
        return CorpusFile(f"{name}/{file_name.removesuffix('.eml') or 'message'}.eml", inner)
    data = part.get_payload(decode=True)
    in_text = kind.startswith("image/") and (part["content-id"] or not part.is_attachment())
    if in_text or not file_name or _NOT_DOCUMENTS.fullmatch(kind) or not isinstance(data, bytes):
        return None
    return CorpusFile(f"{name}/{file_name}", data)


def _content(part: EmailMessage, name: str) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    charset = part.get_content_charset("us-ascii")
    if charset in ("us-ascii", "utf-8", "unknown-8bit"):
        return decode(data.replace(b"\0", b""), name)
    try:
        return data.decode(charset, "replace").replace("\r\n", "\n")
    except LookupError as error:
        raise FileError(name, f"declares an unknown character set, {charset}.") from error


def _text(part: EmailMessage, name: str) -> str:
    """As plain text, with ">" before what is quoted."""
    text = _content(part, name)
    if part.get_content_subtype() == "html":
        root = html_root(re.sub(r"(?i)<br\b[^<>]*+>", "<br><br>", text), name)
        quotations = root.xpath("//blockquote[not(ancestor::blockquote)]")
        quoted = [f"> {p.text}" for one in quotations for p in page_paragraphs(one)]
        for one in quotations:
            one.clear(keep_tail=True)
        blocks = map(clean, [*(one.text for one in page_paragraphs(root)), *quoted])
        return "\n\n".join(filter(None, blocks))
    if str(part.get_param("format")).lower() == "flowed":  # RFC 3676
        return "".join(_unflowed(text, str(part.get_param("delsp")).lower() == "yes"))
    return text


def _unflowed(text: str, delete_space: bool) -> Iterator[str]:
    """A line that ends in a space goes on in the next, if that is quoted as deeply."""
    goes_on = None
    for depth, line in map(_unquoted, text.split("\n")):
        if depth != goes_on or not line:
            yield "\n" + ">" * depth + (" " if depth else "")
        goes_on = depth if line.endswith(" ") and line != "-- " else None
        yield line[:-1] if delete_space and goes_on is not None else line


def _own_and_quoted(text: str) -> tuple[str, str]:
    own: list[str] = []
    quoted: list[str] = []
    earlier = False  # whether the header of an earlier message has been passed
    if "wr" in text or "schrieb" in text or "écrit" in text:
        text = _ATTRIBUTION.sub("", text)
    for depth, group in groupby(map(_unquoted, text.split("\n")), lambda line: line[0]):
        for forwarded, lines in enumerate(_messages([line for _, line in group])):
            earlier = earlier or (forwarded > 0 and not depth)
            (quoted if depth or earlier else own).extend([*_without_courtesies(lines), ""])
    return "\n".join(own), "\n".join(quoted)


def _unquoted(line: str) -> tuple[int, str]:
    marks = _QUOTE_MARKS.match(line)
    return (marks[0].count(">"), line[marks.end() :]) if marks else (0, line)


def _messages(lines: Sequence[str]) -> Iterator[list[str]]:
    """Divided at the headers of earlier messages, as Outlook quotes them, and without those."""
    message: list[str] = []
    in_header = False
    for number, line in enumerate(lines):
        text = line.strip()
        field = _FIELD.match(text)
        following = lines[number + 1 : number + 3] if field and field[1] else ()
        if _FORWARDED.fullmatch(text) or any(_FIELD.match(one.strip()) for one in following):
            yield message
            message, in_header = [], True
        elif in_header and text and not field and "@" not in text:
            in_header = False
        if not in_header:
            message.append(line)
    yield message


def _without_courtesies(lines: Sequence[str]) -> list[str]:
    """Without the greeting and the signature, whose names and titles would be counted each time."""
    kept: list[str] = []
    signature, begun = 0, False
    for line in lines:
        text = line.strip()
        if line == "-- ":
            break
        if text == "--" or (begun and _CLOSING.fullmatch(text[:40])):
            signature = _LONGEST_SIGNATURE
        elif (
            signature and len(text) < 60 and not (text.endswith((".", "?")) and text.count(" ") > 3)
        ):
            signature -= bool(text)
        elif not _DEVICE.fullmatch(text) and (begun or not _GREETING.fullmatch(text)):
            kept.append(line)
            signature, begun = 0, begun or bool(text)
    return kept
