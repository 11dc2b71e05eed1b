"""What the benchmarks share: interleaved rounds, ratios with intervals, and targets."""

import json
import math
import os
import random
import socket
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any, Callable, Sequence

from scipy import stats

ROOT = Path(__file__).resolve().parent.parent
BAKEOFF = str(ROOT / "bakeoff")
GIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com"]
MIB = 1 << 20


def interleave(rounds: int, sides: dict[str, Callable[[], float]]) -> dict[str, list[float]]:
    """Measures each side once a round, in a fresh order each time."""
    shuffler = random.Random(1)
    values: dict[str, list[float]] = {name: [] for name in sides}
    for _ in range(rounds):
        for name in shuffler.sample(list(sides), len(sides)):
            values[name].append(sides[name]())
    return values


def interval(values: Sequence[float]) -> tuple[float, float, float]:
    """The mean and its 95% Student interval."""
    mean = statistics.fmean(values)
    reach = stats.t.ppf(0.975, len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return mean, mean - reach, mean + reach


def ruling(low: float, high: float, least: float, most: float) -> str:
    if least <= low and high <= most:
        return "met"
    return "MISSED" if high < least or low > most else "undecided"


def show_ratio(what: str, ours: Sequence[float], theirs: Sequence[float], unit: str,
               least: float = 0, most: float = math.inf) -> None:
    """Prints both medians, and the paired ratio against its target."""
    ratio, low, high = map(math.exp, interval([math.log(a / b) for a, b in zip(ours, theirs)]))
    bounds = [f">= {least}"] * (least > 0) + [f"<= {most}"] * (most < math.inf)
    print(f"{what}: {statistics.median(ours):.6g} against {statistics.median(theirs):.6g} {unit}, "
          f"ratio {ratio:.2f} ({low:.2f} to {high:.2f}); target {' and '.join(bounds)}: "
          f"{ruling(low, high, least, most)}", flush=True)


def show_limit(what: str, values: Sequence[float], unit: str, most: float) -> None:
    """Prints a figure, with its interval if it was repeated, against a fixed limit."""
    mean, low, high = interval(values) if len(values) > 1 else (values[0],) * 3
    spread = f" ({low:.4g} to {high:.4g})" if len(values) > 1 else ""
    print(f"{what}: {mean:.4g}{spread} {unit}; target <= {most}: "
          f"{ruling(low, high, -math.inf, most)}", flush=True)


def show_count(what: str, count: int, of: int, least: float = 0, most: float = math.inf) -> None:
    target = f">= {least}" if least else f"<= {most}"
    print(f"{what}: {count} of {of}; target {target}: {ruling(count, count, least, most)}",
          flush=True)


def output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def seconds(*command: str | Path) -> float:
    start = time.perf_counter()
    output(*command)
    return time.perf_counter() - start


def summary(*words: str | Path) -> Any:
    """The first case of a Bakeoff run."""
    return json.loads(output(BAKEOFF, *words, "--summary", "-"))["cases"][0]


def compile_jmh(*sources: Path) -> str:
    """Compiles a JMH benchmark into the folder "classes", and returns its whole class path."""
    output("mvn", "-q", "-f", ROOT / "pom.xml", "dependency:build-classpath",
           f"-Dmdep.outputFile={Path.cwd()}/path")
    class_path = f"classes:{ROOT}/target/lib/bakeoff.jar:{Path('path').read_text()}"
    output("javac", "-proc:full" if " 17." not in output("javac", "-version") else "-g",
           "-cp", class_path, "-d", "classes", *sources)
    return class_path


def own_peak_mib(*command: str | Path) -> float:
    """The peak resident memory of one process, without its children's."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = max(peak, int(line.split()[1]))
            time.sleep(0.02)
    if process.returncode != 0:
        raise SystemExit(f"{command} exited with {process.returncode}")
    return peak / 1024


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def write_long_journal(name: str, trials: int) -> None:
    """Repeats the trials of a real run, which stays as small.jsonl, with seeded noise."""
    output(BAKEOFF, "-r", "2", "--out", "small.jsonl", "true", "true")
    lines = Path("small.jsonl").read_text().splitlines(keepends=True)
    noise = random.Random(1)
    with open(name, "w") as journal:
        journal.writelines(lines[:3])
        for number in range(2, trials):
            trial = json.loads(lines[3 + number % 2])
            trial["round"] = number // 2 + 1
            trial["values"]["wall_time"] *= noise.lognormvariate(0, 0.1)
            journal.write(json.dumps(trial) + "\n")


def enter(scratch: str) -> None:
    """Works in a scratch folder, with the build and its class archive ready."""
    os.chdir(scratch)
    os.environ["XDG_STATE_HOME"] = scratch
    output(BAKEOFF, "--version")
