"""A real server on loopback: llama.cpp, with a SmolLM2 model converted to its file format.

python -m tests.assistant.llama MODEL FILE    writes the model of that name, or in that folder
"""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import gguf
import httpx2
import numpy as np
from huggingface_hub import snapshot_download

FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def convert(model, target):
    folder = Path(model if Path(model).is_dir() else snapshot_download(model, allow_patterns=FILES))
    config, tokenizer, template = (json.loads((folder / name).read_bytes()) for name in FILES[:3])
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    kinds = [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(template["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, bits in bfloat16_tensors(folder / FILES[3]):
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbours, not halves
            bits = bits.reshape(count, 2, -1, bits.shape[1]).swapaxes(1, 2).reshape(bits.shape)
        known_as = names.get_name(name, try_suffixes=[".weight"])
        if bits.ndim == 1:
            writer.add_tensor(known_as, (bits.astype(np.uint32) << 16).view(np.float32))
        else:
            writer.add_tensor(known_as, bits, raw_dtype=gguf.GGMLQuantizationType.BF16)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def bfloat16_tensors(path):
    """As their bits, since numpy has no such type."""
    data = np.memmap(path, mode="r")
    start = 8 + int.from_bytes(data[:8], "little")
    for name, about in json.loads(bytes(data[8:start])).items():
        if name != "__metadata__":
            assert about["dtype"] == "BF16"
            begin, end = (start + offset for offset in about["data_offsets"])
            yield name, data[begin:end].view(np.uint16).reshape(about["shape"])


@contextmanager
def serving(program, model):
    """Gives the server's address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size 2048 --offline"
    command = [program, "--model", model, *options.split(), "--log-disable"]
    with subprocess.Popen(command) as server:
        try:
            while not is_ready(address := f"http://127.0.0.1:{port}"):
                assert server.poll() is None, "llama-server stopped"
                time.sleep(0.2)
            yield address
        finally:
            server.kill()


def is_ready(address):
    with suppress(httpx2.TransportError):
        return httpx2.get(f"{address}/health", trust_env=False).is_success
    return False


if __name__ == "__main__":
    convert(*sys.argv[1:])
