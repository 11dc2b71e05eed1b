"""A real gRPC server for shop.proto. It logs each call to calls.log."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

parser = argparse.ArgumentParser()
parser.add_argument("address")
parser.add_argument("--reflection", help="v1 or v1alpha; by default there is none")
parser.add_argument("--token", help="what every call must send as authorization")
parser.add_argument("--tls", action="store_true", help="with cert.pem, both ways")
parser.add_argument("--name", default="item")
args = parser.parse_args()

with tempfile.NamedTemporaryFile() as compiled:
    subprocess.run(
        ["protoc", "--include_imports", "-o", compiled.name]
        + ["shop.proto", "reflection.proto"],
        cwd=Path(__file__).parent,
        check=True,
    )
    FILES = descriptor_pb2.FileDescriptorSet.FromString(compiled.read()).file
POOL = descriptor_pool.DescriptorPool()
for each in FILES:
    POOL.Add(each)
FACTORY = message_factory.MessageFactory(POOL)
Query, Item, Question, Answer = (
    FACTORY.GetPrototype(POOL.FindMessageTypeByName(name))
    for name in ("shop.Query", "shop.Item", "reflection.Question", "reflection.Answer")
)
LOG = open("calls.log", "a", buffering=1)


def admit(context: Any) -> dict[str, Any]:
    metadata = dict(context.invocation_metadata())
    if args.token and metadata.get("authorization") != args.token:
        context.abort(grpc.StatusCode.UNAUTHENTICATED, "who are you?")
    return metadata


def get(query: Any, context: Any) -> Any:
    LOG.write(f"{query.id} {sorted(admit(context).items())}\n")
    if query.id == 404:
        context.abort(grpc.StatusCode.NOT_FOUND, "no item 404: 100% sold, désolé")
    name = f"{args.name} {query.id}"
    return Item(id=query.id, name=name, price={"cents": 250, "currency": "EUR"})


def login(query: Any, context: Any) -> Any:
    context.send_initial_metadata([("x-first", "one"), ("set-cookie", "a=b")])
    context.set_trailing_metadata([("x-last", "two")])
    return Item(id=query.id + 1)


def echo(item: Any, context: Any) -> Any:
    return Item(name=item.name + " is echoed")


def compressed(algorithm: Any) -> Any:
    def answer(query: Any, context: Any) -> Any:
        context.set_compression(algorithm)
        return Item(name="a" * 100_000 + " is packed")

    return answer


def listing(query: Any, context: Any) -> Iterator[Any]:
    for number in range(1, query.id + 1):
        yield Item(id=number)
        time.sleep(0.001)


def reflect(questions: Iterator[Any], context: Any) -> Iterator[Any]:
    """Sends each file without its imports, as the protocol allows."""
    admit(context)
    for question in questions:
        name = "shop.proto" if question.symbol == "shop.Items" else question.file
        found = [file.SerializeToString() for file in FILES if file.name == name]
        if question.HasField("services"):
            yield Answer(services={"service": [{"name": "shop.Items"}]})
        else:
            yield Answer(files={"file": found}) if found else Answer(error={"code": 5})


def unary(function: Any, takes: Any = Query) -> Any:
    return grpc.unary_unary_rpc_method_handler(
        function, takes.FromString, Item.SerializeToString
    )


services = {
    "shop.Items": {
        "Get": unary(get),
        "Login": unary(login),
        "Echo": unary(echo, Item),
        "Zipped": unary(compressed(grpc.Compression.Gzip)),
        "Deflated": unary(compressed(grpc.Compression.Deflate)),
        "List": grpc.unary_stream_rpc_method_handler(
            listing, Query.FromString, Item.SerializeToString
        ),
    }
}
if args.reflection:
    services[f"grpc.reflection.{args.reflection}.ServerReflection"] = {
        "ServerReflectionInfo": grpc.stream_stream_rpc_method_handler(
            reflect, Question.FromString, Answer.SerializeToString
        )
    }
server = grpc.server(
    ThreadPoolExecutor(8),
    [grpc.method_handlers_generic_handler(*service) for service in services.items()],
    options=[("grpc.max_receive_message_length", -1)],
)
if args.tls:
    key, certificate = Path("key.pem").read_bytes(), Path("cert.pem").read_bytes()
    server.add_secure_port(
        args.address,
        grpc.ssl_server_credentials([(key, certificate)], certificate, True),
    )
else:
    server.add_insecure_port(args.address)
server.start()
server.wait_for_termination()
