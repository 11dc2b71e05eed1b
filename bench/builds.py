#!/usr/bin/python3
"""This build against another, such as an earlier commit's: the same figures, in no more time.

Usage: builds.py OTHER/bakeoff twitter.json [formats] [functions] [load] [start]
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from common import BAKEOFF, enter, interleave, output, seconds, show_ratio
from functions import INIT, STEPS
from load import HTTP, per_cpu_second, serving, trials

ROUNDS = 10
JAVA_WORK = "double y = 0.5; for (int i = 0; i < steps; i++) y = y * 0.5 + 1; return y;"


def same_figures(what: str, other: str, metrics: list[str], *words: str | Path) -> None:
    """Each build makes one trial a round. The run's length counts too, since it is the price."""
    found: dict[str, list[Any]] = {BAKEOFF: [], other: []}

    def run(build: str) -> float:
        start = time.perf_counter()
        summary = json.loads(output(build, *words, "-r", "1", "--summary", "-"))
        found[build].append(summary["cases"][0]["contenders"][0]["metrics"])
        return time.perf_counter() - start

    lengths = interleave(ROUNDS, {"ours": lambda: run(BAKEOFF), "theirs": lambda: run(other)})
    for metric in metrics:
        ours, theirs = ([trial[metric]["mean"] * 1e6 for trial in found[build]]
                        for build in (BAKEOFF, other))
        show_ratio(f"{what}: {metric}", ours, theirs, "µs", least=0.9, most=1.1)
    show_ratio(f"{what}: the run", lengths["ours"], lengths["theirs"], "s", most=1.1)


def formats(other: str, data: Path) -> None:
    for codec in "jackson", "python:json", "node:v8":
        same_figures(codec, other, ["encode_time", "decode_time"], "formats", data,
                     "--codecs", codec)


def functions(other: str) -> None:
    same_figures("a Python function", other, ["call_time"], "functions", "--python",
                 sys.executable, "--init", INIT["python"], f"work({STEPS})")
    same_figures("a JavaScript function", other, ["call_time"], "functions", "--lang", "node",
                 "--init", f"{INIT['node']}\nvar steps = {STEPS}", "work(steps)")
    same_figures("a Java function", other, ["call_time"], "functions", "--lang", "java",
                 "--init", f"int steps = {STEPS};", JAVA_WORK)


def efficiency(build: str) -> float:
    found = trials("load", "-c50", "-r2", "-z1s", HTTP, build=build)
    return sum(map(per_cpu_second, found)) / len(found)


def load(other: str) -> None:
    with serving():
        found = interleave(2 * ROUNDS, {"ours": lambda: efficiency(BAKEOFF),
                                        "theirs": lambda: efficiency(other)})
    show_ratio("load on nginx", found["ours"], found["theirs"], "requests/CPU-s", least=0.9)


def start(other: str) -> None:
    found = interleave(4 * ROUNDS, {"ours": lambda: seconds(BAKEOFF, "-r", "1", "true"),
                                    "theirs": lambda: seconds(other, "-r", "1", "true")})
    show_ratio("all of bakeoff -r 1 true", found["ours"], found["theirs"], "s", most=1.1)


def main(other: str, data: Path, parts: list[str]) -> None:
    output(other, "--version")
    if "formats" in parts:
        formats(other, data)
    for part in functions, load, start:
        if part.__name__ in parts:
            part(other)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    rival, document = (Path(word).resolve() for word in sys.argv[1:3])
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        main(str(rival), document, sys.argv[3:] or ["formats", "functions", "load", "start"])
