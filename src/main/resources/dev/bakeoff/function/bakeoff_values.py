"""Writes a result as JSON in which equal values are equal text. docs/functions.md has the rules."""

import array
import collections
import copy
import decimal
import enum
import json
import math
from collections import abc
from typing import Any, Dict, Iterable, Optional, Tuple

DEEPEST = 200
LONGEST_NUMBER_BITS = 2000
CONTAINERS = (list, dict, set, bytearray, collections.deque, array.array)


class Incomparable(Exception):
    pass


def is_lazy(value: Any) -> bool:
    return isinstance(value, (abc.Iterator, abc.AsyncIterator))


class Writer:
    def __init__(self, most_values: int) -> None:
        self.left = most_values

    def text(self, value: Any, depth: int = 0) -> str:
        self.left -= 1
        if self.left < 0:
            raise Incomparable("it holds too many values")
        if depth > DEEPEST:
            raise Incomparable("it contains itself, or is nested too deeply")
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
        # These are how pandas and NumPy give their values.
        for method in "to_dict", "tolist":
            if hasattr(type(value), method):
                return self.text(getattr(value, method)(), depth + 1)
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


def copies(namespace: Dict[str, Any]) -> Dict[str, Any]:
    """Shallow copies of the containers among these variables."""
    return {name: copy.copy(value) if isinstance(value, CONTAINERS) else value.tobytes()
            for name, value in namespace.items() if not name.startswith("__")
            and (isinstance(value, CONTAINERS) or type(value).__name__ == "ndarray")}


def first_changed(before: Dict[str, Any], namespace: Dict[str, Any]) -> Optional[str]:
    after = copies(namespace)
    for name, value in before.items():
        try:
            if after.get(name) != value:
                return name
        except ValueError:
            # Only items that are not the same objects get compared, and arrays refuse that.
            return name
    return None
