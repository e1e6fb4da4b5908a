"""Fitting boosted trees with LightGBM, and saving them as the product reads them."""

import gzip
import json

import lightgbm
import numpy as np

from thesaurus_builder.models.fitted import Forest

SETTINGS = {
    "objective": "cross_entropy",
    "feature_fraction": 0.4,
    "max_bin": 31,
    "num_leaves": 12,
    "min_data_in_leaf": 100,
    "num_threads": 1,
    "deterministic": True,
    "verbose": -1,
}


def fit_forest(samples, rounds, **settings):
    """Each sample is named features, the targets from 0 to 1, and the weight of its rows."""
    names = list(samples[0][0])
    rows = np.concatenate([np.stack([features[n] for n in names], 1) for features, _, _ in samples])
    data = lightgbm.Dataset(
        rows,
        np.concatenate([targets for _, targets, _ in samples]),
        weight=np.concatenate(
            [np.broadcast_to(weight, len(targets)) for _, targets, weight in samples]
        ),
    )
    booster = lightgbm.train(SETTINGS | settings, data, rounds)
    return Forest([_tree(t["tree_structure"], names) for t in booster.dump_model()["tree_info"]])


def _tree(node, names):
    if "leaf_value" in node:
        return round(node["leaf_value"], 4)
    branches = (_tree(node[side], names) for side in ("left_child", "right_child"))
    return [names[node["split_feature"]], round(node["threshold"], 6), *branches]


def save_forest(forest, folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    text = json.dumps(forest.trees, separators=(",", ":"))
    (folder / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
