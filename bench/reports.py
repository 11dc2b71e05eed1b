#!/usr/bin/python3
"""A page of 100,000 trials, reports of many contenders, and one more run on a site of 1,000."""

import json
import random
import tempfile
from pathlib import Path
from typing import Callable

from common import (BAKEOFF, enter, interleave, output, seconds, show_limit, show_ratio,
                    write_long_journal)


def pages() -> dict[Path, int]:
    return {page: page.stat().st_mtime_ns for page in Path("site/runs").glob("*/index.html")}


def report_of(contenders: int) -> Callable[[], float]:
    """Writes a journal of ten rounds from the small one, and returns how to time its report."""
    header, first, *_ = map(json.loads, Path("small.jsonl").read_text().splitlines())
    names = [f"program --size {number}" for number in range(contenders)]
    header["cases"][0]["contenders"] = [{"name": name, "subject": name} for name in names]
    noise = random.Random(1)
    with open(f"{contenders}.journal", "w") as journal:
        print(json.dumps(header), file=journal)
        for number in range(1, 11):
            for name in names:
                values = {metric: value * noise.lognormvariate(0, 0.1)
                          for metric, value in first["values"].items()}
                print(json.dumps({**first, "round": number, "contender": name, "values": values}),
                      file=journal)
                first.pop("metrics", None)
    return lambda: seconds(BAKEOFF, "report", f"{contenders}.journal", "--export-html", "many.html",
                           "--summary", "many.json", "--fail-if-worse", "900%")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        write_long_journal("big.jsonl", 100_000)
        times = [seconds(BAKEOFF, "report", "big.jsonl", "--export-html", "big.html")
                 for _ in range(5)]
        show_limit("a page of 100,000 trials", times, "s", 5)
        show_limit("its size", [Path("big.html").stat().st_size / 1e6], "MB", 3)

        sizes = interleave(5, {"few": report_of(500), "many": report_of(5000)})
        show_ratio("5,000 contenders against 500", sizes["many"], sizes["few"], "s", most=10)

        header, *trials = Path("small.jsonl").read_text().splitlines(keepends=True)
        journals = [Path(f"{number}.jsonl") for number in range(1001)]
        for journal in journals:
            own = json.dumps({**json.loads(header), "id": journal.stem})
            journal.write_text("".join([own, "\n", *trials]))
        output(BAKEOFF, "publish", "--site", "site", *journals[1:])
        before = pages()
        took = seconds(BAKEOFF, "publish", "--site", "site", journals[0])
        again = sum(before.get(page, time) != time for page, time in pages().items())
        show_limit(f"adding a run to 1,000 took {took:.1f} s and rewrote", [again], "run pages", 0)
