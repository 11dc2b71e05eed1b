#!/usr/bin/python3
"""The load generator against redis-benchmark, h2load and pgbench, pinned as in load.py.

Usage: protocols.py [redis] [grpc] [sql]
"""

import os
import sys
import tempfile
from glob import glob
from pathlib import Path

from common import enter, free_port, output
from load import efficiency, running

KEYS = 100_000
# redis-benchmark pads its random numbers to twelve digits, and Bakeoff's are made as long.
FIRST_KEY = 10**11
FILL = f"""for i = 0, {KEYS - 1} do for _, first in ipairs({{0, {FIRST_KEY}}}) do
  redis.call('set', string.format('k:%012d', first + i), 'a value of 20 bytes.') end end"""

PROTO = """syntax = "proto3"; package shop;
message Key { int64 id = 1; } message Item { int64 id = 1; string name = 2; }
service Items { rpc Get(Key) returns (Item); }"""
KEY, ITEM = b"\x08\x07", b"\x08\x07\x12\x06teapot"
GRPCIO = f"""import concurrent.futures, grpc, sys
server = grpc.server(concurrent.futures.ThreadPoolExecutor(1))
server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(
    'shop.Items', {{'Get': grpc.unary_unary_rpc_method_handler(lambda key, _: {ITEM!r})}})])
server.add_insecure_port('127.0.0.1:' + sys.argv[1])
server.start()
server.wait_for_termination()"""
# nginx serves no file to a POST, but it does as an error page.
NGINX = """daemon off; master_process off; pid nginx.pid; events {}
http { access_log off; keepalive_requests 1000000000; open_file_cache max=1;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
  uwsgi_temp_path t; scgi_temp_path t;
  server { listen 127.0.0.1:%d http2; root .; default_type application/grpc;
    error_page 404 405 =200 /item; log_not_found off; add_trailer grpc-status 0 always; } }"""

READ = "select * from pgbench_accounts where aid = :id"
WRITE = "insert into pgbench_history (aid, delta) values (:id, 1)"


def redis() -> None:
    port = str(free_port())
    with running(f"tcp://127.0.0.1:{port}", "redis-server", "--bind", "127.0.0.1", "--port", port,
                 "--save", ""):
        output("redis-cli", "-p", port, "eval", FILL, "0")
        fixed = ["--request", f"GET k:{FIRST_KEY}"], ["get", f"k:{FIRST_KEY}"]
        varying = (["--var", f"k=int:{FIRST_KEY}..{FIRST_KEY + KEYS - 1}",
                    "--request", "GET k:{k}"], ["-r", str(KEYS), "get", "k:__rand_int__"])
        for keys, (ours, theirs) in ("one key", fixed), ("random keys", varying):
            for depth, count in ("1", "100000"), ("16", "1000000"):
                efficiency(f"Redis, {keys}, a pipeline of {depth}, against redis-benchmark", 1.0,
                           ["load", "-c50", "--pipeline", depth, *ours,
                            f"redis://127.0.0.1:{port}"], r"(\d+) requests completed",
                           "redis-benchmark", "-p", port, "-c", "50", "-P", depth, "-n", count,
                           *theirs)


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(5, "big") + message


def grpc() -> None:
    """A real server is slow enough to hide the client's own work, so nginx stands in too."""
    Path("shop.proto").write_text(PROTO)
    Path("key").write_bytes(framed(KEY))
    Path("item").write_bytes(framed(ITEM))
    first, second = free_port(), free_port()
    Path("nginx.conf").write_text(NGINX % second)
    for name, port, command in (
            ("grpcio", first, [sys.executable, "-c", GRPCIO, str(first)]),
            ("nginx", second, ["nginx", "-p", ".", "-c", "nginx.conf", "-e", "stderr"])):
        with running(f"tcp://127.0.0.1:{port}", *command):
            efficiency(f"unary gRPC to {name}, against h2load", 0.8,
                       ["load", "-c20", "--streams", "10", "--proto", "shop.proto", "--request",
                        'shop.Items/Get {"id": 7}', f"grpc://127.0.0.1:{port}"],
                       r"(\d+) succeeded", "h2load", "-c20", "-m10", "-D1", "-d", "key",
                       "-H", "content-type: application/grpc", "-H", "te: trailers",
                       f"http://127.0.0.1:{port}/shop.Items/Get")


def sql() -> None:
    programs = max(glob("/usr/lib/postgresql/*/bin"))
    user = ["setpriv", "--reuid", "nobody"] if os.geteuid() == 0 else []
    os.chmod(".", 0o777)
    output(*user, f"{programs}/initdb", "-D", "db", "-U", "bench", "-A", "trust", "--no-sync")
    port = str(free_port())
    url = f"postgresql://bench@127.0.0.1:{port}/postgres"
    with running(url.replace("postgresql:", "pg:"), *user, f"{programs}/postgres", "-D", "db",
                 "-k", "", "-h", "127.0.0.1", "-p", port, "-F"):
        output(f"{programs}/pgbench", "-i", url)
        for name, statement in ("read", READ), ("write", WRITE):
            Path(name).write_text(f"\\set id random(1, 100000)\n{statement};\n")
        efficiency("an SQL mix, against pgbench", 0.9,
                   ["load", "-c8", "--var", "id=int:1..100000", "--request", f"9 {READ}",
                    "--request", f"1 {WRITE}", url], r"actually processed: (\d+)",
                   f"{programs}/pgbench", "-n", "-Mprepared", "-c8", "-T1", "-fread@9",
                   "-fwrite@1", url)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        for part in redis, grpc, sql:
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part()
