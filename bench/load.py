#!/usr/bin/python3
"""The load generator against wrk, k6 and h2load; servers on one core, clients on another.

Usage: load.py [fixed] [varying] [scenario] [http2] [https] [start] [rate] [memory] [replay]
"""

import json
import re
import resource
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from common import BAKEOFF, enter, free_port, output, own_peak_mib, show_limit, show_ratio

SERVER, CLIENT = ["taskset", "-c", "0"], ["taskset", "-c", "1"]
ROUNDS = 20
PLAIN, SECOND, SECURE = (free_port() for _ in range(3))
HTTP, HTTP2 = f"http://127.0.0.1:{PLAIN}/", f"http://127.0.0.1:{SECOND}/"
HTTPS = f"https://127.0.0.1:{SECURE}/"
NGINX = f"""daemon off; master_process off; pid nginx.pid; events {{ worker_connections 11000; }}
http {{ access_log off; keepalive_requests 1000000000;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
  uwsgi_temp_path t; scgi_temp_path t;
  server {{ listen 127.0.0.1:{PLAIN} backlog=11000; listen 127.0.0.1:{SECOND} http2;
    listen 127.0.0.1:{SECURE} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    return 200 '{{"id": 7}}'; }} }}"""
LUA = 'request = function() return wrk.format(nil, "/items/" .. math.random(5000)) end'
K6 = f"""import http from 'k6/http';
export default function () {{
  const id = http.get('{HTTP}first').json('id');
  http.get(`{HTTP}items/${{id}}`, {{ tags: {{ name: 'item' }} }});
}}"""


def trials(*words: str, build: str = BAKEOFF) -> list[Any]:
    Path("run.jsonl").unlink(missing_ok=True)
    output(*CLIENT, build, *words, "--out", "run.jsonl")
    return [json.loads(line) for line in Path("run.jsonl").read_text().splitlines()[1:-1]]


def per_cpu_second(trial: Any) -> float:
    """It counts every thread of the JVM."""
    return float(trial["values"]["requests"]) / float(trial["details"]["client_cpu_seconds"])


def rival(count: str, *command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    requests = int(re.findall(count, output(*CLIENT, *command))[0])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return requests / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def efficiency(what: str, least: float, ours: list[str], count: str, *theirs: str,
               rounds: int = ROUNDS) -> None:
    """One Bakeoff makes all its trials, and the rival runs in its hook after each of them."""
    Path("theirs").unlink(missing_ok=True)
    Path("rival.json").write_text(json.dumps([count, *theirs]))
    hook = f"{sys.executable} {Path(__file__).resolve()} rival >>theirs"
    found = trials(*ours, "-r", str(rounds), "-z", "1s", "--conclude", hook)
    show_ratio(what, [per_cpu_second(trial) for trial in found],
               [float(line) for line in Path("theirs").read_text().split()], "requests/CPU-s",
               least=least)


def against_wrk(what: str, least: float, url: str, ours: list[str], theirs: list[str]) -> None:
    efficiency(what, least, ["load", "-c50", url, *ours], r"(\d+) requests in",
               "wrk", "-t1", "-c50", "-d1", *theirs, url)


def fixed() -> None:
    against_wrk("one fixed request, against wrk", 1.05, HTTP, [], [])


def varying() -> None:
    Path("path.lua").write_text(LUA)
    against_wrk("a varying path, against wrk with Lua", 1.0, HTTP,
                ["--var", "id=int:1..5000", "--request", "GET /items/{id}"], ["-s", "path.lua"])


def https() -> None:
    against_wrk("HTTPS, against wrk", 0.9, HTTPS, ["--insecure"], [])


def scenario() -> None:
    steps = [{"request": "GET /first", "capture": {"id": "$.id"}}, "GET /items/{id}"]
    Path("s.yaml").write_text(json.dumps({"load": {"steps": steps}, "contenders": {"a": HTTP}}))
    Path("k6.js").write_text(K6)
    efficiency("two steps with a capture, against k6", 5, ["study", "s.yaml", "-c50"],
               r"http_reqs\.*: (\d+)", "k6", "run", "-q", "--no-usage-report", "--no-color",
               "--address", "", "-u50", "-d4s", "k6.js", rounds=5)


def http2() -> None:
    efficiency("HTTP/2 with 10 streams, against h2load", 0.9,
               ["load", "--http2", "--streams", "10", "-c20", HTTP2], r"(\d+) succeeded",
               "h2load", "-c20", "-m10", "-D1", HTTP2)


def first_request() -> float:
    with socket.create_server(("127.0.0.1", 0)) as server:
        began = time.perf_counter()
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        with subprocess.Popen([BAKEOFF, "load", url], stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as run, server.accept()[0] as connection:
            connection.recv(1)
            run.terminate()
            return time.perf_counter() - began


def start() -> None:
    show_limit("the first request leaves after", [first_request() for _ in range(5)], "s", 2)
    runs = [[per_cpu_second(trial) for trial in trials("load", "-r3", "-z1s", "-c50", HTTP)]
            for _ in range(6)]
    show_ratio("the first trial, against the next two", [run[0] for run in runs],
               [sum(run[1:]) / 2 for run in runs], "requests/CPU-s", least=0.9)


def rate() -> None:
    for offered in 200, 20_000:
        misses = [100 * abs(trial["values"]["throughput"] / offered - 1)
                  for trial in trials("load", "-r", "4", "--rate", str(offered), HTTP)]
        show_limit(f"--rate {offered} is off by at most", [max(misses)], "%", 1)


def memory() -> None:
    for duration in "2s", "20s":
        peak = own_peak_mib(*CLIENT, BAKEOFF, "load", "-r1", "-c10000", "-z", duration, HTTP)
        show_limit(f"10,000 connections for {duration}", [peak], "MiB", 512)


def replay() -> None:
    with open("access.log", "w") as log:
        for line in range(1_000_000):
            log.write(f'127.0.0.1 - - [01/Jan/2026:00:00:00 +0000] "GET /shop/items/{line}/reviews'
                      f'?page={line % 9}&sort=newest HTTP/1.1" 200 512 "-" "Mozilla/5.0 (X11)"\n')
    peak = own_peak_mib(BAKEOFF, "load", "-r2", "--replay", "access.log", HTTP, HTTP)
    show_limit("a log of a million lines", [peak], "MiB", 512)


@contextmanager
def running(ready: str, *command: str) -> Iterator[None]:
    with subprocess.Popen([*SERVER, *command], stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as server:
        try:
            output(BAKEOFF, "wait", ready)
            yield
        finally:
            server.terminate()


@contextmanager
def serving() -> Iterator[None]:
    """Runs nginx on the server's core."""
    output("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost",
           "-keyout", "key.pem", "-out", "cert.pem")
    Path("nginx.conf").write_text(NGINX)
    with running(HTTP, "nginx", "-p", ".", "-c", "nginx.conf", "-e", "stderr"):
        yield


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (12_000, 12_000))
    with serving():
        for part in fixed, varying, scenario, http2, https, start, rate, memory, replay:
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part()


if __name__ == "__main__":
    if sys.argv[1:] == ["rival"]:
        print(rival(*json.loads(Path("rival.json").read_text())))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            enter(scratch)
            main()
