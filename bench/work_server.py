#!/usr/bin/python3
"""An HTTP server that does a known amount of work for each request.

Usage: work_server.py PORT WORK now|later

With "later" it replies first, and works when it is idle or has put off BACKLOG requests. On a
core of its own that saves it no work, so a true comparison finds both ways equally fast.
"""

import selectors
import socket
import sys

ITERATIONS = 20_000
BACKLOG = 50
REPLY = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"


def compute(work: float) -> None:
    for number in range(round(work * ITERATIONS)):
        number * number


def serve(port: int, work: float, backlog: int) -> None:
    listener = socket.create_server(("127.0.0.1", port))
    selector = selectors.DefaultSelector()
    selector.register(listener, selectors.EVENT_READ, listener)
    owed = 0
    while True:
        events = selector.select(0 if owed else None)
        if owed and not events:
            compute(work)
            owed -= 1
        for key, _ in events:
            if key.data is listener:
                client = listener.accept()[0]
                selector.register(client, selectors.EVENT_READ, client)
            elif has_request(key.data):
                if owed < backlog:
                    owed += 1
                else:
                    compute(work)
                key.data.sendall(REPLY)
            else:
                selector.unregister(key.data)
                key.data.close()


def has_request(client: socket.socket) -> bool:
    """A request of Bakeoff's fits one packet, so one read takes it whole."""
    try:
        return bool(client.recv(4096))
    except ConnectionResetError:
        return False


if __name__ == "__main__":
    serve(int(sys.argv[1]), float(sys.argv[2]), BACKLOG if sys.argv[3] == "later" else 0)
