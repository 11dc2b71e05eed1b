"""Compiles the schemas in a folder, and decodes its bytes with each format's own Python library."""

import json
import re
import subprocess
import sys
from pathlib import Path

import avro.io
import avro.schema
from thrift.protocol import TBinaryProtocol, TCompactProtocol
from thrift.TSerialization import deserialize


def remarks(schema, keyword):
    """By struct: its comment, and the comment on each field in order."""
    structs = re.findall(r"(?:^// (.*)\n)?^%s (\w+) \{\n((?: .*\n)*)" % keyword,
                         Path(schema).read_text(encoding="utf-8"), re.M)
    return {name: (role, [line.partition(" // ")[2] for line in body.split("\n")
                          if re.match(r" +\d+: |.* = \d", line)])
            for role, name, body in structs}


def rebuild(role, fields):
    """Each field is its name, its comment, whether it is set, and its value."""
    if role:
        return next((value for _, _, is_set, value in fields if is_set or "Stands" in role), None)
    record = {}
    for name, remark, is_set, value in fields:
        key = json.JSONDecoder().raw_decode(remark[4:])[0] if remark.startswith("key ") else name
        if is_set or not remark.endswith("no such key"):
            record[key] = value if is_set or not remark.endswith("means null") else None
    return record


def from_protobuf(value):
    if hasattr(value, "DESCRIPTOR"):
        role, comments = PROTO[value.DESCRIPTOR.name]
        present = {field.name for field, _ in value.ListFields()}
        return rebuild(role, [
            (field.name, comment, field.name in present, from_protobuf(getattr(value, field.name)))
            for field, comment in zip(value.DESCRIPTOR.fields, comments)])
    if isinstance(value, (str, int, float)):
        return value
    if hasattr(value, "items"):
        return {key: from_protobuf(value[key]) for key in value}
    return [from_protobuf(item) for item in value]


def from_thrift(value):
    if hasattr(value, "thrift_spec"):
        role, comments = THRIFT[type(value).__name__]
        names = [spec[2] for spec in value.thrift_spec if spec]
        return rebuild(role, [
            (name, comment, getattr(value, name) is not None, from_thrift(getattr(value, name)))
            for name, comment in zip(names, comments)])
    if isinstance(value, dict):
        return {key: from_thrift(item) for key, item in value.items()}
    return [from_thrift(item) for item in value] if isinstance(value, list) else value


def from_avro(schema, value):
    if not isinstance(value, (list, dict)):
        return value
    if schema.type == "union":
        kinds = ["array"] if isinstance(value, list) else ["record", "map"]
        schema = next(branch for branch in schema.schemas if branch.type in kinds)
    if schema.type == "array":
        return [from_avro(schema.items, item) for item in value]
    if schema.type == "map":
        return {key: from_avro(schema.values, item) for key, item in value.items()}
    return rebuild(schema.doc, [(field.name, field.doc or "", value[field.name] is not None,
                                 from_avro(field.type, value[field.name]))
                                for field in schema.fields])


expected = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
subprocess.run(["protoc", "--python_out=.", "schema.proto"], check=True)
subprocess.run(["thrift", "-nowarn", "--gen", "py", "-out", ".", "schema.thrift"], check=True)
sys.path.insert(0, ".")
PROTO, THRIFT = remarks("schema.proto", "message"), remarks("schema.thrift", "struct")
decoded = {}
for name in "protobuf", "protobuf-dynamic":
    root = __import__("schema_pb2").Root
    decoded[name] = from_protobuf(root.FromString(Path(name + ".bin").read_bytes()))
for name, protocol in [("thrift-binary", TBinaryProtocol.TBinaryProtocolFactory()),
                       ("thrift-compact", TCompactProtocol.TCompactProtocolFactory())]:
    root = __import__("schema.ttypes").ttypes.Root
    decoded[name] = from_thrift(deserialize(root(), Path(name + ".bin").read_bytes(), protocol))
avsc = avro.schema.parse(Path("schema.avsc").read_text(encoding="utf-8"))
with open("avro.bin", "rb") as file:
    decoded["avro"] = from_avro(avsc, avro.io.DatumReader(avsc).read(avro.io.BinaryDecoder(file)))
print(*[name for name, value in decoded.items() if value == expected])
