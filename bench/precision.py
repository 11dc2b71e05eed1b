#!/usr/bin/python3
"""Slices against whole trials: how much sharper they are, and whether that sharpness is true.

Usage: precision.py [commands] [load] [formats=FILE.json] [spread] [known] [equal] [verdicts]

The first three choose the kinds and the others the questions; by default, all that need no file.
"""

import json
import math
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import (BAKEOFF, GIT, ROOT, enter, free_port, interval, output, ruling, show_count,
                    summary)

BATCHES = 4
COMPARISONS = 100
NGINX = """daemon off; master_process off; pid nginx.pid; events {}
http { access_log off; keepalive_requests 1000000000;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
  uwsgi_temp_path t; scgi_temp_path t;
  server { listen 127.0.0.1:{port}; return 200 "Hello"; } }
"""
WORKING_CODEC = """import json
def work():
    for i in range({iterations}): i * i
def dumps(data): return work() or json.dumps(data)
def loads(text): return work() or json.loads(text)
"""


@dataclass
class Pair:
    """Two contenders, as the words of a Bakeoff command line."""

    name: str
    words: list[str]
    rounds_in_batch: int = 10


def loop(work: float, iterations: int = 2_000_000) -> str:
    return f"/usr/bin/python3 -S -c 'for i in range({round(work * iterations)}): i * i'"


def commands(name: str, one: str, other: str) -> Pair:
    return Pair(name, ["-w", "1", "-n", "a", "-n", "b", one, other], 15)


def servers(pinned: bool, duration: str = "1s") -> Pair:
    """Two equal nginx, which Bakeoff starts for each trial."""
    service: dict[str, Any] = {"start": "nginx -p {tmp} -e stderr -c {tmp}/nginx.conf",
                               "ready": "http://127.0.0.1:{port}/",
                               "templates": {"nginx.conf": NGINX}}
    load = {"duration": duration, "warmup-time": "100ms"}
    if pinned:
        service["cpus"], load["client-cpus"] = "0", "1"
    contender = {"services": {"web": service}, "url": "http://127.0.0.1:{port}/"}
    name = f"nginx-{pinned}-{duration}.yaml"
    study = {"load": load, "contenders": {"a": contender, "b": contender}}
    Path(name).write_text(json.dumps(study))
    return Pair("equal nginx, " + ("pinned" if pinned else "not pinned"), ["study", name], 8)


def work_server(port: int | str, work: float, when: str) -> list[str]:
    return ["taskset", "-c", "0", str(ROOT / "bench/work_server.py"), str(port), str(work), when]


def loaded(name: str, one: dict[str, Any], other: dict[str, Any]) -> Pair:
    load = {"duration": "1s", "warmup-time": "100ms", "connections": 2, "client-cpus": "1"}
    Path("work.yaml").write_text(json.dumps({"load": load, "contenders": {"a": one, "b": other}}))
    return Pair(name, ["study", "work.yaml"])


def managed(work: float, when: str = "now") -> dict[str, Any]:
    return {"services": {"web": {"start": shlex.join(work_server("{port}", work, when))}},
            "url": "http://127.0.0.1:{port}/"}


def codecs(file: str, other: str) -> Pair:
    name = f"jackson-{other}.yaml"
    Path(name).write_text(
        json.dumps({"formats": {"files": file}, "contenders": {"a": "jackson", "b": other}}))
    return Pair(f"jackson against {other}", ["study", name], 4)


def working_codecs(work: float) -> Pair:
    """Two Python codecs that count before they answer; the second does this much of the work."""
    for name, share in (("one", 1), ("other", work)):
        Path(f"{name}.py").write_text(WORKING_CODEC.format(iterations=round(share * 20_000)))
    Path("tiny.json").write_text("[1]")
    formats = {"files": "tiny.json", "python": "/usr/bin/python3", "quick": True,
               "warmup-time": "20ms"}
    Path("codecs.yaml").write_text(json.dumps(
        {"formats": formats, "contenders": {"a": "python:one", "b": "python:other"}}))
    return Pair(f"a codec with {work} times the work", ["study", "codecs.yaml"])


