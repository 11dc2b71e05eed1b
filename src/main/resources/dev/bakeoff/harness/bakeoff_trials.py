"""Runs the tests that Bakeoff asks for. Server.java describes its requests."""

# Older releases of pluggy have no types.
# mypy: allow-untyped-decorators

import gc
import json
import os
import platform
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Set, Tuple

import pytest
from _pytest.runner import runtestprotocol
from bakeoff_fixture import Benchmark, Clock
from bakeoff_listing import Listing, uses_fixture, why_skipped
from bakeoff_options import timer_named
from bakeoff_protocol import Helpers, answer

LONGEST_REASON = 1500


class Line:
    """Bakeoff's requests and our answers. The project's code runs only while an answer is owed."""

    def __init__(self, requests: int, answers: int) -> None:
        self.requests = os.fdopen(requests, encoding="utf-8")
        self.answers = answers

    def hear(self) -> Tuple[str, str]:
        word, _, rest = self.requests.readline().rstrip("\n").partition(" ")
        if not word:
            os._exit(1)
        return word, rest

    def say(self, word: str, fields: Optional[Dict[str, Any]] = None) -> None:
        answer(self.answers, word, fields)


class Trial:
    """Hands Bakeoff's requests for slices to the fixture, over one or more runs of its test."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.helpers: Optional[Helpers] = None
        self.left = self.calls = 0
        self.seconds = self.started = 0.0
        self.is_over = False

    def wanted(self) -> int:
        if self.left or self.is_over:
            return self.left
        if self.helpers is None:
            self.helpers = Helpers()
            self.line.say("open")
        else:
            in_all = Clock.now() - self.started
            self.line.say("time", {"nanos": round(self.seconds * 1e9),
                                   "nanos_in_all": round(in_all * 1e9)})
        word, rest = self.line.hear()
        while word == "state":
            self.line.say(word, self.helpers.state())
            word, rest = self.line.hear()
        self.is_over = word != "time"
        self.left = 0 if self.is_over else int(rest.split()[1])
        self.seconds, self.started = 0.0, Clock.now()
        return self.left

    def made(self, calls: int, seconds: float) -> None:
        self.left -= calls
        self.calls += calls
        self.seconds += seconds


class Rehearsal:
    """Lets `pedantic` make all of its calls, outside any trial."""

    def wanted(self) -> int:
        return 1 << 60

    def made(self, calls: int, seconds: float) -> None:
        pass


class Problem(NamedTuple):
    word: str
    reason: str


def problem_of(item: Any, reports: List[Any]) -> Optional[Problem]:
    for report in reports:
        if hasattr(report, "wasxfail") and not report.passed:
            return Problem("unsupported", f"it is expected to fail: {report.wasxfail}".rstrip(": "))
        if report.skipped:
            return Problem("unsupported", why_skipped(report))
        if report.failed:
            crash = getattr(report.longrepr, "reprcrash", None)
            if not crash:
                return Problem("failed", getattr(report.longrepr, "errorstring", "")
                               or report.longreprtext)
            path, line = crash.path, crash.lineno
            if os.path.dirname(path) == os.path.dirname(__file__):
                path, line = str(item.path), item.location[1] + 1
            during = "" if report.when == "call" else f", in its {report.when}"
            return Problem("failed", f"{crash.message[:LONGEST_REASON]}\n"
                                     f"at {os.path.relpath(path)}:{line}{during}")
    return None


class Fixtures:
    def __init__(self, trials: "Trials") -> None:
        self.trials = trials

    @pytest.fixture
    def benchmark(self, request: Any) -> Iterator[Any]:
        flags, mark = request.config.option, request.node.get_closest_marker("benchmark")
        timer = flags.benchmark_timer and timer_named(str(flags.benchmark_timer))
        options = {"timer": timer, "disable_gc": flags.benchmark_disable_gc,
                   **(mark.kwargs if mark else {})}
        fixture = self.trials.fixture = Benchmark(request.node, self.trials.demand, options)
        yield fixture
        fixture._cleanup()

    @pytest.fixture
    def benchmark_weave(self, benchmark: Any) -> Any:
        return benchmark.weave


class Trials:
    demand: Any
    fixture: Optional[Benchmark]

    def __init__(self, line: Line, listing: Listing) -> None:
        self.line = line
        self.listing = listing
        self.reports: List[Any] = []
        self.passed: Set[str] = set()
        self.has_ended = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: Any) -> None:
        """At this moment our fixtures replace any plugin's, and a conftest.py can wrap them."""
        plugins = early_config.pluginmanager
        # The name was blocked to keep pytest-benchmark out. A conftest.py may look for it, and
        # would otherwise skip the benchmarks or put a dummy in the fixture's place.
        plugins._name2plugin.pop("benchmark", None)
        plugins.register(Fixtures(self), "benchmark")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self) -> bool:
        self.serve()
        return True

    def serve(self) -> None:
        version = f"{pytest.__version__} on Python {platform.python_version()}"
        self.line.say("load", dict(self.listing.fields(), version=version))
        word, rest = self.line.hear()
        while word == "open":
            problem = self.trial(json.loads(rest)["id"])
            if problem:
                self.line.say(problem.word, {"reason": problem.reason[:2 * LONGEST_REASON]})
            else:
                self.line.say("close")
            word, rest = self.line.hear()
        self.has_ended = True

    def trial(self, name: str) -> Optional[Problem]:
        item = self.listing.items.get(name)
        if item is None:
            return Problem("failed", self.listing.broken.get(name.partition("::")[0])
                           or "pytest did not find it again; give its parameters ids that are the"
                              " same in every run")
        if not uses_fixture(item):
            return Problem("unsupported", "the mark alone times nothing; use the fixture benchmark")
        if gc.isenabled() and gc.get_count()[2]:
            # Earlier benchmarks have brought a full collection nearer, which is not this one's.
            gc.collect()
        trial = Trial(self.line)
        while not trial.is_over:
            calls_before = trial.calls
            problem = self.run(item, trial)
            if problem and self.fixture and self.fixture._is_cut_short:
                # The test may count on all of its calls, so only a whole run can fail it.
                problem = self.run(item, Rehearsal())
            if problem and problem.word == "failed" and name in self.passed:
                return Problem(problem.word, problem.reason + "\nIt had passed before in this"
                               " process. Bakeoff repeats a test, so keep its state in a fixture.")
            if problem:
                return problem
            if not self.fixture or not self.fixture.stats or trial.calls == calls_before:
                return Problem("unsupported", "the test passes without timing anything")
            self.passed.add(name)
        return None

    def run(self, item: Any, demand: Any) -> Optional[Problem]:
        self.demand, self.fixture = demand, None
        try:
            # Only now is it known which classes and modules the last test's fixtures may outlive.
            item.session._setupstate.teardown_exact(item)
        except (Exception, pytest.fail.Exception):
            pass  # Their tests' trials are recorded already, and this test is not to blame.
        item._report_sections.clear()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=item.parent)
        return problem_of(item, self.reports)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: Any, nextitem: Any) -> bool:
        """No plugin may retry or fork the test, and none hears of its many runs."""
        self.reports = runtestprotocol(item, log=False, nextitem=nextitem)
        return True
