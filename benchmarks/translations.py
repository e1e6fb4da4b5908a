"""How often the first suggested equivalent is right, on EuroVoc's English and French labels.

python -m benchmarks.translations

Nothing that is scored here was fitted on EuroVoc.
"""

import numpy as np

from benchmarks.fitting.projection import encoder_without, translations
from thesaurus_builder.relations.translations import Terms, find_equivalents
from thesaurus_builder.workflows.equivalents import GOOD_EVIDENCE


def figures(english, french, right, encoder):
    found = find_equivalents(Terms(english, "en"), Terms(french, "fr"), encoder)
    pairs = [(english[a], french[b], chance) for a, b, chance in zip(*found, strict=True)]
    first = {one: other for one, other, _ in reversed(pairs)}
    offered = set(french)
    wanted = {(one, other) for one, other in right if one in first and other in offered}
    proposed, taken = [], set()
    for one, other, chance in pairs:
        if chance >= GOOD_EVIDENCE and taken.isdisjoint({("en", one), ("fr", other)}):
            taken |= {("en", one), ("fr", other)}
            proposed.append((one, other) in right)
    first_right = np.mean([first[one] == other for one, other in wanted])
    return first_right, np.mean(proposed), sum(proposed) / len(wanted)


def main():
    pairs = translations("eurovoc", "fr")
    # Like two corpora: each has 1,400 terms, and half of those have no equivalent in the other.
    samples = {"All labels": (pairs, pairs), "Half shared": (pairs[:1400], pairs[700:2100])}
    print("| Labels | First is right | Proposals right | Pairs proposed |\n|---|--:|--:|--:|")
    for title, sides in samples.items():
        english, french = (sorted({pair[n] for pair in side}) for n, side in enumerate(sides))
        for suffix, encoder in (("", encoder_without("eurovoc")), (", `--no-model`", None)):
            shares = figures(english, french, set(pairs), encoder)
            print(f"| {title}{suffix} |", " | ".join(f"{one:.0%}" for one in shares), "|")


if __name__ == "__main__":
    main()
