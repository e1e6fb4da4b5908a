"""The encoders' files: downloaded once or found in a folder, and known by their checksums."""

import hashlib
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.progress import Progress
from thesaurus_builder.thesaurus.model import primary_language

_USER_AGENT = {"user-agent": "thesaurus-builder"}


class HubModel(NamedTuple):
    name: str
    revision: str
    megabytes: int
    checksums: Mapping[str, str]
    """SHA-256 of the network and the tokenizer. Our weights were fitted to these very files."""


ENGLISH = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    90,
    {
        "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
)
MULTILINGUAL = HubModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    480,
    {
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    },
)


def model_for(language: str) -> HubModel:
    return ENGLISH if primary_language(language) == "en" else MULTILINGUAL


def is_downloaded(model: HubModel = ENGLISH) -> bool:
    return all(_cached(model, name) for name in model.checksums)


def model_files(folder: Path | None, progress: Progress, model: HubModel = ENGLISH) -> list[Path]:
    """The network and the tokenizer, from `folder` or else from Hugging Face's cache."""
    if folder:
        return [_in_folder(model, folder, name) for name in model.checksums]
    paths = {name: _cached(model, name) for name in model.checksums}
    if not all(paths.values()):
        progress.note(
            f"Downloading the model {model.name} ({model.megabytes} MB), once. "
            "Your documents are not sent."
        )
    return [path or _download(model, name) for name, path in paths.items()]


def _is_intact(model: HubModel, path: Path, name: str) -> bool:
    try:
        digest = _digest(path, name.endswith(".json"))
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error
    return digest == model.checksums[name]


def _digest(path: Path, is_text: bool) -> str:
    with path.open("rb") as file:
        if is_text:  # Git on Windows changes the line ends
            return hashlib.sha256(file.read().replace(b"\r\n", b"\n")).hexdigest()
        return hashlib.file_digest(file, "sha256").hexdigest()


def _in_folder(model: HubModel, folder: Path, name: str) -> Path:
    """A folder that holds both models has each in a subfolder of its name."""
    if (own := folder / model.name.partition("/")[2]).is_dir():
        folder = own
    for path in (folder / name, folder / Path(name).name):
        if path.is_file():
            if not _is_intact(model, path, name):
                problem = f"is damaged, or is not {name} of {model.name}: its checksum differs."
                remedy = f"Copy it again, from revision {model.revision[:7]}."
                raise FileError(path, f"{problem} {remedy}")
            return path
    raise FileError(folder, f"has no {Path(name).name}. Copy {name} there from {model.name}.")


def _cached(model: HubModel, name: str) -> Path | None:
    path = _in_cache(model, name)
    return path if path and _is_intact(model, path, name) else None


def _in_cache(model: HubModel, name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(model.name, name, revision=model.revision)
    return Path(path) if isinstance(path, str) else None


def _download(model: HubModel, name: str) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    # If there is no copy, two builds that start together share one download.
    is_damaged = _in_cache(model, name) is not None
    try:
        with _private_client():
            # This fails at once, where a download would try again for half a minute.
            get_hf_file_metadata(
                hf_hub_url(model.name, name, revision=model.revision),
                token=False,
                headers=_USER_AGENT,
                timeout=constants.HF_HUB_ETAG_TIMEOUT,
            )
            path = hf_hub_download(
                model.name,
                name,
                revision=model.revision,
                token=False,
                headers=_USER_AGENT,
                force_download=is_damaged,
            )
    except Exception as error:  # the hub's client lets its HTTP library's own errors through
        raise _failure(model, _cause(error)) from error
    if not _is_intact(model, Path(path), name):
        raise _failure(model, f"what arrived as {name} has the wrong checksum")
    return Path(path)


@contextmanager
def _private_client() -> Iterator[None]:
    """Plain HTTP, with no report of the user's other software, and no log of retries.

    The client reads its environment only on import, which a calling program may have done.
    """
    from huggingface_hub import constants

    logger = logging.getLogger("huggingface_hub")
    before = constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET, logger.level
    constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_XET = True
    logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET, level = before
        logger.setLevel(level)


def _cause(error: Exception) -> str:
    from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled

    if isinstance(error, OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set"
    if isinstance(error, HfHubHTTPError):
        return f"the server answered {error.response.status_code} {error.response.reason_phrase}"
    if isinstance(error, OSError) and error.strerror:
        return f"it could not be saved ({error.strerror})"
    reason = str(error.__cause__ or error).partition("\n")[0].rstrip(".") or type(error).__name__
    return f"the connection failed ({reason})"


def _failure(model: HubModel, cause: str) -> ThesaurusBuilderError:
    from huggingface_hub import constants

    source = constants.ENDPOINT
    problem = f"The model {model.name} could not be downloaded from {source}: {cause}.\n"
    return ThesaurusBuilderError(problem + advice.WITHOUT_DOWNLOAD)
