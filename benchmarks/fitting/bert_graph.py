"""Write the multilingual model's network as an ONNX graph, which models/bert.py fills with weights.

python -m benchmarks.fitting.bert_graph

It is BERT (Devlin et al., 2019), from the word pieces' vectors to the last layer's.
"""

import onnx
from safetensors import safe_open

from thesaurus_builder.models.bert import GRAPH
from thesaurus_builder.models.download import MULTILINGUAL, model_files
from thesaurus_builder.progress import SILENT

LAYERS, HEADS, WIDTH, EPSILON = 12, 12, 384, 1e-12  # as in the model's config.json


class Graph:
    """Its states have a row for each word piece of each text."""

    def __init__(self, weights):
        self._weights, self.nodes, self.initializers = weights, [], []

    def add(self, operator, *inputs, **attributes):
        output = str(len(self.nodes))
        self.nodes.append(onnx.helper.make_node(operator, inputs, [output], **attributes))
        return output

    def weights(self, name):
        """They are declared as external, and so take no room."""
        names = [f"{name}.weight", f"{name}.bias"]
        for one in names:
            shape = self._weights.get_slice(one).get_shape()
            tensor = onnx.TensorProto(name=one, data_type=onnx.TensorProto.FLOAT, dims=shape)
            tensor.data_location = onnx.TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value="model.safetensors")
            self.initializers.append(tensor)
        return names

    def dense(self, name, state):
        return self.add("Gemm", state, *self.weights(name), transB=1)

    def normalised(self, name, state):
        weights = self.weights(f"{name}.LayerNorm")
        return self.add("LayerNormalization", state, *weights, epsilon=EPSILON)

    def added(self, name, inner, state):
        return self.normalised(name, self.add("Add", self.dense(f"{name}.dense", inner), state))

    def attended(self, name, state, by_head):
        def heads(part, *axes):
            parted = self.add("Reshape", self.dense(f"{name}.{part}", state), by_head)
            return self.add("Transpose", parted, perm=axes)

        scores = self.add("MatMul", heads("query", 0, 2, 1, 3), heads("key", 0, 2, 3, 1))
        scale = self.add("Constant", value_float=(WIDTH / HEADS) ** -0.5)
        shares = self.add("Softmax", self.add("Mul", scores, scale))
        mixed = self.add("MatMul", shares, heads("value", 0, 2, 1, 3))
        return self.add("Flatten", self.add("Transpose", mixed, perm=(0, 2, 1, 3)), axis=2)

    def encoded(self, pieces):
        head_shape = self.add("Constant", value_ints=[HEADS, WIDTH // HEADS])
        by_head = self.add("Concat", self.add("Shape", pieces, end=2), head_shape, axis=0)
        state = self.normalised("embeddings", self.add("Flatten", pieces, axis=2))
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            attended = self.attended(f"{layer}.attention.self", state, by_head)
            state = self.added(f"{layer}.attention.output", attended, state)
            inner = self.add("Gelu", self.dense(f"{layer}.intermediate.dense", state))
            state = self.added(f"{layer}.output", inner, state)
        return self.add("Reshape", state, self.add("Shape", pieces))


def main():
    graph = Graph(safe_open(model_files(None, SILENT, MULTILINGUAL)[0], "numpy"))
    pieces, states = (
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["texts", "length", WIDTH])
        for name in ("pieces", graph.encoded("pieces"))
    )
    whole = onnx.helper.make_graph(graph.nodes, "bert", [pieces], [states], graph.initializers)
    operators = [onnx.helper.make_opsetid("", 20)]
    model = onnx.helper.make_model(whole, opset_imports=operators, ir_version=9)
    GRAPH.write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main()
