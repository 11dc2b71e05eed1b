#!/usr/bin/python3
"""Whether a 5% gate guards a suite of 50 benchmarks beside a busy neighbour.

Usage: suites.py go|pytest [counts[=RUNS]] [rival[=RUNS]] [whole[=RUNS]] [level[=RUNS]]
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from scipy import stats

from busy import neighbour
from common import BAKEOFF, enter, interleave, output, show_count, show_limit, show_ratio
from generated_suites import names, repository

BENCHMARKS = 50
# The counts come from a fifth of the suite, with a fifth of the five minutes.
FEWER = 10
SHORT_LIMIT_SECONDS = 60
# With its own overhead, a rival then takes about as long as Bakeoff does for that.
RIVAL_SECONDS = {"go": 50, "pytest": 22}
NAME = r"[A-Z][a-z]+\d{3}"
GATE = ["--fail-if-worse", "5%"]
PYTEST = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider"]


def bakeoff(folder: Path, *words: str) -> Any:
    done = subprocess.run([BAKEOFF, *words, "--summary", "-"], cwd=folder, capture_output=True)
    if done.returncode not in (0, 3):
        raise SystemExit(done.stderr.decode())
    return json.loads(done.stdout)


def suite(harness: str) -> list[str]:
    return ["suite", harness, *(["--python", sys.executable] if harness == "pytest" else [])]


def name_of(text: str) -> str:
    return str(re.findall(NAME, text)[0])


def victim(run: int, among: int) -> str:
    """The benchmark that gets slower, which is of each sort in turn."""
    return names(among)[run * 11 % among]


def tripping(summary: Any) -> list[str]:
    gate = summary["gate"]
    return sorted(set(re.findall(NAME, gate["reason"]))) if gate["outcome"] == "tripped" else []


def counts(harness: str, runs: int) -> None:
    """One short run answers both questions, since unchanged benchmarks stand beside the slower."""
    folder = repository(harness, names(FEWER + 1))
    named, outcomes = 0, []
    with neighbour():
        for run in range(runs):
            slower, journal = victim(run, FEWER), f"{folder}-{run}.jsonl"
            start = time.perf_counter()
            whole = bakeoff(folder, *suite(harness), "--git-rev", f"base,{slower}", *GATE,
                            "--time-limit", f"{SHORT_LIMIT_SECONDS}s", "--out", journal)
            took = time.perf_counter() - start
            rest = bakeoff(folder, "report", journal, *GATE, "--filter", f"^(?!.*{slower})")
            named += tripping(whole) == [slower]
            outcomes.append(rest["gate"]["outcome"])
            print(f"  {slower} is slower: named {tripping(whole)}, the rest {outcomes[-1]}, "
                  f"in {took:.0f} s", flush=True)
    show_count("the gate trips, and names the slower one", named, runs, least=0.95 * runs)
    show_count("the rest trip", outcomes.count("tripped"), runs, most=0.05 * runs)
    show_count("the rest pass", outcomes.count("passed"), runs, least=0.8 * runs)


def whole(harness: str, runs: int) -> None:
    """With the default time limit."""
    folder = repository(harness, names(BENCHMARKS))
    with neighbour():
        for tags in ["moved"] * runs, [victim(run + 2, BENCHMARKS) for run in range(runs)]:
            seconds = []
            for tag in tags:
                start = time.perf_counter()
                summary = bakeoff(folder, *suite(harness), "--git-rev", f"base,{tag}", *GATE)
                seconds.append(time.perf_counter() - start)
                print(f"  {tag}: {summary['gate']['outcome']} {tripping(summary)} "
                      f"in {seconds[-1]:.0f} s", flush=True)
            show_limit("the time to the answer", seconds, "s", 300)


def go_times(folder: str, seconds: float, count: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    printed = output("go", "test", "-C", folder, "-bench", ".", "-count", str(count),
                     "-benchtime", f"{seconds:.4f}s")
    for name, nanos in re.findall(r"^(Benchmark\S+)\s+\d+\s+(\S+) ns/op", printed, re.M):
        times.setdefault(name_of(name), []).append(float(nanos) / 1e9)
    return times


def benchstat(old: str, new: str, seconds: float) -> list[str]:
    """Its method: ten runs of old and then of new, and a U test at 5%. Go overruns by a half."""
    before, after = (go_times(each, seconds / (2 * 10 * 1.5 * (FEWER + 1)), 10)
                     for each in (old, new))
    return [name for name in before
            if stats.mannwhitneyu(before[name], after[name]).pvalue < 0.05
            and statistics.median(after[name]) > 1.05 * statistics.median(before[name])]


def compare_fail(old: str, new: str, seconds: float) -> list[str]:
    """By the median, which a neighbour moves less than the mean."""
    with tempfile.TemporaryDirectory() as storage:
        words = [*PYTEST, f"--benchmark-storage={storage}",
                 f"--benchmark-max-time={seconds / (2 * (FEWER + 1))}"]
        subprocess.run([*words, "--benchmark-save=old"], cwd=old, capture_output=True, check=True)
        done = subprocess.run([*words, "--benchmark-compare", "--benchmark-compare-fail=median:5%"],
                              cwd=new, capture_output=True, text=True)
    return sorted({name_of(line) for line in (done.stdout + done.stderr).splitlines()
                   if "has failed PercentageRegressionCheck" in line})


def rival(harness: str, runs: int) -> None:
    """The usual tool gets the suite and the time of the counts."""
    folder = repository(harness, names(FEWER + 1))
    compare = benchstat if harness == "go" else compare_fail
    with neighbour():
        for run in range(runs):
            slower, start = victim(run, FEWER), time.perf_counter()
            named = compare(f"{folder}-base", f"{folder}-{slower}", RIVAL_SECONDS[harness])
            print(f"  {compare.__name__}: {slower} is {'named' if slower in named else 'missed'}, "
                  f"with {len(set(named) - {slower})} unchanged ones, "
                  f"in {time.perf_counter() - start:.0f} s", flush=True)


def own_time(harness: str, folder: Path, name: str) -> float:
    """The harness's own figure, from its default of a second."""
    if harness == "go":
        return float(output("go", "test", "-C", folder, "-bench", name).split(" ns/op")[0]
                     .split()[-1]) / 1e9
    output(*PYTEST, folder, "-k", name, "--benchmark-json=own.json")
    return float(json.loads(Path("own.json").read_text())["benchmarks"][0]["stats"]["mean"])


def level(harness: str, runs: int) -> None:
    """On the quiet machine, since the harness's own figure would include the neighbour."""
    folder = repository(harness, names(5))

    def call_time(name: str) -> float:
        case = bakeoff(folder, *suite(harness), "--filter", name)["cases"][0]
        return float(case["contenders"][0]["metrics"]["call_time"]["mean"])

    for name in names(5):
        times = interleave(runs, {"ours": partial(call_time, name),
                                  "own": partial(own_time, harness, folder, name)})
        show_ratio(f"{name}, call_time against the harness's own", times["ours"], times["own"],
                   "s", least=0.9, most=1.1)


def main() -> None:
    parts = {"counts": (counts, 20), "rival": (rival, 20), "whole": (whole, 3), "level": (level, 4)}
    if len(sys.argv) < 2 or sys.argv[1] not in RIVAL_SECONDS:
        raise SystemExit(__doc__)
    for word in sys.argv[2:] or parts:
        name, _, runs = word.partition("=")
        part, usual = parts[name]
        print(f"{sys.argv[1]}, {name}:", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            enter(scratch)
            part(sys.argv[1], int(runs or usual))


if __name__ == "__main__":
    main()
