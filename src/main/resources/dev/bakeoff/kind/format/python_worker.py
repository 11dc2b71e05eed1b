"""Bakeoff's worker for Python modules and generated code. See docs/worker-protocol.md."""

import contextlib
import importlib
import itertools
import json
import operator
import os
import platform
import struct
import sys
import time
from typing import IO, Any, Callable, Dict, Iterator, List, Optional, Tuple, Union

from bakeoff_generated import Generated, Unordered, load_generated, spelling

Request = Dict[str, Any]
Step = Callable[[Any], Any]

# Every JSON codec writes no spaces, and escapes only what JSON requires.
SETTINGS: Dict[str, Dict[str, Any]] = {
    "json": {"separators": (",", ":"), "ensure_ascii": False},
    "simplejson": {"separators": (",", ":"), "ensure_ascii": False},
    "ujson": {"ensure_ascii": False, "escape_forward_slashes": False},
    "rapidjson": {"ensure_ascii": False},
}
REFUSALS = (TypeError, ValueError, OverflowError, RecursionError)


class Problem(Exception):
    """Answers a request with a status in place of the request's own word."""

    def __init__(self, status: str, reason: str, stop_study: bool = False) -> None:
        self.status = status
        self.fields = {"reason": reason, "stop_study": stop_study}


@contextlib.contextmanager
def scratch_file(path: str, mode: str) -> Iterator[IO[bytes]]:
    """Trouble with Bakeoff's own files, such as a full disk, stops the study and fails nobody."""
    try:
        with open(path, mode) as file:
            yield file
    except OSError as error:
        raise Problem("failed", f"cannot use the scratch file {path}: {error.strerror}; "
                      "make room there, or set TMPDIR", stop_study=True)


