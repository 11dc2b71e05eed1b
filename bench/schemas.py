#!/usr/bin/python3
"""Generated code against JMH, and the length of a run whose code is in the cache.

Usage: schemas.py [parse] [write] [cached]
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from common import (BAKEOFF, ROOT, compile_jmh, enter, interleave, output, seconds, show_limit,
                    show_ratio, summary)

DATA = ROOT / "src/test/resources/records/dns.json"
SCHEMAS = ROOT / "examples/wire-formats"
GENERATED = ["formats", str(DATA), "--proto", "dns.proto", "--codecs", "protobuf-generated"]


def against_jmh(metric: str, method: str) -> None:
    # JMH's benchmark is in a package, so the generated classes must be in one too.
    Path("dns.proto").write_text((SCHEMAS / "dns.proto").read_text() + "package bench;\n")
    output("protoc", "--java_out=.", "dns.proto")
    class_path = compile_jmh(ROOT / "bench/ParseBenchmark.java", Path("bench/Dns.java"))
    summary(*GENERATED, "--sizes-only", "--emit", "emitted", "--out", f"{metric}.jsonl")
    tools = json.loads(Path(f"{metric}.jsonl").read_text().splitlines()[0])["tools"]

    def ours() -> float:
        metrics = summary(*GENERATED, "-r", "1")["contenders"][0]["metrics"]
        return float(metrics[metric]["mean"]) * 1e6

    def jmh() -> float:
        output("java", "-cp", class_path, "org.openjdk.jmh.Main", "-f", "1", "-wi", "4", "-w", "1s",
               "-i", "1", "-r", "1s", "-bm", "avgt", "-tu", "us", "-rf", "json", "-rff", "jmh.json",
               "-jvmArgs", tools[f"worker flags for {DATA}"], method)
        return float(json.loads(Path("jmh.json").read_text())[0]["primaryMetric"]["score"])

    times = interleave(20, {"ours": ours, "jmh": jmh})
    show_ratio(f"{metric}, against JMH", times["ours"], times["jmh"], "µs", least=0.9, most=1.1)


def parse() -> None:
    against_jmh("parse_time", "parseFrom")


def write() -> None:
    against_jmh("write_time", "toByteArray")


def cached() -> None:
    words: list[str | Path] = [
        BAKEOFF, "formats", DATA, "--sizes-only", "--proto", SCHEMAS / "dns.proto"]
    print(f"the first run: {seconds(*words):.1f} s")
    show_limit("later runs", [seconds(*words) for _ in range(5)], "s", 5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        os.environ["XDG_CACHE_HOME"] = scratch
        for part in cached, parse, write:
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part()
