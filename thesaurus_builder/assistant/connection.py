"""Which server a project may ask. It is kept on this computer, so that no project can set it."""

import hashlib
import json
import os
import re
import secrets
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import typer

from thesaurus_builder import advice
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.files import write_bytes, writing_to

KEY_VARIABLE = "THESAURUS_BUILDER_ASSISTANT_KEY"
_TOKEN = "assistant/token"
"""In the project. It tells this project from another that is later put in the same folder."""
_HOST = re.compile(r"(?:[a-z0-9_][a-z0-9_.-]*|\[[0-9a-f:.]+\])(?::\d+)?")


class ConsentNeededError(ThesaurusBuilderError):
    """`warning` says what the user is asked to agree to."""

    def __init__(self, address: str) -> None:
        self.warning = (
            f"{address} is not this computer. Terms and passages of this project's documents "
            f"will be sent there{', unencrypted' if address.startswith('http:') else ''}."
        )
        super().__init__(f"{self.warning} " + advice.AGREE_TO_SEND)


class Connection(NamedTuple):
    """Without a `model`, the server's only one is meant."""

    address: str
    model: str = ""


def server_address(typed: str) -> str:
    """What `/chat/completions` is put after.

    >>> [server_address(x) for x in ("LocalHost:11434", "https://llm.test/api/chat/completions/")]
    ['http://localhost:11434/v1', 'https://llm.test/api']
    """
    text = typed.strip()
    if re.search("[@?#]", text):  # not repeated in the message, since it may hold a key
        raise ThesaurusBuilderError(
            "The assistant's address cannot have a password, a key or a query in it. "
            f"Put a key in the environment variable {KEY_VARIABLE}."
        )
    with suppress(ValueError):
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, path = parts.netloc.lower(), parts.path.rstrip("/").removesuffix("/chat/completions")
        is_plain = _HOST.fullmatch(host) and re.fullmatch(r"[\w./~%:-]*", path, re.ASCII)
        if parts.scheme in ("http", "https") and is_plain and parts.port != 0:
            return f"{parts.scheme}://{host}{path or '/v1'}"
    raise ThesaurusBuilderError(
        f"“{text}” is not the address of a server. Give one such as http://localhost:11434"
    )


def is_this_computer(address: str) -> bool:
    """No name is looked up, since it may lead elsewhere the next time.

    >>> [is_this_computer(f"http://{x}/v1") for x in ("[::1]:80", "127.0.0.1", "localhost.test")]
    [True, True, False]
    """
    host = urlsplit(address).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def chosen_connection(
    folder: Path, address: str | None, model: str | None, agreed: bool
) -> Connection | None:
    """What a project's connection would be after this change. An empty address means none."""
    before = read_connection(folder)
    if address is None:
        if model and not before:
            raise ThesaurusBuilderError("There is no assistant yet. " + advice.CONNECT_ASSISTANT)
        return before and before._replace(model=before.model if model is None else model.strip())
    if not address.strip():
        return None
    address = server_address(address)
    same = before if before and before.address == address else None
    if not (same or agreed or is_this_computer(address)):
        raise ConsentNeededError(address)
    return Connection(address, same.model if same and model is None else (model or "").strip())


def read_connection(folder: Path) -> Connection | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(_file_for(folder).read_bytes())
        if stored["token"] == (folder / _TOKEN).read_text("ascii"):
            return Connection(stored["address"], stored["model"])
    return None


def write_connection(folder: Path, connection: Connection | None) -> None:
    if connection == read_connection(folder):
        return
    file = _file_for(folder)
    if not connection:
        with writing_to(file):
            file.unlink(missing_ok=True)
        return
    token = secrets.token_hex(16)
    write_bytes(folder / _TOKEN, token.encode())
    stored = {"project": str(folder.resolve()), "token": token, **connection._asdict()}
    write_bytes(file, json.dumps(stored, indent=2).encode())


def _file_for(folder: Path) -> Path:
    name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:32]
    return Path(typer.get_app_dir("thesaurus-builder"), "assistants", f"{name}.json")
