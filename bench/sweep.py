#!/usr/bin/python3
"""Whether the best of 24 gunicorn settings is found on a busy machine, and in how many trials."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

from common import BAKEOFF, ROOT, enter, output, show_count, show_limit

WORKERS = [1, 2, 3, 4, 6, 8]
THREADS = [1, 2, 4, 8]
SHORTLIST = 3
FINALISTS = 6

# It waits for 5 ms, as if for a database, and then encodes the rows.
APP = """
import json, time
ROWS = [{"id": i, "name": f"item {i}", "price": i * 1.5} for i in range(200)]

def app(environ, start_response):
    time.sleep(0.005)
    body = json.dumps(ROWS).encode()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]
"""


def server(workers: int | str, threads: int | str) -> dict[str, Any]:
    """A graceful stop would wait for seconds on idle connections."""
    start = f"exec gunicorn -w {workers} --threads {threads} -b 127.0.0.1:{{port}} app:app"
    ready = "http://127.0.0.1:{port}/"
    return {"services": {"app": {"start": start, "ready": ready, "stop-signal": "KILL"}}}


def beside_neighbour(study: dict[str, Any], duration: str, *flags: str) -> Any:
    """The one case of a study of servers, which all have to work."""
    load = {"url": "http://127.0.0.1:{port}/", "duration": duration}
    Path("study.yaml").write_text(json.dumps({"load": load, **study}))
    command = [BAKEOFF, "study", "study.yaml", *flags, "--summary", "-"]
    text = output(ROOT / "bench/neighbour", *command)
    return json.loads(text)["cases"][0]


def best_first(case: Any) -> list[str]:
    """Only for a case in which everyone has every round."""
    ratios = {each["contender"]: float(each["ratio"]) for each in case["comparisons"]
              if each["metric"] == case["primary"]}
    names = [contender["name"] for contender in case["contenders"]]
    return sorted(names, key=lambda name: -ratios.get(name, 1))


def show_trials(race: Any) -> None:
    """Counts up to the round after which only a shortlist was left, or else to the end."""
    trials = sorted((contender["trials"] for contender in race["contenders"]), reverse=True)
    rounds = trials[min(SHORTLIST, len(trials) - 1)]
    used = sum(min(each, rounds) for each in trials)
    equal = rounds * len(trials)
    print(f"trials of each setting: {trials}; in all {sum(trials)}, "
          f"where equal shares of as many rounds are {trials[0] * len(trials)}")
    show_limit(f"{used} trials, against the {equal} that give every setting those {rounds} rounds",
               [used / equal], "of them", round(1 / 3, 3))


def main(limit: int, duration: str, screening: int, workers: list[int], threads: list[int]) -> None:
    Path("app.py").write_text(APP)
    grid = {"parameters": {"w": workers, "t": threads},
            "contenders": {"app": server("{w}", "{t}")}}
    race = beside_neighbour(grid, duration, "--time-limit", f"{limit}s")
    running = race["in_the_running"]
    print(f"in the running after {race['rounds']} rounds, best first: {'; '.join(running)}")
    show_trials(race)

    # Equal shares pick the reference's finalists too, so that it can find one that was dropped.
    equal = beside_neighbour(grid, duration, "-r", str(screening))
    print(f"in the running after {screening} equal rounds: {len(equal['in_the_running'])}")
    settings = {f"app (w = {w}, t = {t})": server(w, t) for w in workers for t in threads}
    finalists = list(dict.fromkeys(running[:SHORTLIST] + best_first(equal)))[:FINALISTS]
    # The reference gets as many trials as the race had, in equal shares.
    rounds = max(3, sum(contender["trials"] for contender in race["contenders"]) // len(finalists))
    reference = beside_neighbour({"contenders": {name: settings[name] for name in finalists}},
                                 duration, "-r", str(rounds))
    best, *level = reference["in_the_running"]
    print(f"the best in {rounds} rounds of {len(finalists)} finalists: {best}; "
          f"not told from it: {'; '.join(level) or 'none'}")
    show_count("it is still in the running", int(best in running), 1, least=1)
    show_count(f"it is among the first {SHORTLIST}", int(best in running[:SHORTLIST]), 1, least=1)
    show_count("in the running", len(running), len(settings), most=SHORTLIST)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duration", default="500ms", help="of a trial; Bakeoff's own is 2s")
    parser.add_argument("--tiny", action="store_true", help="only check that the script works")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        enter(scratch)
        if args.tiny:
            main(45, "100ms", 1, [1, 2], [1, 2, 8])
        else:
            main(300, args.duration, 4, WORKERS, THREADS)
