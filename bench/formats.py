#!/usr/bin/python3
"""Workers against JMH, the length of a run, and very large inputs.

Usage: formats.py twitter.json [jmh] [sizes] [default] [large]
"""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

from common import (BAKEOFF, ROOT, compile_jmh, enter, output, own_peak_mib, seconds, show_limit,
                    show_ratio, summary)

CODECS = ["jackson", "msgpack", "protobuf"]


def sliced_decodes(data: Path) -> dict[str, float]:
    """Each codec's microseconds in one round of slices."""
    result = summary("formats", data, "--codecs", ",".join(CODECS), "-r", "1")
    return {contender["name"]: contender["metrics"]["decode_time"]["mean"] * 1e6
            for contender in result["contenders"]}


def jmh_decode(data: Path, codec: str, class_path: str, flags: str) -> float:
    output("java", "-cp", class_path, "org.openjdk.jmh.Main", "-f", "1", "-wi", "5", "-w", "1s",
           "-i", "2", "-r", "1s", "-bm", "avgt", "-tu", "us", "-p", f"name={codec}",
           "-p", f"file={data}", "-jvmArgs", flags, "-rf", "json", "-rff", "jmh.json")
    return float(json.loads(Path("jmh.json").read_text())[0]["primaryMetric"]["score"])


def jmh(data: Path) -> None:
    class_path = compile_jmh(ROOT / "bench/DecodeBenchmark.java")
    summary("formats", data, "--sizes-only", "--codecs", "jackson", "--out", "flags.jsonl")
    tools = json.loads(Path("flags.jsonl").read_text().splitlines()[0])["tools"]
    flags = tools[f"worker flags for {data}"]
    ours, theirs = [], []
    for _ in range(6):
        ours.append(sliced_decodes(data))
        theirs.append({codec: jmh_decode(data, codec, class_path, flags) for codec in CODECS})
    for codec in CODECS:
        show_ratio(f"{codec} decode_time, against JMH", [times[codec] for times in ours],
                   [times[codec] for times in theirs], "µs", least=0.9, most=1.1)


def sizes(data: Path) -> None:
    times = [seconds(BAKEOFF, "formats", data, "--sizes-only") for _ in range(5)]
    show_limit("--sizes-only", times, "s", 5)


def default(data: Path) -> None:
    start = time.perf_counter()
    case = summary("formats", data)
    show_limit("the default run", [(time.perf_counter() - start) / 60], "min", 4)
    reaches = sorted(100 * (each["high"] / each["ratio"] - 1) for each in case["comparisons"]
                     if each["metric"] == case["primary"])
    print(f"{case['rounds']} rounds; intervals in percent:", *(f"{each:.0f}" for each in reaches))
    show_limit("the widest interval", reaches[-1:], "%", 15)


def large(_: Path) -> None:
    with open("string.json", "w") as file:
        # Each million characters take 1.2 MB, escaped.
        file.writelines(['"', *['word\\n' * 200_000] * 200, '"'])
    numbers = random.Random(1)
    with open("objects.json", "w") as file:
        written = file.write("[")
        while written < 190e6:
            written += file.write(f'{{"id":{numbers.randrange(10**8)},"name":"user{written}",'
                                  f'"score":{numbers.random():.3f},"active":true}},')
        file.write('{"id":0,"name":"last","score":0.5,"active":false}]')
    for name in "string.json", "objects.json":
        start = time.perf_counter()
        peak = own_peak_mib(BAKEOFF, "formats", name, "-r", "1", "--codecs", ",".join(CODECS),
                            "--summary", "large.json")
        contenders = json.loads(Path("large.json").read_text())["cases"][0]["contenders"]
        print(f"{name}, {Path(name).stat().st_size / 1e6:.0f} MB, one round in "
              f"{time.perf_counter() - start:.0f} s:", [each["status"] for each in contenders])
        show_limit("  Bakeoff's own peak", [peak], "MiB", 512)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    twitter = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        for part in sizes, large, jmh, default:
            if part.__name__ in sys.argv[2:] or len(sys.argv) == 2:
                part(twitter)
