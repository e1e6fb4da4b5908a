"""The text models and kinds of tree, by the names that Mehler gives them."""

from collections.abc import Mapping

from thesaurus_builder.errors import ThesaurusBuilderError

MODELS = {
    "VS": "tf-idf vectors",
    "M1": "the mean of a text's distinct terms in the semantic space",
    "M2": "the tf-idf mean of a text's terms in the semantic space",
    "M3": "the semantic space, composed through sentences and paragraphs",
}
TREES = {"MST": "minimum spanning tree", "ST": "similarity tree", "CT": "cohesion tree"}
BASELINES = {"RST": "random tree", "MDT": "star", "MHT": "chain"}
KINDS = TREES | BASELINES


def one_of(names: Mapping[str, str], typed: str, what: str) -> str:
    if (name := typed.strip().upper()) not in names:
        raise ThesaurusBuilderError(
            f"There is no {what} “{typed}”. Choose from: {', '.join(names)}."
        )
    return name
