#!/usr/bin/python3
"""The load generator against wrk, ab and h2load, with nginx on one core and clients on another.

Usage: load.py [efficiency] [rate] [memory]
"""

import json
import re
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from common import (BAKEOFF, enter, free_port, interleave, output, own_peak_mib, show_limit,
                    show_ratio)

CLIENT = ["taskset", "-c", "1"]
CONNECTIONS = "50"
NGINX = """daemon off; master_process off; pid nginx.pid; events { worker_connections 11000; }
http { access_log off; keepalive_requests 1000000000;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
  uwsgi_temp_path t; scgi_temp_path t;
  server { listen 127.0.0.1:%d backlog=11000; listen 127.0.0.1:%d http2; return 200 "Hello"; } }"""


def trials(*flags: str) -> list[Any]:
    Path("run.jsonl").unlink(missing_ok=True)
    output(*CLIENT, BAKEOFF, "load", "--out", "run.jsonl", *flags)
    return [json.loads(line) for line in Path("run.jsonl").read_text().splitlines()[1:-1]]


def bakeoff(*flags: str) -> float:
    """Over the first trial of a fresh run, counting every thread of the JVM."""
    trial = trials("-r", "1", "-c", CONNECTIONS, *flags)[0]
    return float(trial["values"]["requests"]) / float(trial["details"]["client_cpu_seconds"])


def rival(count: str, *command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    requests = int(re.findall(count, output(*CLIENT, *command))[0])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return requests / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def efficiency(http1: str, http2: str) -> None:
    rates = interleave(6, {
        "ours": partial(bakeoff, http1),
        "ours2": partial(bakeoff, "--http2", http2),
        "wrk": partial(rival, r"(\d+) requests in", "wrk", "-t1", "-c", CONNECTIONS, "-d2", http1),
        "ab": partial(rival, r"Complete requests: +(\d+)",
                      "ab", "-qk", "-c", CONNECTIONS, "-t2", "-n1000000", http1),
        "h2load": partial(rival, r"(\d+) succeeded", "h2load", "-c", CONNECTIONS, "-D2", http2),
    })
    for ours, theirs in ("ours", "wrk"), ("ours", "ab"), ("ours2", "h2load"):
        show_ratio(f"against {theirs}", rates[ours], rates[theirs], "requests/CPU-s", least=1.0)


def rate(http1: str, _: str) -> None:
    for offered in 200, 20_000:
        misses = [100 * abs(trial["values"]["throughput"] / offered - 1)
                  for trial in trials("-r", "4", "--rate", str(offered), http1)]
        show_limit(f"--rate {offered} is off by at most", [max(misses)], "%", 1)


def memory(http1: str, _: str) -> None:
    for duration in "2s", "20s":
        peak = own_peak_mib(*CLIENT, BAKEOFF, "load", "-r1", "-c10000", "-z", duration, http1)
        show_limit(f"10,000 connections for {duration}", [peak], "MiB", 512)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        resource.setrlimit(resource.RLIMIT_NOFILE, (12_000, 12_000))
        ports = free_port(), free_port()
        Path("nginx.conf").write_text(NGINX % ports)
        nginx = subprocess.Popen(
            ["taskset", "-c", "0", "nginx", "-p", scratch, "-c", "nginx.conf", "-e", "stderr"])
        try:
            for part in efficiency, rate, memory:
                if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                    part(*[f"http://127.0.0.1:{port}/" for port in ports])
        finally:
            nginx.terminate()
            nginx.wait()