def load_module(name: str, status: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise Problem(status, f"{sys.executable} cannot import {name} ({error}); "
                      "install it, or choose another interpreter with --python")


def compression(name: str, level: int) -> Tuple[Step, Step]:
    module = load_module({"zstd": "zstandard", "lz4": "lz4.frame"}.get(name, name), "unsupported")
    if name == "zstd":
        return module.ZstdCompressor(level=level).compress, module.ZstdDecompressor().decompress
    keyword = {"gzip": "compresslevel", "zlib": "level", "lz4": "compression_level",
               "brotli": "quality"}.get(name)
    settings = {keyword: level} if keyword else {}
    if name == "lz4":
        settings.update(block_linked=False, store_size=False)  # The frame that the JVM writes.
    return lambda data: module.compress(data, **settings), module.decompress


def step(key: Any) -> str:
    return f".{key}" if isinstance(key, str) and key.isidentifier() else f"[{json.dumps(key)}]"


def children(node: Any) -> Any:
    if isinstance(node, dict):
        return node.items()
    return enumerate(node) if isinstance(node, list) else ()


def difference(sent: Any, back: Any) -> Optional[str]:
    """Numbers compare by value, but True is not 1."""
    if isinstance(back, Unordered):
        sent, back = sorted(sent, key=spelling), sorted(back, key=spelling)
    if isinstance(sent, dict) and isinstance(back, dict):
        if sent.keys() != back.keys():
            return step(str(next(iter(sent.keys() ^ back.keys())))) + ": the key was lost or added"
    elif isinstance(sent, list) and isinstance(back, (list, tuple)):
        if len(sent) != len(back):
            return f": {len(sent)} items came back as {len(back)}"
    elif isinstance(sent, bool) != isinstance(back, bool) or (
            sent != back and (sent == sent or back == back)):
        return f": {sent!a:.40} came back as {back!a:.40}"
    for key, child in children(sent):
        found = difference(child, back[key])
        if found:
            return step(key) + found
    return None


class Module:
    """A module's two functions, as MODULE or MODULE:ENCODE:DECODE names them."""

    def __init__(self, codec: str, gives_text: bool) -> None:
        name, encode, decode = codec.split(":") if ":" in codec else (codec, "dumps", "loads")
        module = load_module(name, "failed")
        try:
            self.dumps: Callable[..., Any] = operator.attrgetter(encode)(module)
            self.loads: Step = operator.attrgetter(decode)(module)
        except AttributeError:
            raise Problem("failed", f"the module {name} lacks {encode} or {decode}; "
                          f"name its functions as in python:{name}:ENCODE:DECODE")
        self.settings = SETTINGS.get(name, {}) if encode == "dumps" else {}
        self.gives_text = gives_text
        self.version = getattr(module, "__version__", None) or getattr(module, "version", "")

    def encode(self, tree: Any) -> Any:
        data = self.dumps(tree, **self.settings)
        self.gives_text = isinstance(data, str)
        return data.encode() if self.gives_text else data

    def decode(self, data: Any) -> Any:
        return self.loads(data.decode() if self.gives_text else data)


def text_mark(request: Request) -> str:
    """A file that tells a worker which only decodes that the module works on text."""
    return f"{request['encoded']}.text"


def load_codec(request: Request) -> Union[Module, Generated]:
    if not request.get("binding"):
        return Module(request["codec"], os.path.exists(text_mark(request)))
    try:
        return load_generated(request["codec"], request["binding"])
    except Exception as error:
        library = request["codec"].split("-")[0]
        raise Problem("failed", f"{sys.executable} cannot load the generated code "
                      f"({str(error).splitlines()[0]}); install a {library} package that matches "
                      f"the compiler (Debian's python3-{library}), or choose another interpreter "
                      "with --python")


class Job:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.key = request["records_key"]
        self.path = "$" + ("" if self.key is None else step(self.key))
        self.table = request["layout"] == "table"
        self.codec = load_codec(request)
        self.compress = request["compress"] and compression(request["compress"], request["level"])
        self.messages: List[Any] = []
        self.encoded: List[bytes] = []
        # For each operation, a function and the values that one call passes to it in turn.
        self.operations: Dict[str, Tuple[Step, List[Any]]] = {}

    def records(self, document: Any) -> Any:
        return document if self.key is None else document[self.key]

    def replaced(self, document: Any, part: Any) -> Any:
        return part if self.key is None else {**document, self.key: part}

    def to_table(self, document: Any) -> Any:
        records = self.records(document)
        header = list(records[0])
        rows = [[record[column] for column in header] for record in records]
        return self.replaced(document, {"header": header, "rows": rows})

    def encode(self, message: Any) -> Any:
        data = self.codec.encode(self.to_table(message) if self.table else message)
        return self.compress[0](data) if self.compress else data

    def decode(self, data: Any) -> Any:
        value = self.codec.decode(self.compress[1](data) if self.compress else data)
        if not self.table:
            return value
        table = self.records(value)
        return self.replaced(value, [dict(zip(table["header"], row)) for row in table["rows"]])

    def load_messages(self) -> List[Any]:
        with scratch_file(self.request["data"], "rb") as file:
            document = file.read() if self.request.get("raw") else json.load(file)
        messages = list(self.records(document)) if self.request["each_record"] else [document]
        for number, message in enumerate(messages if self.table else ()):
            records = self.records(message)
            path = f"$[{number}]" if self.request["each_record"] else self.path
            for index, record in enumerate(records):
                if not isinstance(record, dict) or record.keys() != records[0].keys():
                    raise Problem("unsupported", f"{path}[{index}]: a table needs objects that "
                                  "all have the same keys")
        return messages

    def refuses(self, node: Any) -> bool:
        """Whether the module itself refuses it, without this adapter's layout or compression."""
        try:
            self.codec.decode(self.codec.encode(node))
        except REFUSALS:
            return True
        return False

    def culprit(self, node: Any) -> str:
        # Generated code takes only a whole message, so its parts cannot be tried alone.
        for key, child in children(node) if isinstance(self.codec, Module) else ():
            if self.refuses(child):
                return step(key) + self.culprit(child)
        return ""

    def round_trip(self, messages: List[Any]) -> List[bytes]:
        encoded = []
        for index, message in enumerate(messages):
            path = f"{self.path}[{index}]" if self.request["each_record"] else "$"
            try:
                encoded.append(self.encode(message))
                back = self.decode(encoded[-1])
            except REFUSALS as error:
                if not self.refuses(self.to_table(message) if self.table else message):
                    raise
                raise Problem("unsupported", f"{path}{self.culprit(message)}: {error}")
            found = difference(message, back)
            if found:
                # The data fits the schema, so this is a limit of the format's Python.
                if isinstance(self.codec, Generated):
                    raise Problem("unsupported", f"{path}{found}, in the generated Python")
                raise Problem("wrong", path + found)
        return encoded

    def verify(self) -> Request:
        self.messages = self.messages or self.load_messages()
        self.encoded = self.round_trip(self.messages)
        self.operations = {"encode": (self.encode, self.messages),
                           "decode": (self.decode, self.encoded)}
        return {"size": sum(map(len, self.encoded))}

    def parts(self) -> Request:
        parts: Dict[str, Tuple[Step, List[Any]]] = {}
        if isinstance(self.codec, Generated):
            write, parse, compress = self.codec.write, self.codec.parse, self.compress
            parts["convert"] = (self.codec.convert, self.messages)
            parts["write"] = ((lambda built: compress[0](write(built))) if compress else write,
                              self.messages)
            parts["parse"] = (lambda data: parse(compress[1](data)) if compress else parse(data),
                              self.encoded)
        if self.table:
            parts["convert"] = (self.to_table, self.messages)
        self.operations.update(parts)
        return {"operations": list(parts)}

    def time(self, name: str, calls: str) -> Request:
        if name == "write":
            return self.time_writing(int(calls))
        operation, inputs = self.operations[name]
        turns = itertools.repeat(None, int(calls))
        start = time.perf_counter_ns()
        for _ in turns:
            for value in inputs:
                operation(value)
        return {"nanos": time.perf_counter_ns() - start}

    def time_writing(self, calls: int) -> Request:
        """Each object is written once, as in CodecOperations.java, and building it is untimed."""
        (write, messages), (convert, _) = self.operations["write"], self.operations["convert"]
        at_once = 1 + 8192 // sum(len(data) + 1 for data in self.encoded)
        nanos, began = 0, time.perf_counter_ns()
        for left in range(calls, 0, -at_once):
            objects = [convert(message) for message in messages * min(left, at_once)]
            start = time.perf_counter_ns()
            for built in objects:
                write(built)
            nanos += time.perf_counter_ns() - start
        return {"nanos": nanos, "nanos_in_all": time.perf_counter_ns() - began}

    def save(self) -> Request:
        with scratch_file(self.request["encoded"], "wb") as file:
            for data in self.encoded:
                file.write(struct.pack(">I", len(data)) if self.request["each_record"] else b"")
                file.write(data)
        if isinstance(self.codec, Module) and self.codec.gives_text:
            with scratch_file(text_mark(self.request), "wb"):
                pass
        return {}

    def restore(self) -> Request:
        with open(self.request["encoded"], "rb") as file:
            if not self.request["each_record"]:
                self.decode(file.read())
            while length := file.read(4):
                self.decode(file.read(struct.unpack(">I", length)[0]))
        return {}


def answer(word: str, fields: Request) -> None:
    """It is one write, and starts a new line, so that what a module prints cannot get into it."""
    os.write(1, f"\n@bakeoff {word} {json.dumps(fields)}\n".encode())


def main() -> None:
    sys.setrecursionlimit(5000)
    sys.path.append(os.getcwd())
    answer("start", {"pid": os.getpid(), "jit": sys.implementation.name != "cpython"})
    for line in sys.stdin.buffer:
        word, _, rest = line.decode().rstrip("\n").partition(" ")
        try:
            if word == "open":
                job = Job(json.loads(rest))
                version = f"{job.codec.version} on Python {platform.python_version()}"
                answer(word, {"version": version.strip()})
            elif word in ("verify", "parts", "time", "save", "restore"):
                answer(word, getattr(job, word)(*rest.split()))
            else:
                answer("unknown", {})
        except Problem as problem:
            answer(problem.status, problem.fields)
        except MemoryError:
            answer("failed", {"reason": "the worker ran out of memory"})


if __name__ == "__main__":
    main()
