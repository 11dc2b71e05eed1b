"""Codecs on the modules that protoc and thrift generate.

Each follows the binding's type, which Bakeoff's SchemaJson wrote. All lookups happen once, when a
type is turned into two functions: from the tree to the library's objects, and back.
"""

import importlib
import importlib.util
import json
import sys
from pathlib import Path
from typing import Any, Callable, Dict, List, NamedTuple, Optional, Tuple

Step = Callable[[Any], Any]
Saved = Dict[str, Any]


class Unordered(List[Any]):
    """A decoded set, whose order says nothing."""


def spelling(node: Any) -> str:
    """Text that depends on a node's values alone, to sort a set's items by."""
    if isinstance(node, dict):
        return "{" + ",".join(sorted(f"{key}:{spelling(node[key])}" for key in node)) + "}"
    if isinstance(node, list):
        return "[" + ",".join(sorted(map(spelling, node))) + "]"
    return str(node)


class Mapping(NamedTuple):
    """A step is None where a value is the same on both sides, which saves a call."""
    to_library: Optional[Step]
    to_tree: Optional[Step]


def same(value: Any) -> Any:
    return value


def scalar_mapping(saved: Saved) -> Mapping:
    if saved.get("scalar") == "bytes":
        return Mapping(lambda text: text.encode("latin-1"), lambda data: data.decode("latin-1"))
    return Mapping(None, None)


def key_mapping(saved: Saved) -> Tuple[Step, Step]:
    """In the tree every key is text."""
    if saved.get("scalar") == "bool":
        return "true".__eq__, lambda flag: "true" if flag else "false"
    if saved.get("scalar") == "double":
        # Java and Python spell a double differently, so the tree's own spelling is remembered.
        spelled: Dict[float, str] = {}
        return lambda text: (float(text), spelled.setdefault(float(text), text))[0], spelled.get
    if "scalar" not in saved:
        return int, str
    to_library, to_tree = scalar_mapping(saved)
    return to_library or same, to_tree or same


def list_step(item: Optional[Step], container: Callable[[Any], Any] = list) -> Step:
    step = item or same
    return container if item is None else lambda items: container(map(step, items))


def map_step(key: Step, value: Optional[Step]) -> Step:
    step = value or same
    return lambda members: {key(name): step(member) for name, member in members.items()}


def builder(generated_class: Any, steps: Dict[str, Step]) -> Step:
    """`steps` has the fields whose values must be converted, and may be filled in later."""
    def build(tree: Any) -> Any:
        if not steps:
            return generated_class(**tree)
        return generated_class(**{key: steps[key](value) if key in steps else value
                                  for key, value in tree.items()})
    return build


def add_modules(folder: Path) -> None:
    """A package named like one of Python's own, as types.thrift's is, is looked for inside that."""
    for package in folder.iterdir():
        if package.is_dir() and package.name in getattr(sys, "stdlib_module_names", sys.modules):
            module = importlib.import_module(package.name)
            module.__path__ = [*getattr(module, "__path__", []), str(package)]
    sys.path.insert(0, str(folder))


class Generated:
    """What both formats share. A subclass maps structs, and writes and parses its objects."""

    version = ""

    def __init__(self, binding: Saved) -> None:
        add_modules(Path(binding["code"]))
        with open(binding["type"], encoding="utf-8") as file:
            self.types: List[Saved] = json.load(file)["types"]
        self.structs: Dict[int, Mapping] = {}

    def mapping(self, index: int) -> Mapping:
        saved = self.types[index]
        if "list" in saved:
            item = self.item_mapping(saved["list"]["item"])
            decoded = Unordered if saved["list"]["form"] == "set" else list
            return Mapping(item.to_library and list_step(item.to_library),
                           list_step(item.to_tree, decoded))
        if "map" in saved:
            to_key, from_key = key_mapping(self.types[saved["map"]["key"]])
            value = self.mapping(saved["map"]["value"])
            return Mapping(map_step(to_key, value.to_library), map_step(from_key, value.to_tree))
        if "struct" in saved:
            return self.structs.get(index) or self.struct_mapping(index)
        return scalar_mapping(saved)

    def item_mapping(self, index: int) -> Mapping:
        return self.mapping(index)

    def struct_mapping(self, index: int) -> Mapping:
        raise NotImplementedError

    def convert(self, tree: Any) -> Any:
        return (self.structs[0].to_library or same)(tree)

    def write(self, message: Any) -> Any:
        raise NotImplementedError

    def parse(self, data: bytes) -> Any:
        raise NotImplementedError

    def encode(self, tree: Any) -> Any:
        return self.write(self.convert(tree))

    def decode(self, data: bytes) -> Any:
        return (self.structs[0].to_tree or same)(self.parse(data))


