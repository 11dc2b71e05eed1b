"""Writes a result as JSON in which equal values are equal text. docs/functions.md has the rules."""

import contextlib
import decimal
import enum
import io
import json
import math
import numbers
import types
from collections import abc
from typing import Any, Dict, Iterable, Optional, Tuple

DEEPEST = 200
LONGEST_NUMBER_BITS = 2000
LAZY_LEVELS = 3


class Incomparable(Exception):
    pass


def is_lazy(value: Any) -> bool:
    return isinstance(value, (abc.Iterator, abc.AsyncIterator))


def has_work_left(value: Any) -> bool:
    kind = type(value)
    if hasattr(kind, "add_done_callback"):
        return not value.done()
    if kind.__module__ == "multiprocessing.pool" and hasattr(kind, "ready"):
        return not value.ready()
    # A stream that was written, and a cursor that changed a table, are iterators with work done.
    if isinstance(value, io.IOBase) or (hasattr(kind, "fetchall") and not value.description):
        return False
    return is_lazy(value) or isinstance(value, abc.Awaitable)


def lazy_kind(value: Any, depth: int = 0) -> Optional[str]:
    """What a result or an item of it is, if that has its work still to do."""
    if not isinstance(value, (list, tuple, set, dict)):
        return type(value).__name__ if has_work_left(value) else None
    items = () if depth == LAZY_LEVELS else value.values() if isinstance(value, dict) else value
    kinds = (lazy_kind(item, depth + 1) for item in items if type(item) not in (int, float, str))
    return next(filter(None, kinds), None)


def fields_of(value: Any) -> Dict[str, Any]:
    """Its attributes and slots, read without running any code of its own."""
    fields: Dict[str, Any] = {}
    with contextlib.suppress(AttributeError):
        fields.update(object.__getattribute__(value, "__dict__"))
    for kind in type(value).__mro__:
        for name, slot in vars(kind).items() if "__slots__" in vars(kind) else ():
            if isinstance(slot, types.MemberDescriptorType):
                with contextlib.suppress(AttributeError):
                    fields[name] = slot.__get__(value)
    return fields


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
        fields = fields_of(value)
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
