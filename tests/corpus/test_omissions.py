import textwrap

import pytest

from tests.corpus.samples import PROSE, texts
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


LISTS = {
    "APA": "Author, A., & Writer, B. (200{0}). On pumps. Journal of Boats, 3(2), 11-19.",
    "Vancouver": "{0}. Author AB, Writer C. On pumps. J Boats. 200{0};3:11-9.",
    "IEEE": "[{0}] A. Author and B. Writer, “On pumps,” Boats, vol. 3, 200{0}.",
    "Chicago": "Author, Ann. 200{0}. On Pumps. Harbour Town: Boat Press.",
}


@pytest.mark.parametrize(
    ("style", "heading"),
    [*((style, "7. References") for style in LISTS), ("APA", ""), ("IEEE", "")],
)
def test_a_reference_list_is_left_out_and_what_follows_it_is_kept(tmp_path, style, heading):
    entries = [LISTS[style].format(n) for n in (1, 2, 3)]
    text = "\n\n".join([PROSE[0], heading, *entries, "Appendix", PROSE[1]])
    assert texts(tmp_path, "a.txt", text) == [PROSE[0], "Appendix", PROSE[1]]


def test_prose_under_such_a_heading_stays(tmp_path):
    blocks = ["References", "Since 2019 we ask each applicant for two references.", PROSE[0]]
    assert texts(tmp_path, "a.txt", "\n\n".join(blocks)) == blocks


def test_citations_and_postal_addresses(tmp_path):
    text = (
        "Pumps fail (Author et al., 2019; Writer & Other 2020, p. 3) in May (June 2020).[4, 5] So."
        "\n\n1 Harbour Road, Duluth, MN 55802\n\nDepartment of Boats, Harbour University, Norway"
    )
    assert texts(tmp_path, "a.txt", text) == ["Pumps fail […] in May (June 2020). So."]


def test_a_transcript_s_line_numbers(tmp_path):
    lines = textwrap.wrap(" ".join(PROSE), 60)
    text = "\n".join(f"{number:2}  {line}" for number, line in enumerate(lines, 1))
    assert texts(tmp_path, "a.txt", text) == [" ".join(PROSE)]
