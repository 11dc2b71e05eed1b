#!/usr/bin/python3
"""Whether --explain names a function that adds 5%, and names none in equal code.

Usage: explain.py [native] [python] [node] [java] [go] [quiet] [busy] [runs=N] [seconds=N]
"""

import json
import statistics
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from busy import neighbour
from common import BAKEOFF, GIT, enter, output, show_count, summary
from explained_programs import STEPS, WEIGHTS, name, write

TRUTH = 0.05
COMMANDS = {"native": "{}/prog", "python": sys.executable + " {}/prog.py",
            "node": "node {}/prog.js", "java": "java -cp {} Prog"}
# Three contenders share these, though the target allows 30 s for two, and 90 s for Go.
SECONDS = {"native": 10, "python": 12, "node": 14, "java": 30, "go": 40}
# The verdict gets less time than it usually does, which can only widen the intervals.
VERDICT = ["--budget", "3s"]
SIDES = ["base", "same", "slow"]


def steps_for_truth(runtime: str) -> float:
    """A command's start does not grow with its steps, so 5% in all takes more than 5% of them."""
    if runtime == "go":
        return TRUTH
    write(runtime, Path("base"), 0, 0)
    write(runtime, Path("slow"), 0, 1)
    case = summary("-r", "30", *map(COMMANDS[runtime].format, ["base", "slow"]))
    return TRUTH / (float(case["comparisons"][0]["ratio"]) - 1)


def contenders(runtime: str, guilty: int, added: float) -> list[str]:
    """One run answers both questions, since an equal contender stands beside the slower."""
    if runtime != "go":
        for side in SIDES:
            write(runtime, Path(side), guilty, added * (side == "slow"))
        return [word for side in SIDES for word in ("-n", side, COMMANDS[runtime].format(side))]
    output("git", "init", "-q")
    for side in SIDES:
        write(runtime, Path("."), guilty, added * (side == "slow"))
        # An identical build would not be measured at all.
        Path("side.go").write_text(f'package prog\nfunc init() {{ println("{side}"[:x/9]) }}\n')
        output(*GIT, "add", "*.go", "go.mod")
        output(*GIT, "commit", "-qm", side)
        output(*GIT, "tag", "-f", side)
    return ["suite", "go", "--git-rev", ",".join(SIDES)]


def named(case: Any, side: str) -> list[Any]:
    explanation, = (each for each in case["explanations"] if each["contender"] == side)
    if explanation.get("problem"):
        raise SystemExit(explanation["problem"])
    return list(explanation["functions"])


def count(runtime: str, added: float, runs: int, seconds: int) -> None:
    first = covered = false = 0
    took = []
    for run in range(runs):
        guilty = run * 5 % len(WEIGHTS)
        words = contenders(runtime, guilty, added)
        start = time.perf_counter()
        case = json.loads(output(BAKEOFF, *words, *VERDICT, "--explain-time", f"{seconds}s",
                                 "--summary", "-"))["cases"][0]
        took.append(time.perf_counter() - start)
        slow, same = named(case, "slow"), named(case, "same")
        first += any(each["name"].endswith(name(guilty)) for each in slow[:1])
        covered += any(each["name"].endswith(name(guilty)) and each["low"] <= TRUTH <= each["high"]
                       for each in slow)
        false += bool(same)
        lines = [[f"{each['name']} {each['low']:.1%} to {each['high']:.1%}" for each in side]
                 for side in (slow, same)]
        print(f"  {name(guilty)}: {lines[0]}; equal: {lines[1]}; {took[-1]:.0f} s", flush=True)
    show_count("  named first", first, runs, least=0.9 * runs)
    show_count("  its interval covers the truth", covered, runs, least=0.9 * runs)
    show_count("  equal code has a function named", false, runs, most=0.05 * runs)
    print(f"  a run took {statistics.median(took):.0f} s, with its verdict", flush=True)


def main(words: list[str]) -> None:
    numbers = {key: int(value) for key, value in (word.split("=") for word in words if "=" in word)}
    for runtime in [each for each in STEPS if each in words] or STEPS:
        added = steps_for_truth(runtime)
        seconds = numbers.get("seconds", SECONDS[runtime])
        for machine in [each for each in ("quiet", "busy") if each in words] or ["quiet", "busy"]:
            print(f"{runtime}, {machine}, at most {seconds} s of profiling", flush=True)
            with neighbour() if machine == "busy" else nullcontext():
                count(runtime, added, numbers.get("runs", 10), seconds)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        main(sys.argv[1:])
