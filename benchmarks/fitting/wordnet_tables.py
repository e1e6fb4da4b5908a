"""Make the package's two WordNet tables, which hold no glosses, from Debian's wordnet-base.

python -m benchmarks.fitting.wordnet_tables [WORDNET_FOLDER]
"""

import gzip
import json
import sys
from collections import defaultdict
from pathlib import Path

from thesaurus_builder.language.wordnet import DATA, GROUP

PARTS = ("noun", "verb", "adj", "adv")
PART_OF_SENSE_KEY = {"1": 0, "2": 1, "3": 2, "4": 3, "5": 2}


def records(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.partition(" | ")[0].split() for line in lines if not line.startswith(" ")]


def synsets(path):
    """Offset: (lexicographer file, lemmas, pointers), by the wndb(5) manual page."""
    found = {}
    for fields in records(path):
        end = 4 + 2 * int(fields[3], 16)
        lemmas = [lemma.partition("(")[0].replace("_", " ") for lemma in fields[4:end:2]]
        pointers = [fields[end + 1 + 4 * n : end + 5 + 4 * n] for n in range(int(fields[end]))]
        found[fields[0]] = (int(fields[1]), lemmas, pointers)
    return found


def word_table(folder):
    """How often each word is a noun, verb, adjective or adverb, and the irregular forms."""
    uses = defaultdict(lambda: [0, 0, 0, 0])
    for part, name in enumerate(PARTS):
        for fields in records(folder / f"index.{name}"):
            if "_" not in fields[0]:
                uses[fields[0]][part] += int(fields[2])
    for key, _, count in records(folder / "cntlist.rev"):
        word, _, sense = key.partition("%")
        if word in uses and uses[word][PART_OF_SENSE_KEY[sense[0]]]:
            uses[word][PART_OF_SENSE_KEY[sense[0]]] += int(count)
    irregular = {
        name: {f[0]: f[1] for f in records(folder / f"{name}.exc") if f[0].isalpha()}
        for name in PARTS[:3]
    }
    return {"uses": uses, "irregular": irregular}


def opposites(folder):
    found = defaultdict(set)
    for name in PARTS[:3]:
        table = synsets(folder / f"data.{name}")
        for _, lemmas, pointers in table.values():
            for symbol, to, _, ends in pointers:
                if symbol == "!":
                    other = table[to][1][int(ends[2:], 16) - 1]
                    found[lemmas[int(ends[:2], 16) - 1].lower()].add(other.lower())
    return {word: sorted(others) for word, others in found.items()}


def is_individual(kind, lemmas, pointers):
    """WordNet marks instances, but has most organisations as kinds, like families of plants."""
    symbols = {symbol for symbol, *_ in pointers}
    return "@i" in symbols or (kind == GROUP and lemmas[0][0].isupper() and "~" not in symbols)


def link_table(folder):
    nouns = synsets(folder / "data.noun")
    number = {offset: n for n, offset in enumerate(nouns)}

    def targets(pointers, *symbols):
        return [number[to] for symbol, to, part, _ in pointers if symbol in symbols and part == "n"]

    adjectives = defaultdict(set)
    for _, lemmas, pointers in synsets(folder / "data.adj").values():
        for symbol, to, part, ends in pointers:
            if symbol == "\\" and part == "n" and ends != "0000":
                noun = nouns[to][1][int(ends[2:], 16) - 1]
                adjectives[lemmas[int(ends[:2], 16) - 1].lower()].add(noun.lower())
    return {
        "senses": {
            fields[0].replace("_", " "): [number[offset] for offset in fields[-int(fields[2]) :]]
            for fields in records(folder / "index.noun")
        },
        "kinds": [kind for kind, _, _ in nouns.values()],
        "names": [n for n, (_, lemmas, _) in enumerate(nouns.values()) if not lemmas[0].islower()],
        "individuals": [n for n, synset in enumerate(nouns.values()) if is_individual(*synset)],
        "broader": [targets(pointers, "@", "@i") for _, _, pointers in nouns.values()],
        "wholes": [targets(pointers, "#p", "#m") for _, _, pointers in nouns.values()],
        "opposites": opposites(folder),
        "nouns_of_adjectives": {word: sorted(found) for word, found in adjectives.items()},
    }


def main(folder):
    for name, table in (("words", word_table(folder)), ("links", link_table(folder))):
        text = json.dumps(table, separators=(",", ":"), sort_keys=True)
        (DATA / f"wordnet-{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    head = (folder / "data.noun").read_text(encoding="utf-8").splitlines()[:29]
    notice = "".join(line.strip().partition(" ")[2] + "\n" for line in head)
    (DATA / "WORDNET-NOTICE.txt").write_text(notice, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet"))
