"""The alphabetical display, in the style of the Price Waterhouse thesaurus."""

import textwrap
from pathlib import Path

from thesaurus_builder.formats.display import NOTE_TAGS, Display
from thesaurus_builder.formats.output import save_lines
from thesaurus_builder.thesaurus.model import Thesaurus

LEGEND = "marks a suggestion that nobody has reviewed yet."


def write_text(thesaurus: Thesaurus, path: Path) -> list[str]:
    display = Display(thesaurus)
    entries = display.entries()
    texts = {text for term, _, lines in entries for text in (term, *(x.text for x in lines))}
    mark = " *"
    while any(text.endswith(mark) for text in texts):
        mark += "*"
    out = [f"{mark.strip()} {LEGEND}", ""] if thesaurus.suggestions else []
    for term, concept, lines in entries:
        out.append(term + mark * (concept in thesaurus.suggestions))
        previous = ""
        for tag, text, item in lines:
            if tag in NOTE_TAGS.values():
                first, *rest = textwrap.wrap(
                    text, 88, break_long_words=False, break_on_hyphens=False
                )
                out += [f"    {tag:4}{first}", *(f"        {more}" for more in rest)]
            else:
                shown = "" if tag == previous else "U" if tag == "USE" else tag
                out.append(f"    {shown:4}{text}")
            out[-1] += mark * (item in thesaurus.suggestions)
            previous = tag
        out.append("")
    save_lines(path, out[:-1])
    return display.notes
