import pytest

from tests.corpus.samples import texts
from thesaurus_builder.corpus.sentences import WORD, split_sentences


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize(
    "other",
    [
        "https://example.org/pumps_(marine)?a=1#top",
        "www.example.org/pumps",
        "docs.example.org/pumps/",
        "doi:10.1000/j.pump.2020.01",
        "jo.o'neil+pumps@mail.example.org",
        "(jo@example.org, al@example.org)",
        "@bosun",
        "#deck-crew",
        "`pump --dry`",
        '{% channel "deck crew" %}',
        "{{ site.pump | upcase }}",
        "{% comment %}Mend this.{% endcomment %}",
    ],
)
def test_addresses_code_and_template_tags_leave_a_gap(tmp_path, name, other):
    found = texts(tmp_path, name, f"Ask the bilge {other} pump crew, or {other}. Go.")
    assert found == ["Ask the bilge […] pump crew, or […]. Go."]


@pytest.mark.parametrize(
    "text",
    [
        "Debit and/or credit 1.5/2.5 in km/h, i.e./e.g. at 3 @ $5, item #4, in C#.",
        "A `quoted' and `other' word, and don`t or won`t.",
        "The set {a, b} has 5% of 10² m², if x < y. Carbon is ¹⁴C.",
    ],
)
def test_prose_that_only_looks_like_them_stays(tmp_path, text):
    assert texts(tmp_path, "a.txt", text) == [text]


def test_a_gap_ends_no_sentence_and_a_site_s_name_is_one_word():
    assert split_sentences("Ask […] Jo. Go.", "en") == ["Ask […] Jo.", "Go."]
    assert WORD.findall("(Example.org).") == ["(", "Example.org", ")", "."]


def test_markdown_as_a_site_generator_takes_it(tmp_path):
    text = """+++\ntitle = "Pumps"\n+++
## Pumps {#pumps}

{% include "steps.html"
steps: pump.steps %}

{% alert %}
  See [the guide]({% page "/guide/" %})[^1] and<br>press <kbd>Esc</kbd> twice<sup>2</sup>.
{% endalert %}

<https://example.org>

<table><tr><td>Bilge pump</td><td><a href="{% page "/x/" %}">Ask</a> us</td></tr></table>
"""
    prose = ["Pumps", "See the guide and press […] twice.", "Bilge pump", "Ask us"]
    assert texts(tmp_path, "a.md", text) == prose
