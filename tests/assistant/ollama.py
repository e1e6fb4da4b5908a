"""A real server on loopback: Ollama, with a model from the Hugging Face hub."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
from huggingface_hub import snapshot_download

from tests.support import program

FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
MODELFILE = '''\
FROM .
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER num_thread 1
'''


@contextmanager
def serving(repository, name):
    """Gives the server's address. It has only this model, and none of the user's own settings."""
    ollama = program("ollama")
    with tempfile.TemporaryDirectory() as home, socket.create_server(("127.0.0.1", 0)) as free:
        address = f"http://127.0.0.1:{free.getsockname()[1]}"
        free.close()
        # A copy, since Ollama follows none of the links in the hub's cache.
        model = shutil.copytree(snapshot_download(repository, allow_patterns=FILES), f"{home}/in")
        Path(model, "Modelfile").write_text(MODELFILE, encoding="utf-8")
        env = {"HOME": home, "PATH": os.environ["PATH"]}
        env |= {"OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
        with subprocess.Popen([ollama, "serve"], env=env) as server:
            try:
                while not is_ready(address):
                    assert server.poll() is None, "Ollama stopped"
                    time.sleep(0.2)
                subprocess.run([ollama, "create", name], cwd=model, env=env, check=True)
                yield address
            finally:
                server.terminate()  # and it ends the process that runs the model


def is_ready(address):
    with suppress(httpx2.TransportError):
        return httpx2.get(address, trust_env=False).is_success
    return False
