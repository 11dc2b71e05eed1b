"""Sums up what a snippet's variables hold. Look.java describes the summaries."""

import array
import collections
import functools
import gc
import io
import itertools
import operator
import sys
import types
import zlib
from collections import abc
from typing import Any, Deque, Dict, Iterable, Iterator, List, Optional, Set, Tuple

from bakeoff_modules import is_library
from bakeoff_values import fields_of

SCALARS = {type(None), bool, int, float, complex, str, bytes}
# Pools, event loops and the like change by themselves, and hold no input.
MACHINERY = {"asyncio", "concurrent", "logging", "multiprocessing", "threading", "weakref",
             "_weakrefset"}
CACHED_FUNCTION = type(functools.lru_cache(len))

# Its kind, its size, a hash of its items in their order, and one that ignores the order.
Summary = Tuple[str, int, int, int]
# What a part is called within its holder, or None if only its identity tells it from the others.
Child = Tuple[Optional[str], Any]


def tokens(items: Iterable[Any]) -> Tuple[int, ...]:
    return tuple([hash(item) if type(item) in SCALARS and item == item else id(item)
                  for item in items])


def unordered(hashes: Iterable[Any]) -> int:
    return hash(sum(map(hash, zip(hashes))))


def of_members(kind: str, members: Dict[Any, Any]) -> Summary:
    """A member that is no scalar has a summary of its own, so it may be replaced by its equal."""
    values = tokens(value if type(value) in SCALARS else () for value in members.values())
    digest = unordered(zip(map(hash, members), values))
    return kind, len(members), digest, digest


def is_a(value: Any, *kinds: Any) -> bool:
    """Unlike isinstance, it does not wake a lazy proxy by asking for its class."""
    return issubclass(type(value), kinds)


def is_array(value: Any) -> bool:
    return any(kind.__name__ == "ndarray" for kind in type(value).__mro__)


def is_stream(value: Any) -> bool:
    """Whether it has a position of its own. Other streams are known by the one that they wrap."""
    raw = value.raw if is_a(value, io.BufferedReader, io.BufferedRandom) else value
    return is_a(raw, io.StringIO, io.BytesIO, io.FileIO) and not raw.closed and raw.seekable()


def remaining(value: Any) -> Optional[int]:
    """A number that falls as a stream, a queue or an iterator is consumed."""
    if is_stream(value):
        return -int(value.tell()) if value.readable() else None
    if hasattr(type(value), "qsize"):
        return int(value.qsize())
    if is_a(value, types.GeneratorType):
        return int(value.gi_frame is not None)
    if is_a(value, types.AsyncGeneratorType):
        return int(value.ag_frame is not None)
    if is_a(value, abc.Iterator) and hasattr(type(value), "__length_hint__"):
        return operator.length_hint(value)
    return None


def examine(value: Any) -> Tuple[Optional[Summary], Iterable[Child]]:
    """Its own summary, and what it holds."""
    if is_a(value, list, tuple, collections.deque):
        hashes = tokens(value)
        return (("sequence", len(hashes), hash(hashes), unordered(hashes)),
                zip(itertools.repeat(None), value))
    if is_a(value, dict):
        members = dict(dict.items(value))
        return of_members("collection", members), (
            (f"[{key!r}]" if type(key) in SCALARS else None, item) for key, item in members.items())
    if is_a(value, set):
        digest = unordered(map(hash, value))
        return ("collection", len(value), digest, digest), ()
    if is_a(value, bytearray, array.array):
        return ("sequence", len(value), zlib.crc32(value), sum(bytes(value))), ()
    if is_array(value):
        data = value.tobytes()
        total = int(sys.modules["numpy"].frombuffer(data, "u1").sum())
        return ("sequence", value.size, zlib.crc32(data), total), ()
    if hasattr(type(value), "iloc"):
        # The labels of a pandas table show that its rows were sorted or dropped.
        return None, [(".index", value.index.to_numpy())]
    left = remaining(value)
    if left is not None:
        return ("source", left, 0, 0), ()
    return examine_object(value)