def log_ratios(pair: Pair, order: str, rounds: int) -> list[float]:
    """Each round's log of the second contender's primary metric over the first's."""
    Path("run.jsonl").unlink(missing_ok=True)
    case = summary(*pair.words, "--order", order, "-r", str(rounds), "--out", "run.jsonl")
    if case["order"] != order:
        raise SystemExit(f"{pair.name} did not run in {order}: {case['caveats']}")
    logs: dict[str, list[float]] = {"a": [], "b": []}
    for line in map(json.loads, Path("run.jsonl").read_text().splitlines()):
        if line["type"] == "trial":
            logs[line["contender"]].append(math.log(line["values"][case["primary"]]))
    return [b - a for a, b in zip(logs["a"], logs["b"])]


def spread(pair: Pair, most: float) -> None:
    """The orders alternate in batches, so that both meet the same machine."""
    ratios: dict[str, list[float]] = {"rounds": [], "slices": []}
    chance = random.Random(1)
    for _ in range(BATCHES):
        for order in chance.sample(list(ratios), 2):
            ratios[order] += log_ratios(pair, order, pair.rounds_in_batch)
    whole, sliced = ratios["rounds"], ratios["slices"]
    # Log ratios have heavy tails, so the interval is a bootstrap's and not the F distribution's.
    shares = sorted(statistics.stdev(chance.choices(sliced, k=len(sliced)))
                    / statistics.stdev(chance.choices(whole, k=len(whole))) for _ in range(2000))
    low, high = shares[50], shares[-51]
    print(f"{pair.name}: spread {statistics.stdev(sliced):.1%} in slices and "
          f"{statistics.stdev(whole):.1%} in whole trials, {len(whole)} rounds each; ratio "
          f"{statistics.stdev(sliced) / statistics.stdev(whole):.2f} ({low:.2f} to {high:.2f}); "
          f"target <= {most}: {ruling(low, high, 0, most)}", flush=True)


def known(pair: Pair, truth: float, rounds: int) -> None:
    ratio, low, high = map(math.exp, interval(log_ratios(pair, "slices", rounds)))
    print(f"{pair.name}: {ratio:.3f} ({low:.3f} to {high:.3f}); target within 2% of {truth:.3f}: "
          f"{ruling(low, high, truth / 1.02, truth * 1.02)}", flush=True)


def known_commands() -> None:
    """Python's own start is under 1% of these commands, so it hardly dilutes the ratio."""
    for work in (1.03, 1.25):
        known(commands(f"a command with {work} times the work",
                       loop(1, 8_000_000), loop(work, 8_000_000)), work, 30)


def no_winner(pair: Pair) -> None:
    """Slices would favour one of these equal servers, so whole trials may take their place."""
    case = summary(*pair.words, "--order", "slices", "-r", "10")
    found = case["comparisons"][0]
    print(f"{pair.name}: ran in {case['order']}, {found['ratio']:.3f} ({found['low']:.3f} to "
          f"{found['high']:.3f}), and the winner is {case['winner']}; target None", flush=True)


def known_servers() -> None:
    for work in (1.03, 1.25):
        known(loaded(f"a server with {work} times the work", managed(1), managed(work)),
              1 / work, 10)
    no_winner(loaded("a managed server that replies first", managed(1), managed(1, "later")))
    ports = free_port(), free_port()
    started = [subprocess.Popen(work_server(port, 1, when))
               for port, when in zip(ports, ("now", "later"))]
    try:
        for port in ports:
            output(BAKEOFF, "wait", f"http://127.0.0.1:{port}/")
        one, other = ({"url": f"http://127.0.0.1:{port}/"} for port in ports)
        no_winner(loaded("the same, not managed", one, other))
    finally:
        for server in started:
            server.terminate()


def equal(pair: Pair, rounds: int) -> None:
    """Each comparison is a case of one study, with fresh processes and a verdict of its own."""
    cases = COMPARISONS + 4  # A few may fall back to whole trials.
    report = json.loads(output(BAKEOFF, *pair.words, "--order", "slices", "-r", str(rounds),
                               "-P", "comparison", "1", str(cases), "--summary", "-"))
    sliced = [case for case in report["cases"] if case["order"] == "slices"][:COMPARISONS]
    winners = sum(case["winner"] is not None for case in sliced)
    show_count(f"{pair.name}, winners named", winners, len(sliced), most=9)


