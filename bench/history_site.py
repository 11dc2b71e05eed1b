#!/usr/bin/python3
"""Adding a run to a history site of 1,000 runs of 100 cases, in a folder and on a branch.

Each run compares a commit with its parent, which gives a site the most to keep.
"""

import json
import random
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from common import BAKEOFF, GIT, enter, output, seconds, show_limit

RUNS = 1000
CASES = 100
ROUNDS = 3
REPEATS = 5
BATCH = 200


def make_commits(count: int) -> list[str]:
    output("git", "init", "-q")
    for number in range(count):
        output(*GIT, "commit", "-q", "--allow-empty", "-m", f"Change {number}")
    return output("git", "rev-list", "--reverse", "HEAD").split()


def write_journal(number: int, commits: list[str], sample: list[Any]) -> Path:
    """The sample as a run of another commit, with seeded noise. Case 7 doubles halfway."""
    header, *rest = json.loads(json.dumps(sample))
    pair = commits[number:number + 2]
    header["id"] = f"run-{number:04}"
    header["started"] = f"{(datetime(2026, 1, 1) + timedelta(hours=number)).isoformat()}Z"
    header["commit"] = pair[1]
    header["ancestors"] = {
        commits[at]: " ".join(commit[:12] for commit in commits[:at][::-1][:100])
        for at in (number, number + 1)}
    for case in header["cases"]:
        for contender, commit in zip(case["contenders"], pair):
            contender["settings"]["commit"] = commit
    noise = random.Random(number)
    for trial in (line for line in rest if line["type"] == "trial"):
        slow = trial["case"] == 7 and number + (trial["contender"] == "HEAD") > RUNS // 2
        trial["values"]["wall_time"] = 0.05 * (1 + slow) * noise.lognormvariate(0, 0.01)
    journal = Path(f"{number}.jsonl")
    journal.write_text("".join(json.dumps(line) + "\n" for line in [header, *rest]))
    return journal


def megabytes(*files: Path) -> float:
    return sum(file.stat().st_size for file in files) / 1e6


def measure() -> None:
    commits = make_commits(RUNS + 2 * REPEATS + 1)
    output(BAKEOFF, "-r", str(ROUNDS), "--git-rev", "HEAD~1,HEAD", "--out", "sample.jsonl",
           "-P", "n", "1", str(CASES), "true {n}")
    sample = [json.loads(line) for line in Path("sample.jsonl").read_text().splitlines()]
    journals = [write_journal(number, commits, sample) for number in range(RUNS + 2 * REPEATS)]
    for start in range(0, RUNS, BATCH):
        output(BAKEOFF, "publish", "--site", "site", *journals[start:start + BATCH])

    times = [seconds(BAKEOFF, "publish", "--site", "site", journal)
             for journal in journals[RUNS:RUNS + REPEATS]]
    show_limit("adding a run to 1,000 runs of 100 cases, in a folder", times, "s", 5)
    print(f"site.json has {megabytes(Path('site/site.json')):.1f} MB, "
          f"and the trend {megabytes(*Path('site/studies').iterdir()):.1f} MB")

    output("git", "--work-tree", "site", "add", ".")
    tree = output("git", "write-tree").strip()
    output("git", "branch", "site", output(*GIT, "commit-tree", "-m", "The site", tree).strip())
    times = [seconds(BAKEOFF, "publish", "--branch", "site", journal)
             for journal in journals[RUNS + REPEATS:]]
    show_limit("the same on a branch", times, "s", 5)
    output("git", "bundle", "create", "pushed", f"heads/site~{REPEATS}..heads/site")
    print(f"each commit takes {megabytes(Path('pushed')) / REPEATS:.2f} MB to push")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        # A folder may be given, so that the site can be looked at afterwards.
        enter(sys.argv[1] if len(sys.argv) > 1 else scratch)
        measure()
