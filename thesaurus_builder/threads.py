"""Keeping linear algebra to one thread, since how it is shared out changes its rounding."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """So that scores are the same however many cores there are. It holds for the whole process."""
    import numpy as np  # noqa: F401 (only a library that has been loaded can be limited)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        yield
