import pytest

from tests.corpus.samples import texts


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.html", "<title>{1}</title><meta charset={0}><p>{1}"),
        ("a.htm", '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset={0}"><p>{1}'),
        ("a.xhtml", '<?xml version="1.0" encoding="{0}"?><html><body><p>{1}</p></body></html>'),
        ("a.xml", "<?xml version='1.0' encoding='{0}'?><a><p>{1}</p></a>"),
    ],
)
@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("ISO-8859-2", "iso-8859-2", "Środki trwałe są częścią aktywów."),
        ("windows-1251", "cp1251", "Основные средства."),
        ("Shift_JIS", "shift_jis", "固定資産。"),
        ("iso-8859-1", "cp1252", "The owner’s œuvre."),
        ("iso-8859-1", "utf-8", "The café."),
    ],
)
def test_the_declared_character_set(tmp_path, name, frame, declared, actual, text):
    assert texts(tmp_path, name, frame.format(declared, text).encode(actual)) == [text]


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_a_stray_byte_leaves_the_rest_of_utf_8_alone(tmp_path, name):
    data = "The café is the owner_s café.".encode().replace(b"_", b"\x92")
    assert texts(tmp_path, name, data) == ["The café is the owner’s café."]


def test_windows_text_that_is_partly_valid_utf_8(tmp_path):
    text = "Die Brücke ist „groß“ und schön."
    assert texts(tmp_path, "a.txt", text.encode("cp1252")) == [text]


def test_what_stands_outside_the_body_is_shown_too(tmp_path):
    html = "<title>Site</title><article>First.</article><p>Second.</body></html><p>Third."
    assert texts(tmp_path, "a.html", html) == ["First.", "Second.", "Third."]


def test_text_hidden_by_a_style_unless_a_rule_can_show_it(tmp_path):
    html = """<style>/* .a {display: none} */ p.b, #c { DISPLAY: none } .tab { display: none }
    .tab.open { display: block } @media print { .a { display: none } }</style>
    <p class=a>One.<p class="x b">No.<p id=c>No.<p class=tab>Two.
    <p style="visibility: hidden">No.<p hidden=until-found>Three."""
    assert texts(tmp_path, "a.html", html) == ["One.", "Two.", "Three."]


def test_marks_code_and_addresses(tmp_path):
    html = """<p>The pump<sup>1,2</sup> and chain<a href="#n"><sup>a</sup></a> fill 3 m<sup>2</sup>
    of the 2<sup>nd</sup> hold.<span style="vertical-align:super">4</span> Run <code>ls</code> now.
    <pre><code>print(1)</code></pre><div class="highlight"><pre>x = 1</pre></div><pre>A poem.</pre>
    <address>The Yard</address>"""
    prose = "The pump and chain fill 3 m² of the 2nd hold. Run […] now."
    assert texts(tmp_path, "a.html", html) == [prose, "A poem."]
