"""Values as JSON and arrays. They are never pickles, since projects get passed around.

Unlike the store's codec this takes any of our dataclasses and named tuples, by its name in the
code, so only the code that wrote a value may read it.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module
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
    if kind in (tuple, list):
        name, parts = kind.__name__, value
    elif kind is dict:
        name, parts = "dict", [part for pair in value.items() for part in pair]
    elif kind is Message:
        name, parts = "message", value.__reduce__()[1]
    elif names := _field_names(kind):
        name, parts = f"{kind.__module__}:{kind.__name__}", [getattr(value, n) for n in names]
    else:
        return ["other", other(value)]
    if _PLAIN.issuperset(map(type, parts)):
        return [name, *parts]
    return [name, *(encoded(part, other) for part in parts)]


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
    joined = bytearray()

    def set_apart(part: object) -> object:
        if isinstance(part, bytes):
            joined.extend(part)
            return len(joined) - len(part), len(joined)
        if not isinstance(part, np.ndarray):
            _refuse(part)
        arrays[name := str(len(arrays))] = part
        return name

    text = json.dumps(encoded(value, set_apart), separators=(",", ":")).encode()
    arrays["json"], arrays["bytes"] = np.frombuffer(text, np.uint8), np.frombuffer(joined, np.uint8)
    return arrays


def from_arrays(arrays: Mapping[str, Any]) -> Any:
    joined = arrays["bytes"].tobytes()

    def fetch(place: Any) -> object:
        return arrays[place] if isinstance(place, str) else joined[slice(*place)]

    return decoded(json.loads(arrays["json"].tobytes()), fetch)


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    if is_dataclass(kind):
        return tuple(field.name for field in fields(kind))
    return kind._fields if issubclass(kind, tuple) else ()


@cache
def _maker(name: str) -> Callable[[list[Any]], object]:
    makers: dict[str, Callable[[list[Any]], object]] = {
        "list": list,
        "tuple": tuple,
        "dict": lambda parts: dict(zip(parts[::2], parts[1::2], strict=True)),
        "message": lambda parts: Message(*parts),
    }
    if name in makers:
        return makers[name]
    module, _, own_name = name.partition(":")
    if not module.startswith(f"{_PACKAGE}.") or "__" in module:
        raise TypeError(f"{name} is not one of our types.")
    kind = getattr(import_module(module), own_name)
    if kind.__module__ != module or not (names := _field_names(kind)):
        raise TypeError(f"{name} is not one of our types.")
    if issubclass(kind, tuple):
        return lambda parts: kind(*parts)
    return lambda parts: kind(**dict(zip(names, parts, strict=True)))
