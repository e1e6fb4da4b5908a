import mailbox
import textwrap

import pytest

from tests.corpus.samples import PROSE, message, read, texts, word, zipped

FIRST, SECOND, THIRD = PROSE


def marked(text, width=60):
    lines = (part for line in text.split("\n") for part in textwrap.wrap(line, width) or [""])
    return "\n".join(f"> {line}" for line in lines)


def reply(style, text, earlier):
    if style == "marks":
        wrote = "On Mon, 3 Jun 2024 at 10:00, The Mate <\nmate@example.org> wrote:"
        body = f"Hi all,\n\n{text}\n\nBest regards,\nThe Bosun\nDeck Department\n\n{wrote}\n"
        return body + marked(earlier, 60 if ">" not in earlier else 99)
    if style == "outlook":
        header = "From: The Mate\nSent: Monday\nTo: Crew\nSubject: Assets"
        return f"{text}\n\nSent from my phone\n\n-----Original Message-----\n{header}\n\n{earlier}"
    wrote = "<div>On Mon, 3 Jun 2024 at 10:00, The Mate wrote:</div>"
    return f"<div>{text}</div>{wrote}<blockquote>{earlier}</blockquote>"


def thread(style):
    second = reply(style, SECOND, FIRST)
    bodies = {"Assets": FIRST, "Re: Assets": second, "AW: Re: Assets": reply(style, THIRD, second)}
    kind = "html" if style == "html" else "plain"
    return [message(subject, body, subtype=kind) for subject, body in bodies.items()]


def all_texts(reading):
    return [[p.text for p in document.paragraphs] for document in reading.documents]


@pytest.mark.parametrize("style", ["marks", "outlook", "html"])
@pytest.mark.parametrize("deduplicate", [False, True])
def test_each_message_of_a_thread_counts_only_its_own_words(tmp_path, style, deduplicate):
    files = {f"{n}.eml": one.as_bytes() for n, one in enumerate(thread(style))}
    reading = read(tmp_path, files, deduplicate=deduplicate)
    assert all_texts(reading) == [["Assets", FIRST], [SECOND], [THIRD]]
    assert [document.title for document in reading.documents] == ["Assets"] * 3


@pytest.mark.parametrize("style", ["marks", "outlook", "html"])
def test_a_quotation_whose_original_is_missing_counts_once(tmp_path, style):
    box = mailbox.mbox(tmp_path / "a.mbox")
    for one in thread(style)[1:]:
        box.add(one)
    box.close()
    reading = read(tmp_path, {})
    assert [document.id for document in reading.documents] == ["a.mbox:1", "a.mbox:2"]
    assert all_texts(reading) == [[SECOND, FIRST], [THIRD]]


def test_a_message_that_only_quotes_is_listed(tmp_path):
    mails = {"a.eml": message("Assets", FIRST), "b.eml": message("Fwd: Assets", marked(FIRST))}
    reading = read(tmp_path, {name: mail.as_bytes() for name, mail in mails.items()})
    assert reading.set_aside == [("b.eml", "only quotes other messages.")]


def test_encodings_alternatives_and_signatures(tmp_path):
    text = "Środki trwałe.\n\nFrom now on.\n-- \nThe Yard sells boats of every kind, new or old."
    mail = message("Księgowość", text, charset="iso-8859-2", cte="quoted-printable")
    mail.add_alternative("<p>Środki trwałe.</p>", subtype="html")
    expected = ["Księgowość", "Środki trwałe.", "From now on."]
    assert texts(tmp_path, "a.eml", mail.as_bytes()) == expected


def test_flowed_lines_are_joined(tmp_path):
    data = "Content-Type: text/plain; format=flowed; delsp=yes\n\nTest the bil \nge  \nPump now.\n"
    assert texts(tmp_path, "a.eml", data) == ["Test the bilge Pump now."]


def test_attachments_are_documents_or_are_listed(tmp_path):
    attached = {"a.docx": word("<p><r><t>Cash.</t></r></p>"), "b.zip": zipped({"c.txt": "Land."})}
    mail = message("Files", "Here.", attached | {"cut.pdf": "%PDF", "film.mp4": "x"})
    mail.add_attachment(b"x", "image", "png", filename="logo.png", cid="<logo>")
    mail.add_attachment(message("Older", "Boats."))
    reading = read(tmp_path, {"m.eml": mail.as_bytes()})
    names = ["m.eml", "m.eml/a.docx", "m.eml/b.zip/c.txt", "m.eml/message.eml"]
    assert [document.id for document in reading.documents] == names
    assert [entry.what for entry in reading.set_aside] == ["m.eml/cut.pdf", "m.eml/film.mp4"]


def test_messages_within_messages_have_a_limit(tmp_path):
    mail = message("Inner", "Text.")
    for _ in range(6):
        mail, inner = message("Outer", "Text."), mail
        mail.add_attachment(inner)
    (entry,) = read(tmp_path, {"a.eml": mail.as_bytes()}).set_aside
    assert entry.reason == "is attached more than 4 messages deep."
