"""The encoder's files: downloaded once or found in a folder, and known by their checksums."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.progress import Progress

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
# SHA-256. All our weights were fitted to the vectors of these very files.
CHECKSUMS = {
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_USER_AGENT = {"user-agent": "thesaurus-builder"}


def is_downloaded() -> bool:
    return all(map(_cached, CHECKSUMS))


def model_files(folder: Path | None, progress: Progress) -> list[Path]:
    """The network and the tokenizer, from `folder` or else from Hugging Face's cache."""
    if folder:
        return [_in_folder(folder, name) for name in CHECKSUMS]
    paths = {name: _cached(name) for name in CHECKSUMS}
    if not all(paths.values()):
        progress.note(f"Downloading the model {MODEL} (90 MB), once. Your documents are not sent.")
    return [path or _download(name) for name, path in paths.items()]


def _is_intact(path: Path, name: str) -> bool:
    try:
        with path.open("rb") as file:
            if name.endswith(".json"):  # Git on Windows changes the line ends
                digest = hashlib.sha256(file.read().replace(b"\r\n", b"\n"))
            else:
                digest = hashlib.file_digest(file, "sha256")
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error
    return digest.hexdigest() == CHECKSUMS[name]


def _in_folder(folder: Path, name: str) -> Path:
    for path in (folder / name, folder / Path(name).name):
        if path.is_file():
            if not _is_intact(path, name):
                problem = f"is damaged, or is not {name} of {MODEL}: its checksum differs."
                raise FileError(path, f"{problem} Copy it again, from revision {REVISION[:7]}.")
            return path
    raise FileError(folder, f"has no {Path(name).name}. Copy {name} there from {MODEL}.")


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(MODEL, name, revision=REVISION)
    return Path(path) if isinstance(path, str) and _is_intact(Path(path), name) else None


def _download(name: str) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        with _private_client():
            # This fails at once, where a download would try again for half a minute.
            get_hf_file_metadata(
                hf_hub_url(MODEL, name, revision=REVISION),
                token=False,
                headers=_USER_AGENT,
                timeout=constants.HF_HUB_ETAG_TIMEOUT,
            )
            path = hf_hub_download(
                MODEL,
                name,
                revision=REVISION,
                token=False,
                headers=_USER_AGENT,
                force_download=True,  # any copy in the cache is damaged
            )
    except Exception as error:  # the hub's client lets its HTTP library's own errors through
        raise _failure(_cause(error)) from error
    if not _is_intact(Path(path), name):
        raise _failure(f"what arrived as {name} has the wrong checksum")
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


def _failure(cause: str) -> ThesaurusBuilderError:
    from huggingface_hub import constants

    problem = f"The model {MODEL} could not be downloaded from {constants.ENDPOINT}: {cause}.\n"
    return ThesaurusBuilderError(problem + advice.WITHOUT_DOWNLOAD)