def revisions(work: float) -> Path:
    """A repository whose HEAD does this much of the work of the commit before it."""
    folder = Path(tempfile.mkdtemp(dir="."))
    output("git", "init", "-q", folder)
    for share in (1, work):
        (folder / "work.py").write_text(f"for i in range({round(share * 2_000_000)}): i * i\n")
        output("git", "-C", folder, "add", ".")
        output(*GIT, "-C", folder, "commit", "-q", "--allow-empty", "-m", str(share))
    return folder


def gate(folder: Path) -> str:
    done = subprocess.run([BAKEOFF, "--order", "slices", "--git-rev", "HEAD~,HEAD",
                           "--summary", "-", "--fail-if-worse", "5%",
                           "/usr/bin/python3 -S work.py"],
                          cwd=folder, capture_output=True, text=True)
    report = json.loads(done.stdout)
    sliced = report["cases"][0]["order"] == "slices"
    return str(report["gate"]["outcome"]) + ("" if sliced else "(not sliced)")


def hyperfine(pair: Pair, runs: int) -> float:
    output("hyperfine", "-N", "-r", str(runs), "--export-json", "theirs.json", *pair.words)
    one, other = json.loads(Path("theirs.json").read_text())["results"]
    return float(other["mean"] / one["mean"])


def verdicts() -> None:
    """Bakeoff has its default budget, and hyperfine as many runs as Bakeoff took."""
    longer = commands("", loop(1), loop(1.03))
    found, ours, theirs = [], [], []
    for _ in range(10):
        case = summary(*longer.words, "--order", "slices")
        found.append(case["comparisons"][0]["verdict"])
        ours.append(case["comparisons"][0]["ratio"])
        theirs.append(hyperfine(longer, case["rounds"]))
    show_count("a loop 3% longer is worse", found.count("worse"), 10, least=9)
    for tool, ratios in (("Bakeoff", ours), ("hyperfine", theirs)):
        print(f"{tool}'s ratios:", *(f"{ratio:.3f}" for ratio in sorted(ratios)), flush=True)
    for work, outcome in ((1, "passed"), (1.1, "tripped")):
        folder = revisions(work)
        outcomes = [gate(folder) for _ in range(10)]
        print(f"the gate's outcomes at {work}:", *outcomes)
        show_count(f"a 5% gate {outcome} at {work}", outcomes.count(outcome), 10, least=9)


def write_numbers() -> None:
    numbers = random.Random(1)
    Path("numbers.txt").write_text("".join(f"{numbers.random()}\n" for _ in range(400_000)))


def main(kinds: set[str], questions: set[str], data: str | None) -> None:
    write_numbers()
    gzip, sort = "gzip -1 -c numbers.txt", "sort --parallel=2 -S 200M numbers.txt"
    spreads: list[tuple[Pair, float]] = []
    equals: list[Pair] = []
    if "commands" in kinds:
        spreads += [(commands("gzip against itself", gzip, gzip), 0.25),
                    (commands("sort with two threads against itself", sort, sort), 0.5)]
        equals.append(commands("equal commands", loop(0.5), loop(0.5)))
    if "load" in kinds:
        spreads += [(servers(pinned=True), 0.25), (servers(pinned=False), 0.5)]
        equals.append(servers(pinned=True, duration="200ms"))
    if data:
        spreads += [(codecs(data, "jackson"), 0.25), (codecs(data, "gson"), 0.5)]
        equals.append(working_codecs(1))
    for pair, most in spreads if "spread" in questions else []:
        spread(pair, most)
    if "known" in questions and "commands" in kinds:
        known_commands()
    if "known" in questions and "load" in kinds:
        known_servers()
    for pair in equals if "equal" in questions else []:
        equal(pair, 4)
    for work in (1.03, 1.25) if "known" in questions and data else ():
        known(working_codecs(work), work, 20)
    if "verdicts" in questions and "commands" in kinds:
        verdicts()


if __name__ == "__main__":
    asked = set(sys.argv[1:])
    files = [str(Path(word.split("=", 1)[1]).resolve()) for word in asked if "=" in word]
    all_kinds, all_questions = {"commands", "load"}, {"spread", "known", "equal", "verdicts"}
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        main(asked & all_kinds or (set() if files else all_kinds),
             asked & all_questions or all_questions, files[0] if files else None)
