"""Terms only, by YAKE with its de-duplication off, which is its fastest setting.

python benchmarks/peers/yake_terms.py CORPUS
"""

import sys
from pathlib import Path

from yake import KeywordExtractor

if __name__ == "__main__":
    files = sorted(Path(sys.argv[1]).iterdir())
    text = "\n\n".join(file.read_text(encoding="utf-8") for file in files)
    terms = KeywordExtractor(lan="en", n=3, dedup_lim=1.0, top=3000).extract_keywords(text)
    print(f"{len(terms):,} terms")
