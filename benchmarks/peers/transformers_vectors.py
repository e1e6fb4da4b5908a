"""Write the vectors that tests/languages/test_encoder.py expects, as transformers computes them.

python -m benchmarks.peers.transformers_vectors
"""

import json
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

from thesaurus_builder.models.download import MULTILINGUAL

TEXTS = [
    *("Jahresabschluss", "juristische Person", "éolienne à axe vertical", "l'énergie", "CO2"),
    *(
        "wind farm",
        "podatek dochodowy",
        "налог на прибыль",
        "所得税",
        "Gewinn- und Verlustrechnung",
    ),
]
FILE = Path(__file__).parents[2] / "tests" / "languages" / "transformers-vectors.json"


def main(source=MULTILINGUAL.name, **options):
    tokenizer = AutoTokenizer.from_pretrained(source, **options)
    model = AutoModel.from_pretrained(source, use_kernels=False, **options)
    vectors = {}
    for text in TEXTS:
        with torch.no_grad():
            mean = model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(dim=0)
        vectors[text] = [round(number, 4) for number in (mean / mean.norm())[::8].tolist()]
    lines = (f"{json.dumps(t, ensure_ascii=False)}: {v}" for t, v in vectors.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(revision=MULTILINGUAL.revision)
