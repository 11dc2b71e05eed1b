"""Reads emitted messages with each format's own Python library, and fails where they differ.

Usage: check_emitted.py proto|thrift|avro SCHEMAS EMITTED...
"""

import io
import json
import struct
import subprocess
import sys
from pathlib import Path

kind, schemas, *emitted = sys.argv[1:]
sys.path.insert(0, ".")


def messages(file):
    with open(file, "rb") as data:
        while length := data.read(4):
            yield data.read(struct.unpack(">I", length)[0])


def proto(file):
    from google.protobuf import (any_pb2, descriptor_pb2, duration_pb2, field_mask_pb2, json_format,
                                 struct_pb2, timestamp_pb2, wrappers_pb2)
    known = descriptor_pb2.FileDescriptorSet()
    for module in any_pb2, duration_pb2, field_mask_pb2, struct_pb2, timestamp_pb2, wrappers_pb2:
        module.DESCRIPTOR.CopyToProto(known.file.add())
    Path("known.pb").write_bytes(known.SerializeToString())
    subprocess.run(["protoc", "--descriptor_set_in=known.pb", "-I", schemas, "--python_out=.",
                    "shop/order.proto", "common/money.proto"], check=True)
    from shop.order_pb2 import Order
    lines = Path(schemas, "orders.jsonl").read_text(encoding="utf-8").splitlines()
    expected = [json_format.Parse(line, Order()) for line in lines]
    assert [Order.FromString(data) for data in messages(file)] == expected
    assert [len(data) for data in messages(file)] == [each.ByteSize() for each in expected]


def thrift(file):
    from thrift.protocol.TCompactProtocol import TCompactProtocolFactory
    from thrift.TSerialization import deserialize
    subprocess.run(["thrift", "-r", "--gen", "py", "-out", ".", f"{schemas}/order.thrift"],
                   check=True)
    from example_common.ttypes import Money
    from shop.ttypes import Later, Order, Payment
    assert [deserialize(Order(), data, TCompactProtocolFactory()) for data in messages(file)] == [
        Order(id=1, payment=Payment(cash=Money(840, 5)), fees=[Money(1, -1)],
              tags={"z", "a", "m", "é"}, proofs={1: [b"\0\xff"]}, steps={-3: True},
              parts=[Order(id=2, ttl=1)], blob=b"\1\2\3", small=-128, weight=2.0,
              later=Later({1, 20, 300})),
        Order(id=3, payment=Payment(token=b"\0"), ttl=5)]


def avro(file):
    import avro.io
    import avro.schema
    reader = avro.io.DatumReader(avro.schema.parse(Path(schemas, "order.avsc").read_text()))
    first, second = [reader.read(avro.io.BinaryDecoder(io.BytesIO(data)))
                     for data in messages(file)]
    shown = json.loads(json.dumps(first, default=str))
    assert shown.pop("parts")[0]["token"] == str(b"\xff")
    assert shown == {
        "id": 1, "state": "default", "token": str(b"\0\xfe"), "hash": str(b"ab"),
        "placed": "2024-05-01 12:00:00.250000+00:00", "day": "2024-05-01",
        "key": "123e4567-e89b-12d3-a456-426614174000", "price": "12.50", "weight": 1.5,
        "loose": {"a": 1.0}, "payment": {"cents": 5}}, shown
    assert (second["placed"], second["state"], second["loose"], second["payment"]) == (
        first["placed"], "NEW", "x", {"number": "4"})


for each in emitted:
    {"proto": proto, "thrift": thrift, "avro": avro}[kind](each)
print(len(emitted), "files agree")
