#!/usr/bin/python3
"""Launch cost against hyperfine, start-up against hello-world, and analysis in a small heap."""

import json
import os
import tempfile
from pathlib import Path

from common import (BAKEOFF, enter, interleave, output, seconds, show_ratio, summary,
                    write_long_journal)


def hyperfine_true() -> float:
    output("hyperfine", "-N", "-w", "50", "-r", "500", "--export-json", "true.json", "/bin/true")
    return float(json.loads(Path("true.json").read_text())["results"][0]["mean"]) * 1e6


def bakeoff_true() -> float:
    result = summary("-w", "50", "-r", "500", "/bin/true")
    return float(result["contenders"][0]["metrics"]["wall_time"]["mean"]) * 1e6


def main() -> None:
    times = interleave(12, {"ours": bakeoff_true, "theirs": hyperfine_true})
    rival = output("hyperfine", "--version").strip()
    show_ratio(f"/bin/true, against {rival}", times["ours"], times["theirs"], "µs", most=1.1)

    Path("Hello.java").write_text(
        'class Hello { public static void main(String[] a) { System.out.println("hello"); } }')
    output("javac", "Hello.java")
    times = interleave(20, {"ours": lambda: seconds(BAKEOFF, "-r", "1", "true"),
                            "theirs": lambda: seconds("java", "Hello")})
    show_ratio("-r 1 true, against hello-world", times["ours"], times["theirs"], "s", most=7)

    write_long_journal("big.jsonl", 100_000)
    os.environ["BAKEOFF_JAVA_OPTS"] = "-Xmx256m"
    print(f"100,000 trials in 256 MiB of heap: {seconds(BAKEOFF, 'report', 'big.jsonl'):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        main()
