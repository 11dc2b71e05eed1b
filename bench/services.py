#!/usr/bin/python3
"""What Bakeoff adds to a service's own start and stop."""

import json
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import BAKEOFF, enter, free_port, interleave, output, show_limit

START = "exec memcached -u nobody -l 127.0.0.1 -p {port}"
ROUNDS = 10


def by_hand() -> float:
    """Starts the server, polls as fast as it can, and kills it."""
    port = free_port()
    start = time.perf_counter()
    with subprocess.Popen(START.format(port=port), shell=True) as server:
        while time.perf_counter() - start < 10:
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.0005)
        server.kill()
    return time.perf_counter() - start


def by_bakeoff() -> float:
    """The mean of a study's trials, less the command; the first also starts the watchdog."""
    Path("run.jsonl").unlink(missing_ok=True)
    output(BAKEOFF, "study", "study.yaml", "-r", str(ROUNDS), "--out", "run.jsonl")
    trials = [json.loads(line) for line in Path("run.jsonl").read_text().splitlines()[1:-1]]
    return statistics.fmean(trial["elapsed"] - trial["values"]["wall_time"] for trial in trials)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        service = {"start": START, "stop-signal": "KILL"}
        Path("study.yaml").write_text(
            json.dumps({"contenders": {"a": {"command": "true", "services": {"cache": service}}}}))
        times = interleave(8, {"ours": by_bakeoff, "own": by_hand})
        added = [1e3 * (ours - own) for ours, own in zip(times["ours"], times["own"])]
        show_limit(f"added to memcached's {1e3 * statistics.median(times['own']):.0f} ms",
                   added, "ms", 100)
