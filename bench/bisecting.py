#!/usr/bin/python3
"""Whether a bisection finds a step of 5% among 64 commits, beside a busy neighbour.

Usage: bisecting.py [bakeoff] [hyperfine] [runs=N]
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

from busy import neighbour
from common import BAKEOFF, GIT, enter, output, show_count, summary

COMMITS = 64
BROKEN = 3
STEP = 1.05
SECONDS = 0.05
LIMIT = 180
SOURCE = """/* Revision %d. */
int main(void) {
  unsigned long x = 1;
  for (long i = 0; i < %dL; i++) {
    x ^= x << 13, x ^= x >> 7, x ^= x << 17;
  }
  return x == 0%s
}
"""
# A commit is bad if its mean lies nearer to the slow level than to the first commit's.
THRESHOLD = """make -Bs || exit 125
hyperfine -N --warmup 3 --export-json times.json ./prog >/dev/null 2>&1 || exit 125
%s -c 'import json; exit(json.load(open("times.json"))["results"][0]["mean"] > %r)'
"""


def write_program(revision: int, loops: int, broken: bool) -> None:
    Path("Makefile").write_text("prog: prog.c\n\tcc -O2 -o prog prog.c\n")
    Path("prog.c").write_text(SOURCE % (revision, loops, "" if broken else ";"))


def loops_for_seconds() -> int:
    loops = 20_000_000
    write_program(0, loops, False)
    output("make", "-Bs")
    wall_time = summary("-r", "30", "./prog")["contenders"][0]["metrics"]["wall_time"]
    return round(loops * SECONDS / float(wall_time["mean"]))


def write_history(seed: int, loops: int) -> str:
    """Returns the guilty commit. It and its parent build, so that it can be named."""
    chance = random.Random(seed)
    guilty = chance.randint(1, COMMITS)
    others = [each for each in range(1, COMMITS) if each not in (guilty - 1, guilty)]
    broken = chance.sample(others, BROKEN)
    output("git", "init", "-q")
    for revision in range(COMMITS + 1):
        write_program(revision, round(loops * STEP) if revision >= guilty else loops,
                      revision in broken)
        output("git", "add", "Makefile", "prog.c")
        output(*GIT, "commit", "-qm", f"Revision {revision}")
    output("git", "tag", "first", f"HEAD~{COMMITS}")
    return output("git", "rev-parse", f"HEAD~{COMMITS - guilty}").strip()


def with_bakeoff() -> list[str]:
    done = subprocess.run([BAKEOFF, "bisect", "first..HEAD", "--setup", "make", "./prog",
                           "--time-limit", f"{LIMIT}s", "--summary", "-"],
                          capture_output=True, text=True)
    if done.returncode not in (0, 4):
        raise SystemExit(done.stderr)
    culprits = json.loads(done.stdout)["bisection"]["culprits"]
    print("  " + ("; ".join("{ratio:.3f} ({low:.3f} to {high:.3f})".format(**each)
                            for each in culprits) or done.stderr), flush=True)
    return [each["last"] if each["first"] == each["last"] else "a range" for each in culprits]


def with_hyperfine() -> list[str]:
    output("git", "bisect", "start", "HEAD", "first")
    middle = output("git", "rev-parse", "HEAD").strip()
    output("git", "checkout", "-q", "first")
    output("make", "-Bs")
    output("hyperfine", "-N", "--warmup", "3", "--export-json", "times.json", "./prog")
    first = json.loads(Path("times.json").read_text())["results"][0]["mean"]
    output("git", "checkout", "-q", middle)
    script = THRESHOLD % (sys.executable, first * STEP ** 0.5)
    done = subprocess.run(["git", "bisect", "run", "sh", "-c", script], capture_output=True)
    named = [output("git", "rev-parse", "bisect/bad").strip()] if done.returncode == 0 else []
    output("git", "bisect", "reset")
    return named


def main() -> None:
    tools: dict[str, Callable[[], list[str]]] = {"bakeoff": with_bakeoff,
                                                 "hyperfine": with_hyperfine}
    chosen = [name for name in tools if name in sys.argv] or list(tools)
    runs = next((int(word[5:]) for word in sys.argv if word.startswith("runs=")), 20)
    found, wrong = dict.fromkeys(chosen, 0), dict.fromkeys(chosen, 0)
    took: dict[str, list[float]] = {name: [] for name in chosen}
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        loops = loops_for_seconds()
        with neighbour():
            for seed in range(runs):
                os.chdir(tempfile.mkdtemp(dir=scratch))
                guilty = write_history(seed, loops)
                for name in chosen:
                    start = time.perf_counter()
                    named = tools[name]()
                    took[name].append(time.perf_counter() - start)
                    found[name] += guilty in named and took[name][-1] <= LIMIT
                    wrong[name] += any(each != guilty for each in named)
                    print(f"{name} {seed}: {[each == guilty for each in named]} "
                          f"in {took[name][-1]:.0f} s", flush=True)
    for name in chosen:
        show_count(f"{name}: found in {LIMIT} s", found[name], runs, least=0.95 * runs)
        show_count(f"{name}: a wrong commit named", wrong[name], runs, most=0.05 * runs)
        print(f"{name}: median {statistics.median(took[name]):.0f} s, "
              f"longest {max(took[name]):.0f} s")


if __name__ == "__main__":
    main()
