"""Benchmarks for PytestSuiteIT, which check the fixture from the inside."""

import gc
import os
import sys
import time

import pytest

CPUS = os.sched_getaffinity(0)


@pytest.mark.parametrize("value", [__file__, object(), object(), "a b/c 'é' .*", "a"], ids=str)
def test_id(benchmark, value, once):
    print("@bakeoff failed {}")
    assert os.sched_getaffinity(0) == CPUS
    assert benchmark(sum, range(100), start=1) == 4951
    assert os.sched_getaffinity(0) == CPUS
    assert 0 < benchmark.stats["min"] <= benchmark.stats.stats.max
    assert benchmark.extra_info == benchmark.stats.extra_info == {"wrapped": True}


class TestPedantic:
    def test_setup(self, benchmark):
        done = []

        def setup():
            time.sleep(0.002)
            return ([3, 2, 1],), {}

        benchmark.pedantic(lambda fresh: 1 / (fresh.pop() == 1), setup=setup,
                           teardown=done.append, rounds=20, warmup_rounds=2)
        assert done == [[3, 2]] * 22

    def test_input_runs_out(self, benchmark):
        queue = list(range(31))
        assert benchmark.pedantic(queue.pop, rounds=3, iterations=10) == 0


@pytest.mark.benchmark(group="g", disable_gc=True, timer=lambda: CLOCK[0])
def test_mark(benchmark):
    def tick():
        assert not gc.isenabled()
        # A slice then has few calls, and its time by this clock stays believable.
        time.sleep(0.001)
        CLOCK[0] += 0.25

    benchmark.pedantic(tick, rounds=2)
    assert gc.isenabled() and benchmark.group == "g"


CLOCK = [0.0]


@pytest.fixture
def frozen(monkeypatch):
    """Stops the clock wherever a module has it, as freezegun does."""
    real = time.perf_counter
    for module in list(sys.modules.values()):
        for name, value in list(getattr(module, "__dict__", {}).items()):
            if value is real:
                monkeypatch.setattr(module, name, lambda: 0.0)


def test_frozen(frozen, benchmark):
    benchmark.pedantic(time.sleep, (0.001,), rounds=100)


@pytest.mark.benchmark
def test_only_marked():
    open("marked-ran", "w").close()


def test_assertion(benchmark):
    assert benchmark(abs, -2) == 3


def test_crash(benchmark):
    benchmark(os._exit, 7)


def test_hang(benchmark):
    benchmark(lambda: time.sleep(1000))


def test_stdin(benchmark):
    benchmark(sys.stdin.read)


@pytest.mark.skip(reason="needs a GPU")
def test_skip(benchmark):
    pass


@pytest.mark.xfail(reason="a known bug")
def test_xfail(benchmark):
    benchmark(lambda: 1 / 0)


def test_unused(benchmark):
    pass


def test_ordinary():
    open("ordinary-ran", "w").close()
