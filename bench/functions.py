#!/usr/bin/python3
"""How small a difference between functions is found how soon, and whether call_time is true.

Usage: functions.py [python] [tango] [java] [equal] [timeit] [jmh] [traps]
"""

import json
import os
import sys
import tempfile
import time
import timeit as theirs
from pathlib import Path
from typing import Any, Callable

from common import (BAKEOFF, ROOT, compile_jmh, enter, interleave, output, show_count, show_ratio,
                    summary)

RUNS = 10
STEPS = 2000
INIT = {
    "python": "from itertools import repeat\n"
              "def work(steps, x=0.5):\n for _ in repeat(None, steps): x = x * 0.5 + 1\n return x",
    "java": "import static bench.WorkBenchmark.work;",
    "node": "function work(steps) { let x = 0.5; while (steps--) x = x * 0.5 + 1; return x }",
}
RUNTIME = {"python": ["--python", sys.executable], "java": ["--classpath", "classes"],
           "node": ["--lang", "node"]}


def snippets(language: str, *steps: int) -> list[str]:
    """Contenders that differ only in a variable, which no compiler can fold into their code."""
    words = ["functions", *RUNTIME[language]]
    for count in steps:
        declaration = f"steps = {count}" if language == "python" else f"var steps = {count};"
        words += ["--init", f"{INIT[language]}\n{declaration}", "work(steps)"]
    return words


def call_times(case: Any) -> list[float]:
    return [each["metrics"]["call_time"]["mean"] for each in case["contenders"]]


def timeit_time(steps: int, seconds: float) -> float:
    """One call's time as "python -m timeit" gives it: the best of five that share the time."""
    timer = theirs.Timer("work(steps)", f"{INIT['python']}\nsteps = {steps}")
    calls = max(1, round(seconds / 5 / (timer.timeit(20) / 20)))
    return min(timer.repeat(5, calls)) / calls


def jmh_time(steps: int, seconds: float, forks: int = 1) -> float:
    """One call's time, from forks that warm up for half of the time and measure for the rest."""
    turn = f"{round(1000 * seconds / forks / 4)}ms"
    output("java", "-cp", os.environ["JMH_PATH"], "org.openjdk.jmh.Main", "-f", str(forks),
           "-wi", "2", "-w", turn, "-i", "2", "-r", turn, "-bm", "avgt", "-tu", "s",
           "-p", f"steps={steps}", "-rf", "json", "-rff", "jmh.json")
    return float(json.loads(Path("jmh.json").read_text())[0]["primaryMetric"]["score"])


def found(language: str, work: float, limit: float, flags: list[str],
          rival: Callable[[int, float], float] | None) -> None:
    """Counts the runs that say "worse" in time. After each, the rival tool gets as long."""
    longer = round(STEPS * work)
    hits, times, ours, others = 0, [], [], []
    for _ in range(RUNS):
        start = time.perf_counter()
        case = summary(*snippets(language, STEPS, longer), *flags)
        times.append(time.perf_counter() - start)
        ours.append(case["comparisons"][0]["ratio"])
        hits += case["comparisons"][0]["verdict"] == "worse" and times[-1] <= limit
        if rival:
            first = rival(STEPS, times[-1] / 2)
            others.append(rival(longer, times[-1] / 2) / first)
    show_count(f"{language} at {work} {' '.join(flags)}, worse within {limit} s", hits, RUNS,
               least=9)
    print("  seconds:", *(f"{each:.1f}" for each in sorted(times)))
    for tool, ratios in ("Bakeoff", ours), ("the rival", others):
        if ratios:
            print(f"  {tool}'s ratios:", *(f"{each:.3f}" for each in sorted(ratios)), flush=True)


def python() -> None:
    found("python", 1.03, 5, [], timeit_time)
    found("python", 1.01, 30, ["--margin", "0.5%"], timeit_time)


def tango() -> None:
    """Ten rounds of two trials of 48 ms are a second of measuring."""
    found("python", 1.01, 30, ["--margin", "0.5%", "-r", "10"], None)


def java() -> None:
    found("java", 1.05, 60, [], lambda steps, seconds: jmh_time(steps, seconds, forks=3))


def equal() -> None:
    """Each comparison is a case of one study, with fresh processes and a verdict of its own."""
    for language, cases in ("python", 100), ("node", 22), ("java", 11):
        flags = [] if language == "python" else ["-r", "4"]
        report = json.loads(output(BAKEOFF, *snippets(language, STEPS, STEPS), *flags,
                                   "-P", "comparison", "1", str(cases), "--summary", "-"))
        winners = sum(case["winner"] is not None for case in report["cases"])
        show_count(f"equal {language}, winners named", winners, cases, most=round(0.09 * cases))


def agreement(language: str, steps: int, rounds: int, seconds: str, tool: str,
              rival: Callable[[], float]) -> None:
    def ours() -> float:
        return call_times(summary(*snippets(language, steps), "-r", "1", "-z", seconds))[0]

    times = interleave(rounds, {"ours": ours, "theirs": rival})
    show_ratio(f"{language}, {steps} steps, against {tool}", times["ours"], times["theirs"], "s",
               least=0.9, most=1.1)


def timeit() -> None:
    """Both give a mean here, and timeit too runs in a process of its own."""
    for steps, calls in (0, 1_000_000), (500, 10_000), (400_000, 20):
        script = (f"import timeit; print(timeit.timeit('work(steps)', {INIT['python']!r}"
                  f" + '\\nsteps = {steps}', number={calls}) / {calls})")
        agreement("python", steps, 30, "200ms", "timeit",
                  lambda: float(output(sys.executable, "-c", script)))


def jmh() -> None:
    for steps in 64, 6_400, 6_400_000:
        agreement("java", steps, 8, "1s", "JMH", lambda: jmh_time(steps, 2))


def traps() -> None:
    """A snippet that falls into a trap must get the time of the right one, or the caveat."""
    codes = {"right": "Math.log(x)", "a dead result": "Math.log(x); return;",
             "a dead variable": "double y = Math.log(x);", "a constant input": "Math.log(Math.PI)",
             "a final input": "Math.log(c)"}
    case = summary("functions", "--lang", "java", "-r", "4",
                   "--init", "double x = Math.PI; static final double c = Math.PI;",
                   *(word for name, code in codes.items() for word in ("-n", name, code)))
    for name, seconds in zip(codes, call_times(case)):
        warned = any(each["code"] == "near_empty_loop" and each["contender"] == name
                     for each in case["caveats"])
        right = abs(seconds / call_times(case)[0] - 1) <= 0.1
        print(f"{name}: {seconds * 1e9:.1f} ns{', near_empty_loop' * warned}: "
              f"{'met' if right or warned else 'MISSED'}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        os.environ["JMH_PATH"] = compile_jmh(ROOT / "bench/WorkBenchmark.java")
        for part in python, tango, java, equal, timeit, jmh, traps:
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part()
