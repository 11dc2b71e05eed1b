"""Echo servers, and clients that time themselves. Usage: rpc.py serve|call STYLE PORT [CALLS]"""

import asyncio
import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Awaitable, Callable

import aiozmq
import aiozmq.rpc
import zmq

MESSAGE = b"ping"
THREADS = 4
role, style, address = sys.argv[1], sys.argv[2], f"tcp://127.0.0.1:{sys.argv[3]}"
context: Any = zmq.Context()


def serve() -> None:
    socket = context.socket(zmq.REP)
    socket.bind(address)
    seen: list[bytes] = []
    while True:
        message = socket.recv()
        if style == "leaky":
            # A log of requests that is never trimmed, and is searched on every call.
            seen.append(message)
            seen.count(message)
        socket.send(message)


async def serve_rpc() -> None:
    handler = {"echo": aiozmq.rpc.method(lambda message: message)}
    await (await aiozmq.rpc.serve_rpc(handler, bind=address)).wait_closed()


def blocking_caller() -> Callable[[int], None]:
    socket = context.socket(zmq.REQ)
    socket.connect(address)
    poller = zmq.Poller()
    poller.register(socket, zmq.POLLIN)

    def call(times: int) -> None:
        for _ in range(times):
            socket.send(MESSAGE)
            if style == "poller":
                poller.poll()
            assert socket.recv() == MESSAGE

    call(10)
    return call


def time_blocking(calls: int) -> float:
    callers = [blocking_caller() for _ in range(THREADS if style == "threads" else 1)]
    with ThreadPoolExecutor(len(callers)) as pool:
        start = time.perf_counter()
        for work in [pool.submit(call, calls // len(callers)) for call in callers]:
            work.result()
        return time.perf_counter() - start


async def asynchronous_caller() -> Callable[[], Awaitable[Any]]:
    if style == "rpc":
        client = await aiozmq.rpc.connect_rpc(connect=address)
        return partial(client.call.echo, MESSAGE)
    stream = await aiozmq.create_zmq_stream(zmq.REQ, connect=address)

    async def call() -> Any:
        stream.write([MESSAGE])
        return (await stream.read())[0]

    return call


async def time_asynchronous(calls: int) -> float:
    call = await asynchronous_caller()
    for count in 10, calls:
        start = time.perf_counter()
        for _ in range(count):
            assert await call() == MESSAGE
    return time.perf_counter() - start


if role == "serve" and style == "rpc":
    asyncio.run(serve_rpc())
elif role == "serve":
    serve()
else:
    total = int(sys.argv[4])
    took = (asyncio.run(time_asynchronous(total)) if style in ("stream", "rpc")
            else time_blocking(total))
    with open(os.environ["BAKEOFF_METRICS"], "a") as metrics:
        metrics.write(json.dumps({"rate": total / took}) + "\n")
    os._exit(0)  # ZeroMQ would wait for each open socket.
