"""Writes a result as JSON in which equal values are equal text. docs/functions.md has the rules."""

import array
import collections
import copy
import decimal
import enum
import json
import math
import numbers
import operator
from collections import abc
from typing import Any, Dict, Iterable, Optional, Tuple

DEEPEST = 200
LONGEST_NUMBER_BITS = 2000
COPIED_LEVELS = 3


class Incomparable(Exception):
    pass


def is_lazy(value: Any) -> bool:
    return isinstance(value, (abc.Iterator, abc.AsyncIterator))


def lazy_kind(value: Any) -> Optional[str]:
    """What a result or an item of it is, if that has its work still to do."""
    items = value.values() if isinstance(value, dict) else value
    for each in [value, *(items if isinstance(value, (list, tuple, set, dict)) else [])]:
        if is_lazy(each) or (isinstance(each, abc.Awaitable) and not getattr(each, "done", bool)()):
            return type(each).__name__
    return None


class Writer:
    def __init__(self, most_values: int) -> None:
        self.left = most_values

    def text(self, value: Any, depth: int = 0) -> str:
        self.left -= 1
        if self.left < 0:
            raise Incomparable("it holds too many values")
        if depth > DEEPEST:
            raise Incomparable("it contains itself, or is nested too deeply")
        if isinstance(value, BaseException):
            return self.text([type(value).__name__, value.args], depth + 1)
        if isinstance(value, enum.Enum):
            return json.dumps(value.name)
        if value is None or isinstance(value, (bool, str)):
            return json.dumps(value)
        if isinstance(value, (int, float, decimal.Decimal)):
            return number(value)
        if isinstance(value, (bytes, bytearray, memoryview)):
            return f'"bytes {value.hex()}"'
        if isinstance(value, abc.Mapping):
            return self.members(value.items(), depth)
        if isinstance(value, abc.Set):
            items = sorted(self.text(item, depth + 1) for item in value)
            return '{"set":[' + ",".join(items) + "]}"
        if isinstance(value, numbers.Rational) and float(value) == value:
            return number(float(value))
        if hasattr(type(value), "iloc"):
            # A table of pandas is its labels and its rows, in their order.
            return self.members([("axes", value.axes), ("rows", value.to_numpy())], depth)
        if hasattr(type(value), "tolist"):
            return self.text(value.tolist(), depth + 1)
        if isinstance(value, (abc.Sequence, abc.ValuesView)):
            return "[" + ",".join(self.text(item, depth + 1) for item in value) + "]"
        return self.object(value, depth)

    def members(self, items: Iterable[Tuple[Any, Any]], depth: int) -> str:
        return "{" + ",".join(sorted(
            json.dumps(key if isinstance(key, str) else self.text(key, depth + 1))
            + ":" + self.text(value, depth + 1) for key, value in items)) + "}"

    def object(self, value: Any, depth: int) -> str:
        fields = dict(getattr(value, "__dict__", {}))
        for kind in type(value).__mro__:
            fields.update((name, getattr(value, name)) for name in vars(kind).get("__slots__", ())
                          if not name.startswith("__") and hasattr(value, name))
        if fields and not is_lazy(value):
            return self.members(fields.items(), depth)
        if is_lazy(value) or " at 0x" in repr(value):
            raise Incomparable(f"a {type(value).__name__} does not show its value")
        return json.dumps(repr(value))


def number(value: Any) -> str:
    if isinstance(value, int):
        return str(int(value)) if value.bit_length() <= LONGEST_NUMBER_BITS else f'"{value:#x}"'
    if isinstance(value, decimal.Decimal) and value.is_finite():
        return str(value)
    if not math.isfinite(value):
        return '"' + json.dumps(float(value)) + '"'
    return str(int(value)) if value.is_integer() else repr(float(value))


def copy_of(value: Any, depth: int) -> Any:
    """What a container holds, and those within it. Any other object stands for itself."""
    if depth < COPIED_LEVELS and isinstance(value, dict):
        return list(value), [copy_of(item, depth + 1) for item in value.values()]
    if depth < COPIED_LEVELS and isinstance(value, (list, tuple, collections.deque)):
        return [copy_of(item, depth + 1) for item in value]
    if isinstance(value, (set, bytearray, array.array)):
        return copy.copy(value)
    if isinstance(value, abc.Iterator):
        return operator.length_hint(value), getattr(value, "gi_frame", None) is None
    if type(value).__name__ == "ndarray":
        return value.tobytes()
    # The object is kept, so that no other takes its id. Tuples try identity before equality.
    return value if isinstance(value, (int, float, str, bytes)) else (id(value), value)


def copies(namespace: Dict[str, Any]) -> Dict[str, Any]:
    return {name: [copy_of(value, 0)] for name, value in namespace.items()
            if not name.startswith("__") and not isinstance(value, (int, float, str, bytes))}


def first_stale(before: Dict[str, Any], after: Dict[str, Any],
                renewed: Dict[str, Any]) -> Optional[str]:
    """A variable that a call changed, and that --each then left as it was."""
    return next((name for name in before
                 if before[name] != after.get(name) and after.get(name) == renewed.get(name)), None)
