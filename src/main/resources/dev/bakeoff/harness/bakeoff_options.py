"""Stands in for pytest-benchmark's flags and hooks, and turns off what would spoil a trial."""

# Older releases of pluggy have no types.
# mypy: allow-untyped-decorators

import importlib
import os
import time
from typing import Any, Callable, Dict, Iterator, List

import pytest

SWITCHES = "disable-gc skip disable enable only autosave save-data verbose quiet".split()
WITH_VALUE = ("min-time max-time min-rounds timer calibration-precision warmup-iterations save json"
              " cprofile cprofile-loops cprofile-top storage sort group-by columns name"
              " time-unit precision confidence").split()
WITH_OPTIONAL_VALUE = "warmup compare netrc histogram cprofile-dump".split()
HONOURED = ["benchmark_" + name for name in ("disable_gc", "timer", "enable", "only")]

# For each reason, the options that get these values whatever the project's configuration says.
FORCED: Dict[str, Dict[str, Any]] = {
    "every benchmark must run": dict(
        benchmark_skip=False, benchmark_disable=False, maxfail=0, lf=False, stepwise=False,
        stepwise_skip=False, collectonly=False, setuponly=False, setupplan=False),
    "one process runs the benchmarks in turn": dict(
        numprocesses=0, dist="no", distload=False, tx=[], looponfail=False, forked=False),
    "tracing would spoil the figures": dict(cov_source=[], usepdb=False, trace=False),
    "Bakeoff writes the reports": dict(xmlpath=None, htmlpath=None, report_log=None,
                                       json_report=False, log_file=os.devnull),
    "Bakeoff has its own --timeout": dict(timeout=None),
    "a benchmark that fails once has failed": dict(reruns=None),
}
# These plugins keep their flags and their mark, and do nothing. One would count the time in which
# a test waits for its turn. The other opens a socket, which makes the calls look like a client's.
SET_ASIDE = {"timeout": "timeout", "rerunfailures": "flaky"}
OTHER_BENCHMARK_FLAGS = "Bakeoff times the calls and reports them; see its own --help"


class BenchmarkHooks:
    """A conftest.py may implement these, which pytest refuses unless they are declared."""

    def pytest_benchmark_scale_unit(self, config: Any, unit: Any, benchmarks: Any, best: Any,
                                    worst: Any, sort: Any) -> None: ...

    def pytest_benchmark_generate_machine_info(self, config: Any) -> None: ...

    def pytest_benchmark_update_machine_info(self, config: Any, machine_info: Any) -> None: ...

    def pytest_benchmark_generate_commit_info(self, config: Any) -> None: ...

    def pytest_benchmark_update_commit_info(self, config: Any, commit_info: Any) -> None: ...

    def pytest_benchmark_group_stats(self, config: Any, benchmarks: Any, group_by: Any) -> None: ...

    def pytest_benchmark_generate_json(self, config: Any, benchmarks: Any, include_data: Any,
                                       machine_info: Any, commit_info: Any) -> None: ...

    def pytest_benchmark_update_json(self, config: Any, benchmarks: Any,
                                     output_json: Any) -> None: ...

    def pytest_benchmark_compare_machine_info(self, config: Any, benchmarksession: Any,
                                              machine_info: Any,
                                              compared_benchmark: Any) -> None: ...


def timer_named(name: str) -> Any:
    module, _, function = name.rpartition(".")
    return getattr(time if module == "pep418" else importlib.import_module(module), function)


def declare_flags(add: Callable[..., None]) -> None:
    for name in SWITCHES:
        add("--benchmark-" + name, action="store_true")
    for name in WITH_VALUE:
        add("--benchmark-" + name)
    for name in WITH_OPTIONAL_VALUE:
        add("--benchmark-" + name, nargs="?", const=True)
    add("--benchmark-compare-fail", nargs="+")


class Options:
    def __init__(self, words: List[str], refuse: Callable[[str], None]) -> None:
        self.words, self.refuse = words, refuse

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self, early_config: Any, parser: Any) -> Iterator[None]:
        """Coverage starts in this hook, so its options are changed before it."""
        self.parser = parser
        # If the project asks for pytest-benchmark with -p, that has declared them before it went.
        if not parser.getgroup("benchmark").options:
            declare_flags(parser.getgroup("benchmark").addoption)
            early_config.pluginmanager.add_hookspecs(BenchmarkHooks)
        force(early_config.known_args_namespace)
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config: Any) -> Iterator[None]:
        force(config.option)
        for plugin, mark in SET_ASIDE.items():
            if config.pluginmanager.has_plugin(plugin):
                config.pluginmanager.unregister(name=plugin)
                config.addinivalue_line("markers", mark)
        config.option.benchmark_enable = config.option.benchmark_only = True
        # pytest-randomly seeds `random`, and a round's contenders must get the same data.
        seed = os.environ.get("PYTHONHASHSEED", "")
        if getattr(config.option, "randomly_seed", None) == "default" and seed.isdigit():
            config.option.randomly_seed = int(seed)
        yield

    def pytest_configure(self, config: Any) -> None:
        config.addinivalue_line("markers", "benchmark: the settings of a benchmark.")
        self.refuse_clashes()

    def refuse_clashes(self) -> None:
        """The configuration is for all uses of pytest, but the user's words are meant for this."""
        usual = vars(self.parser.parse_known_args([]))
        for name, value in vars(self.parser.parse_known_args(self.words)).items():
            reasons = [reason for reason, values in FORCED.items()
                       if values.get(name, value) != value]
            if name.startswith("benchmark_") and name not in HONOURED:
                reasons.append(OTHER_BENCHMARK_FLAGS)
            if reasons and value != usual.get(name):
                self.refuse(f"pytest cannot be given {self.flag_of(name)}: {reasons[0]}")

    def flag_of(self, name: str) -> str:
        options = [option for group in self.parser._groups for option in group.options]
        return " or ".join(flag for each in options if each.dest == name for flag in each.names())


def force(namespace: Any) -> None:
    for values in FORCED.values():
        vars(namespace).update({name: values[name] for name in values if name in namespace})
