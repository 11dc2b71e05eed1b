#!/usr/bin/python3
"""A page of 100,000 trials, and one more run on a site of 1,000."""

import json
import tempfile
from pathlib import Path

from common import BAKEOFF, enter, output, seconds, show_limit, write_long_journal


def pages() -> dict[Path, int]:
    return {page: page.stat().st_mtime_ns for page in Path("site/runs").glob("*/index.html")}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        write_long_journal("big.jsonl", 100_000)
        times = [seconds(BAKEOFF, "report", "big.jsonl", "--export-html", "big.html")
                 for _ in range(5)]
        show_limit("a page of 100,000 trials", times, "s", 5)
        show_limit("its size", [Path("big.html").stat().st_size / 1e6], "MB", 3)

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
