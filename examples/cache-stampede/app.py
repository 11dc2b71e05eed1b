"""A slow app that notes each hit, and fills memcached. Usage: app.py PORT MEMCACHED_PORT HITS"""

import socket
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FRAGMENT = b"fragment"


class Slow(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        with open(sys.argv[3], "a") as hits:
            hits.write("hit\n")
        time.sleep(0.3)
        with socket.create_connection(("127.0.0.1", int(sys.argv[2]))) as cache:
            cache.sendall(b"set fragment 0 60 %d\r\n%s\r\n" % (len(FRAGMENT), FRAGMENT))
            cache.recv(64)
        self.send_response(200)
        self.send_header("Content-Length", str(len(FRAGMENT)))
        self.end_headers()
        self.wfile.write(FRAGMENT)


ThreadingHTTPServer.request_queue_size = 128
ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Slow).serve_forever()