def examine_object(value: Any) -> Tuple[Optional[Summary], Iterable[Child]]:
    if is_a(value, CACHED_FUNCTION):
        return ("hidden", value.cache_info().currsize, 0, 0), ()
    if is_a(value, types.FunctionType):
        if is_library(value.__code__.co_filename):
            return None, ()
        held = [each for cell in value.__closure__ or () for each in gc.get_referents(cell)]
        used = [value.__globals__.get(name) for name in value.__code__.co_names]
        return None, [(None, each) for each in [*held, *used, *(value.__defaults__ or ())]]
    if is_a(value, types.MethodType, types.BuiltinMethodType):
        return None, [(None, value.__self__)]
    if is_a(value, types.ModuleType):
        is_opaque = is_library(vars(value).get("__file__"))
    else:
        its_class = value if is_a(value, type) else type(value)
        is_opaque = its_class.__module__.partition(".")[0] in MACHINERY
    if is_opaque:
        return None, ()
    fields = {name: field for name, field in fields_of(value).items() if name[:2] != "__"}
    children: List[Child] = [("." + name, field) for name, field in fields.items()]
    if is_a(value, abc.Iterator, functools.partial):
        # A map, a zip or a reader of CSV is as far used as what it draws from.
        children += [(None, each) for each in gc.get_referents(value) if not is_a(each, type)]
        if not fields:
            # It lets go of that at its end. But a database's cursor can be started again.
            kind = "fields" if hasattr(type(value), "execute") else "source"
            return (kind, len(children), 0, 0), children
    return of_members("fields", fields), children


class Inputs:
    """Gives each part of the variables a number, by which it is known from one look to the next."""

    def __init__(self, namespace: Dict[str, Any], most_parts: int) -> None:
        self.namespace = namespace
        self.most_parts = most_parts
        self.numbers: Dict[Any, int] = {}
        self.parts: Dict[int, Any] = {}

    def number(self, key: Any) -> int:
        return self.numbers.setdefault(key, len(self.numbers))

    def look(self) -> Iterator[Tuple[int, Summary, str]]:
        waiting: Deque[Tuple[int, str, Any]] = collections.deque()
        seen: Set[int] = set()

        def add(key: Any, name: str, value: Any) -> None:
            if type(value) not in SCALARS and id(value) not in seen:
                seen.add(id(value))
                waiting.append((self.number(key), name, value))

        for name, value in list(self.namespace.items()):
            if type(value) in SCALARS:
                yield self.number(name), of_members("fields", {name: value}), name
            elif not name.startswith("__"):
                add(name, name, value)
        while waiting:
            number, name, value = waiting.popleft()
            self.parts[number] = value
            try:
                summary, children = examine(value)
                room = max(0, self.most_parts - len(seen))
                for label, child in itertools.islice(children, room):
                    add((number, label) if label else id(child), name + (label or "[*]"), child)
            except Exception:
                # An object is free to refuse being looked at, and another thread may change it.
                continue
            if summary:
                yield number, summary, name

    def disturb(self, number: int) -> None:
        """Changes a part a little, if it can be changed."""
        value = self.parts[number]
        if is_stream(value):
            value.seek(value.tell() + 1)
        elif is_a(value, set) and value:
            value.pop()
        elif is_a(value, dict) and value:
            value.popitem()
        elif is_array(value) and value.size and value.flags.writeable:
            value.flat[0] = value.flat[(value != value.flat[0]).argmax()]
        elif is_a(value, list, collections.deque, bytearray, array.array) and value:
            hashes = tokens(value)
            other = next((i for i, each in enumerate(hashes) if each != hashes[0]), None)
            if other is None:
                value.pop()
            else:
                value[0] = value[other]
