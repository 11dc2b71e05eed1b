#!/usr/bin/python3
"""Pooling 1,000 shards, of rounds and of cases."""

import json
import random
import tempfile
from pathlib import Path

from common import BAKEOFF, enter, output, own_peak_mib, seconds, show_limit

SHARDS = 1000
ROUNDS_EACH = 10


def write_shards(by: str, *flags: str) -> list[str]:
    """Runs the first shard, and makes the others from it with seeded noise."""
    output(BAKEOFF, "--shard", f"1/{SHARDS}", "--shard-by", by, "--out", by, *flags)
    header, *lines = map(json.loads, Path(by).read_text().splitlines())
    noise = random.Random(1)
    names = [f"{by}{index}.jsonl" for index in range(1, SHARDS + 1)]
    for index, name in enumerate(names, 1):
        header["shard"]["index"] = index
        if by == "cases":
            header["cases"][0]["parameters"] = {"n": str(index)}
        with open(name, "w") as journal:
            print(json.dumps({**header, "id": f"shard-{index}"}), file=journal)
            for line in lines:
                values = {metric: value * noise.lognormvariate(0, 0.1)
                          for metric, value in line.get("values", {}).items()}
                print(json.dumps({**line, "values": values} if values else line), file=journal)
    return names


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        studies = {
            "rounds": ["-r", str(SHARDS * ROUNDS_EACH), "true a", "true b"],
            "cases": ["-r", str(ROUNDS_EACH), "-P", "n", "1", str(SHARDS), "-n", "a", "-n", "b",
                      "true a{n}", "true b{n}"],
        }
        for dealt, study in studies.items():
            pool = [BAKEOFF, "report", *write_shards(dealt, *study), "--summary", "summary.json"]
            times = [seconds(*pool, "--out", f"{dealt}-pooled{run}") for run in range(5)]
            show_limit(f"pooling {SHARDS} shards of {dealt}", times, "s", 10)
            peaks = [own_peak_mib(*pool, "--out", f"{dealt}-peak{run}") for run in range(3)]
            show_limit("its peak memory", peaks, "MiB", 512)
