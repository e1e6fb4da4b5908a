"""Tuning Python's garbage collector, for work that makes millions of values and few cycles.

Only entry points use this: our processes, the workflows, and reading or writing a thesaurus.
"""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """The cycle collector would rescan a growing thesaurus many times, and find nothing."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def collect_seldom() -> None:
    """For processes of our own."""
    gc.set_threshold(200_000)


def exempt_live_values() -> None:
    """So that the collector never stalls a later request to scan them."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def release_free_memory() -> None:
    """glibc keeps what each thread has freed, which counts against other processes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
