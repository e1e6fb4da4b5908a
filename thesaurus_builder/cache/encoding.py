"""Values as JSON and arrays. They are never pickles, since projects get passed around.

Unlike the store's codec this takes any of our dataclasses and named tuples, by its name in the
code, so only the code that wrote a value may read it.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import Any, NoReturn

import numpy as np

from thesaurus_builder.messages import Message

_PLAIN = frozenset((str, int, float, bool, type(None)))
_PACKAGE = __name__.partition(".")[0]


def encoded(value: Any, other: Callable[[Any], object]) -> Any:
    """A list begins with its kind. `other` stands in for whatever has no parts.

    >>> encoded({"a": (1, b"2")}, lambda data: data.decode())
    ['dict', 'a', ['tuple', 1, ['other', '2']]]
    """
    kind: Any = type(value)
    if kind in _PLAIN:
        return value
    if kind in (tuple, list) and len(value) > 1 and (whole := _alike(value, other)):
        return whole if kind is list else ["as tuple", whole]
    if kind in (tuple, list):
        name, parts = kind.__name__, value
    elif kind is dict:
        name, parts = "dict", [part for pair in value.items() for part in pair]
    elif kind is Message:
        name, parts = "message", value.__reduce__()[1]
    elif names := _field_names(kind):
        name, parts = _name(kind), [getattr(value, field) for field in names]
    else:
        return ["other", other(value)]
    if _PLAIN.issuperset(map(type, parts)):
        return [name, *parts]
    return [name, *(encoded(part, other) for part in parts)]


def _alike(values: Sequence[Any], other: Callable[[Any], object]) -> list[Any] | None:
    """Records by column, and bytes joined, which is many times faster than one by one."""
    kinds: set[Any] = set(map(type, values))
    if kinds == {bytes}:
        return ["split", encoded(b"".join(values), other), *map(len, values)]
    if len(kinds) > 1 or not (names := _field_names(kind := kinds.pop())):
        return None
    columns = (list(map(attrgetter(field), values)) for field in names)
    return ["columns", _name(kind), *(encoded(column, other) for column in columns)]


def _name(kind: type) -> str:
    return f"{kind.__module__}:{kind.__name__}"


def decoded(tree: Any, other: Callable[[Any], object]) -> Any:
    if type(tree) is not list:
        return tree
    name, *parts = tree
    if name == "other":
        return other(*parts)
    if list in map(type, parts):
        parts = [decoded(part, other) for part in parts]
    return _maker(name)(parts)


def dumps(value: object) -> str:
    """For a value that holds no arrays or bytes."""
    return json.dumps(encoded(value, _refuse))


def loads(text: str) -> Any:
    return decoded(json.loads(text), _refuse)


def _refuse(part: object) -> NoReturn:
    raise TypeError(f"A {type(part)} cannot be kept.")


def to_arrays(value: object) -> dict[str, Any]:
    """For a value that may hold arrays and bytes."""
    arrays: dict[str, Any] = {}

    def set_apart(part: object) -> str:
        name = f"{type(part).__name__}-{len(arrays)}"
        if not isinstance(part, bytes | np.ndarray):
            _refuse(part)
        arrays[name] = np.frombuffer(part, np.uint8) if isinstance(part, bytes) else part
        return name

    text = json.dumps(encoded(value, set_apart), separators=(",", ":")).encode()
    return arrays | {"json": np.frombuffer(text, np.uint8)}


def from_arrays(arrays: Mapping[str, Any]) -> Any:
    def fetch(name: str) -> object:
        return arrays[name].tobytes() if name.startswith("bytes") else arrays[name]

    return decoded(json.loads(arrays["json"].tobytes()), fetch)


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    if is_dataclass(kind):
        return tuple(field.name for field in fields(kind))
    return getattr(kind, "_fields", ())


@cache
def _maker(name: str) -> Callable[[Sequence[Any]], object]:
    makers: dict[str, Callable[[Sequence[Any]], object]] = {
        "list": list,
        "tuple": tuple,
        "as tuple": lambda parts: tuple(parts[0]),
        "dict": lambda parts: dict(zip(parts[::2], parts[1::2], strict=True)),
        "message": lambda parts: Message(*parts),
        "split": lambda parts: [parts[0][a:b] for a, b in pairwise([0, *accumulate(parts[1:])])],
        "columns": lambda parts: list(map(_maker(parts[0]), zip(*parts[1:], strict=True))),
    }
    if name in makers:
        return makers[name]
    module, _, own_name = name.partition(":")
    if not module.startswith(f"{_PACKAGE}.") or "__" in module:
        raise TypeError(f"{name} is not one of our types.")
    kind = getattr(import_module(module), own_name)
    if kind.__module__ != module or not (names := _field_names(kind)):
        raise TypeError(f"{name} is not one of our types.")
    if hasattr(kind, "_make"):
        make: Callable[[Sequence[Any]], object] = kind._make
        return make
    return lambda parts: kind(**dict(zip(names, parts, strict=True)))
