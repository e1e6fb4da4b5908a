"""Workers of a Dask scheduler. They are sent what they need, and share no folder with us."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from typing import Any

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.progress import Progress
from thesaurus_builder.workers import Workers

PATIENCE = 10  # seconds, for the scheduler and then for its first worker
_QUIET = {"distributed.admin.large-graph-warning-threshold": "10 GB"}  # each task brings its text


@contextmanager
def cluster_workers(
    address: str, version: Callable[[], str], progress: Progress
) -> Iterator[Workers]:
    """`version` must give the same on every worker as here."""
    try:
        import dask
        from distributed import Client, KilledWorker
    except ImportError as error:
        advice = 'In the folder of thesaurus-builder, run: pip install ".[cluster]"'
        raise ThesaurusBuilderError(f"--scheduler needs Dask. {advice}") from error

    connect: Callable[..., Any] = Client
    logger = logging.getLogger("distributed")
    with ExitStack() as stack:
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)  # we report faults ourselves
        stack.enter_context(dask.config.set(_QUIET))
        try:
            client = stack.enter_context(connect(address, timeout=PATIENCE, set_as_default=False))
        except (OSError, ValueError) as error:
            advice = "Start one with `dask scheduler`, and give the address that it prints."
            raise ThesaurusBuilderError(
                f"No Dask scheduler answers at {address}. {advice}"
            ) from error
        threads = _threads(client, address, version)
        progress.note(f"Sending the documents to the Dask workers of {address}.")
        try:
            executor = client.get_executor(pure=False)
            yield Workers(progress, executor, threads, lambda: client.status == "running")
        except KilledWorker as error:
            problem = "Several Dask workers died on the same documents. Give them more memory."
            raise ThesaurusBuilderError(problem) from error
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise ThesaurusBuilderError(f"The Dask scheduler at {address} was lost.") from error


def _threads(client: Any, address: str, version: Callable[[], str]) -> int:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError as error:
        advice = f"Start some with `dask worker {address}`."
        raise ThesaurusBuilderError(f"The Dask scheduler has no workers. {advice}") from error
    for worker, theirs in client.run(version, on_error="return").items():
        if theirs != version():
            advice = "Install the same release of thesaurus-builder on every machine."
            raise ThesaurusBuilderError(f"The Dask worker at {worker} lacks our code. {advice}")
    return int(sum(client.nthreads().values()))
