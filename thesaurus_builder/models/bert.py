"""The two encoders' networks, run by ONNX Runtime: from word pieces to a vector for each."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from thesaurus_builder.arrays import Floats, Integers

BertNetwork = Callable[[Integers], Floats]
"""It takes a row of word pieces for each text, with no padding. Any thread may call it."""

GRAPH = Path(__file__).with_name("bert.onnx")
"""A graph with no weights, written by benchmarks/fitting/bert_graph.py."""


def from_onnx(path: Path) -> BertNetwork:
    session = _session(path, {})

    def run(ids: Integers) -> Floats:
        inputs = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Floats = session.run(None, {"input_ids": ids, **inputs})[0]
        return states

    return run


def from_safetensors(path: Path) -> BertNetwork:
    """For a model that is published as weights alone."""
    file: Any = safe_open(str(path), "numpy")
    names = filter(lambda name: name.startswith(("encoder.", "embeddings.LayerNorm.")), file.keys())
    session = _session(GRAPH, {name: file.get_tensor(name) for name in names})
    # The table of word pieces is four fifths of the file, and a draft needs little of it.
    table = file.get_slice("embeddings.word_embeddings.weight")
    positions = file.get_tensor("embeddings.position_embeddings.weight")
    positions = positions + file.get_tensor("embeddings.token_type_embeddings.weight")[0]

    def run(ids: Integers) -> Floats:
        pieces = np.concatenate([table[n : n + 1] for n in ids.ravel().tolist()])
        pieces = pieces.reshape(*ids.shape, -1) + positions[: ids.shape[1]]
        states: Floats = session.run(None, {"pieces": pieces})[0]
        return states

    return run


def _session(graph: Path, weights: Mapping[str, Floats]) -> Any:
    # Without this, the import starts Microsoft's telemetry and writes a device id.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows's own tracing ignores the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # each batch has a thread
    values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, weights.values()))
    if weights:
        options.add_external_initializers(list(weights), values)
    session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    session.borrowed = weights, values  # It may go on using their memory.
    return session
