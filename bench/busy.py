#!/usr/bin/python3
"""Whether verdicts, ratios and the gate hold beside a busy neighbour, with default flags.

Usage: busy.py [python] [revisions] [ratios] [equal]
"""

import json
import math
import os
import signal
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from common import BAKEOFF, GIT, ROOT, enter, interval, output, ruling, show_count, summary
from functions import STEPS, found, snippets, timeit_time

GATES = 20
COMPARISONS = 100
BATCHES = 10
INIT = """import gc, hashlib, itertools, threading, time
def work(steps, x=0.5):
    for _ in itertools.repeat(None, steps): x = x * 0.5 + 1
    return x
def nap(seconds):
    time.sleep(seconds)
def digest(blocks, block=bytes(100_000)):
    threads = [threading.Thread(target=hashlib.md5, args=(block * blocks,)) for _ in range(4)]
    for thread in threads: thread.start()
    for thread in threads: thread.join()
def collect(calls=itertools.count(1)):
    if next(calls) % 500 == 0: gc.collect()
    return work(2000)
"""
# Each is a baseline, its rival, and anything more that they need.
PAIRS = {
    "1.03 times the work": ("work(2000)", "work(2060)", ""),
    "1.25 times the work": ("work(2000)", "work(2500)", ""),
    "a sleep, against computing": ("work(2000)", "nap(0.005)", ""),
    "a sleep, against a shorter one": ("nap(0.004)", "nap(0.005)", ""),
    "four threads, against one": ("work(2000)", "digest(2)", ""),
    "rare long collections, against none": ("work(2000)", "collect()",
                                            "heap = [[] for _ in range(400_000)]"),
}


@contextmanager
def neighbour() -> Iterator[int]:
    """One neighbour serves many runs, since each new one would begin with the same bursts."""
    with subprocess.Popen([ROOT / "bench/neighbour", "cat"], stdin=subprocess.PIPE,
                          start_new_session=True) as process:
        yield process.pid


@contextmanager
def stopped(group: int) -> Iterator[None]:
    os.killpg(group, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(group, signal.SIGCONT)


def python() -> None:
    with neighbour():
        found("python", 1.03, 8, [], timeit_time)


def loop(work: float) -> str:
    return f"def run():\n for i in range({round(work * 2_000_000)}): i * i\nrun()\n"


def repository() -> None:
    """The tags "equal" and "slower" each differ from "base" in the file that is run."""
    git = [*GIT, "-C", "repo"]
    output("git", "init", "-q", "repo")
    # Python's start does not grow with the loop, so the loop must grow by more than 8%.
    Path("idle.py").write_text(loop(0))
    Path("work.py").write_text(loop(2))
    case = summary("-r", "40", *(f"{sys.executable} -S {name}.py" for name in ("idle", "work")))
    idle, whole = (each["metrics"]["wall_time"]["median"] for each in case["contenders"])
    slower = 2 * (1 + 0.08 * whole / (whole - idle))
    for tag, work in ("base", 2), ("equal", 2), ("slower", slower):
        Path("repo/work.py").write_text(f"# {tag}\n{loop(work)}")
        output(*git, "add", ".")
        output(*git, "commit", "-qm", tag)
        output(*git, "tag", tag)


def gate(revision: str) -> Any:
    words = [BAKEOFF, "--git-rev", f"base,{revision}", "--fail-if-worse", "5%", "--summary", "-",
             f"{sys.executable} -S work.py"]
    return json.loads(subprocess.run(words, cwd="repo", capture_output=True).stdout)


def revisions() -> None:
    repository()
    quiet = gate("slower")["cases"][0]["comparisons"][0]
    print(f"on the quiet machine 'slower' takes {quiet['ratio']:.3f} times as long", flush=True)
    with neighbour():
        for revision, outcome in ("slower", "tripped"), ("equal", "passed"):
            runs = [gate(revision) for _ in range(GATES)]
            show_count(f"a 5% gate on the revision '{revision}' {outcome}",
                       sum(run["gate"]["outcome"] == outcome for run in runs), GATES, least=19)
            cases = [run["cases"][0] for run in runs]
            print("  in slices:", sum(case["order"] == "slices" for case in cases))
            print("  rounds:", *sorted(case["rounds"] for case in cases))
            print("  ratios:", *sorted(f"{case['comparisons'][0]['ratio']:.3f}" for case in cases),
                  flush=True)


def log_ratio(pair: tuple[str, str, str]) -> float:
    baseline, rival, more = pair
    case = summary("functions", "--python", sys.executable, "--init", INIT + more, baseline, rival)
    return math.log(case["comparisons"][0]["ratio"])


def ratios() -> None:
    """Runs on the quiet and on the busy machine alternate."""
    for name, pair in PAIRS.items():
        batches = []
        with neighbour() as group:
            for _ in range(BATCHES):
                with stopped(group):
                    alone = log_ratio(pair)
                batches.append((alone, log_ratio(pair)))
        quiet, busy = (math.exp(statistics.fmean(side)) for side in zip(*batches))
        change, low, high = map(math.exp, interval([b - a for a, b in batches]))
        print(f"{name}: {quiet:.4g} when quiet and {busy:.4g} when busy, a factor of {change:.3f} "
              f"({low:.3f} to {high:.3f}); target within 2%: {ruling(low, high, 0.98, 1.02)}",
              flush=True)


def equal() -> None:
    """Each comparison is a case of one study, with fresh processes and a verdict of its own."""
    Path("work.py").write_text(loop(1))
    command = f"{sys.executable} -S work.py"
    kinds = {"functions": snippets("python", STEPS, STEPS),
             "commands": ["-n", "a", "-n", "b", command, command]}
    with neighbour():
        for kind, words in kinds.items():
            report = json.loads(output(BAKEOFF, *words, "-P", "comparison", "1", str(COMPARISONS),
                                       "--summary", "-"))
            winners = sum(case["winner"] is not None for case in report["cases"])
            show_count(f"equal {kind}, winners named", winners, COMPARISONS, most=9)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        for part in python, revisions, ratios, equal:
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part()