class Protobuf(Generated):
    def __init__(self, binding: Saved) -> None:
        super().__init__(binding)
        self.library = importlib.import_module("google.protobuf")
        for file in sorted(Path(binding["code"]).rglob("*_pb2.py")):
            importlib.import_module(".".join(file.relative_to(binding["code"]).parts)[:-3])
        self.classes = importlib.import_module("google.protobuf.symbol_database").Default()
        self.decode_error = importlib.import_module("google.protobuf.message").DecodeError
        self.root = self.classes.GetSymbol(binding["root"])
        self.as_keywords: Dict[int, Step] = {}
        self.mapping(0)
        engine = importlib.import_module("google.protobuf.internal.api_implementation").Type()
        self.version = f"{self.library.__version__} ({engine})"

    def struct_mapping(self, index: int) -> Mapping:
        struct = self.types[index]["struct"]
        message_class = self.classes.GetSymbol(struct["name"])
        inward: Dict[str, Step] = {}
        outward: Dict[Any, Tuple[str, Optional[Step]]] = {}

        def unpack(message: Any) -> Any:
            tree = {}
            for field, value in message.ListFields():
                key, step = outward[field]
                tree[key] = step(value) if step else value
            return tree

        # A field may hold this very message, so it is made known before its fields are.
        self.structs[index] = Mapping(builder(message_class, inward), unpack)
        # Newer versions read a dict for a well-known type as its JSON form.
        if not struct["name"].startswith("google.protobuf."):
            self.as_keywords[index] = builder(dict, inward)
        for field in struct["fields"]:
            to_library, to_tree = self.mapping(field["type"])
            if to_library:
                inward[field["key"]] = to_library
            declared = message_class.DESCRIPTOR.fields_by_number[field["number"]]
            outward[declared] = field["key"], to_tree
        return self.structs[index]

    def item_mapping(self, index: int) -> Mapping:
        """A repeated field builds each item in place from a dict, and would copy a message."""
        to_library, to_tree = self.mapping(index)
        return Mapping(self.as_keywords.get(index, to_library), to_tree)

    def write(self, message: Any) -> Any:
        return message.SerializeToString()

    def parse(self, data: bytes) -> Any:
        try:
            return self.root.FromString(data)
        except self.decode_error as error:
            raise ValueError(f"{error}; Python's protobuf reads at most 100 levels of messages")


class Thrift(Generated):
    def __init__(self, binding: Saved, protocol: str) -> None:
        super().__init__(binding)
        module = importlib.import_module(f"thrift.protocol.{protocol}")
        self.protocol = getattr(module, protocol + "Accelerated")
        self.buffer = importlib.import_module("thrift.transport.TTransport").TMemoryBuffer
        self.root = self.load(binding["root"])
        self.mapping(0)
        native = importlib.util.find_spec("thrift.protocol.fastbinary")
        self.version = "thrift " + ("with" if native else "without") + " its C extension"

    @staticmethod
    def load(name: str) -> Any:
        module, _, simple = name.rpartition(".")
        return getattr(importlib.import_module(module), simple)

    def struct_mapping(self, index: int) -> Mapping:
        struct = self.types[index]["struct"]
        struct_class = self.load(struct["name"])
        inward: Dict[str, Step] = {}
        outward: List[Tuple[str, Optional[Step]]] = []

        def unpack(parsed: Any) -> Any:
            members, tree = parsed.__dict__, {}
            for key, step in outward:
                value = members[key]
                if value is not None:
                    tree[key] = step(value) if step else value
            return tree

        self.structs[index] = Mapping(builder(struct_class, inward), unpack)
        for field in struct["fields"]:
            to_library, to_tree = self.mapping(field["type"])
            if "usual" in field:
                to_library = self.omitting(field, to_library or same)
            if to_library:
                inward[field["key"]] = to_library
            outward.append((field["key"], to_tree))
        return self.structs[index]

    def omitting(self, field: Saved, step: Step) -> Step:
        """A field that is None stays off the wire, and reading gives it its default."""
        is_text = self.types[field["type"]].get("scalar") in ("string", "bytes")
        usual = field["usual"] if is_text else json.loads(field["usual"])
        return lambda value: None if value == usual and str(value) == str(usual) else step(value)

    def write(self, message: Any) -> Any:
        transport = self.buffer()
        message.write(self.protocol(transport))
        return transport.getvalue()

    def parse(self, data: bytes) -> Any:
        parsed = self.root()
        parsed.read(self.protocol(self.buffer(data)))
        return parsed


def load_generated(codec: str, binding: Saved) -> Generated:
    if codec.startswith("protobuf"):
        return Protobuf(binding)
    return Thrift(binding, "TBinaryProtocol" if "binary" in codec else "TCompactProtocol")
