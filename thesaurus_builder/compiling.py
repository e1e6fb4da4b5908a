"""Compiling loops with numba. Importing this module loads numba, so callers import it late."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """The machine code is kept beside the module, or else in the user's cache folder."""
    try:
        return cast(Function, njit(cache=True, nogil=True)(function))
    except RuntimeError:  # neither can be written, so each run compiles anew
        return cast(Function, njit(nogil=True)(function))
