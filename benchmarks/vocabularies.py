"""Reading, checking and comparing MeSH beside rdflib, and how the cost grows.

    python benchmarks/vocabularies.py

Each figure is the processor time of a whole command, start-up included; the least of three runs.
"""

import gzip
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from data_sets import DATA

RUNS = 3
RDFLIB = "import sys, rdflib; rdflib.Graph().parse(sys.argv[1])"


def seconds(*arguments):
    times = []
    for _ in range(RUNS):
        before = os.times()
        result = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True)
        if result.returncode not in (0, 1) or b"Traceback" in result.stderr:
            sys.exit(result.stderr.decode())
        times.append(sum(os.times()[2:4]) - sum(before[2:4]))
    return min(times)


def ours(*arguments):
    return seconds("-m", "thesaurus_builder", *arguments)


def generated(path, size, parents):
    """Each concept has a UF, an RT and the broader concepts that `parents` picks."""
    chance = random.Random(0)
    lines = [
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .",
        f"@prefix : <https://example.org/{path.stem}/> .",
    ]
    for n in range(size):
        links = [f"s:broader :c{above}" for above in parents(n, chance) if above >= 0]
        links.append(f"s:related :c{chance.randrange(size)}")
        labels = f's:prefLabel "term {n}"@en; s:altLabel "variant {n}"@en'
        lines.append(f":c{n} a s:Concept; {labels}; {'; '.join(links)} .")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def bushy(n, chance):
    return [chance.randrange(n) for _ in range(1 + (n % 4 == 0))] if n else []


SHAPES = {
    "10,000 concepts": (10_000, bushy),
    "100,000 concepts": (100_000, bushy),
    "5,000 deep": (5_000, lambda n, _: [n - 1]),
    "2^2,500 paths": (5_000, lambda n, _: [n // 2 * 2 - 1, n // 2 * 2 - 2]),
}


def main(folder):
    mesh = folder / "mesh.ttl"
    mesh.write_bytes(gzip.decompress((DATA / "references/mesh.ttl.gz").read_bytes()))
    peer = seconds("-c", RDFLIB, mesh)
    print(f"MeSH: rdflib parses it in {peer:.1f} s")
    for name, files in (("check", [mesh]), ("compare", [mesh, mesh])):
        time = ours(name, *files)
        print(f"  {name}: {time:.1f} s, {time / peer:.2f} of that", flush=True)
    print(f"\n{'':18}{'check':>8}{'compare':>9}{'to SKOS':>9}{'to hierarchy':>14}")
    for name, shape in SHAPES.items():
        # Their IRIs differ, so the comparison has to go by labels.
        one, other = (generated(folder / f"{side}.ttl", *shape) for side in ("one", "other"))
        print(
            f"{name:18}{ours('check', one):8.1f}{ours('compare', one, other):9.1f}"
            f"{ours('convert', one, folder / 'out.ttl'):9.1f}"
            f"{ours('convert', one, folder / 'out.txt', '--to', 'hierarchy'):14.1f}",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
