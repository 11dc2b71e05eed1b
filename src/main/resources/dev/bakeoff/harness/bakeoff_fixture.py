"""The fixture `benchmark`, with pytest-benchmark's interface. Bakeoff says when it makes calls."""

import gc
import statistics
import sys
import time
from itertools import repeat
from typing import Any, Callable, Dict, List, Optional, Protocol, Sequence

Function = Callable[..., Any]


class Clock:
    """A test may freeze the time. freezegun then replaces every module's clock, but no class's."""

    now = time.perf_counter


class Demand(Protocol):
    def wanted(self) -> int:
        """Waits until calls are wanted, and says how many. It is 0 once the trial is over."""

    def made(self, calls: int, seconds: float) -> None:
        """Adds some timed calls to the slice."""


class Stats:
    """For tests that read `stats.stats.mean` or `stats["mean"]`. A slice stands for a round."""

    def __init__(self, fixture: "Benchmark", data: List[float], iterations: int) -> None:
        for name in "name", "fullname", "group", "param", "params", "extra_info", "has_error":
            setattr(self, name, getattr(fixture, name))
        self.stats = self
        self.data, self.sorted_data = data, sorted(data)
        self.rounds, self.iterations = len(data), iterations
        self.min, self.max, self.total = min(data), max(data), sum(data)
        self.mean = self.total / self.rounds
        self.ops = 1 / self.mean if self.mean else 0
        self.stddev = (sum((x - self.mean) ** 2 for x in data) / max(1, self.rounds - 1)) ** 0.5
        self.q1, self.median, self.q3 = statistics.quantiles(data * 2 if len(data) < 2 else data,
                                                             method="inclusive")
        self.iqr = self.q3 - self.q1

    def __getitem__(self, key: str) -> Any:
        return getattr(self, key)

    def get(self, key: str, default: Any = None) -> Any:
        return getattr(self, key, default)

    def as_dict(self, *_: Any, **__: Any) -> Dict[str, Any]:
        return dict(vars(self), stats={k: v for k, v in vars(self).items() if k != "stats"})


class Benchmark:
    disabled, enabled, has_error, skipped = False, True, False, False

    def __init__(self, node: Any, demand: Demand, options: Dict[str, Any]) -> None:
        callspec = getattr(node, "callspec", None)
        self.name, self.fullname = node.name, node.nodeid
        self.param, self.params = (callspec.id, callspec.params) if callspec else (None, None)
        self.group = options.get("group")
        self.extra_info: Dict[str, Any] = {}
        self.stats: Optional[Stats] = None
        self._demand = demand
        self._timer: Callable[[], float] = options.get("timer") or Clock.now
        self._disable_gc = options.get("disable_gc")
        self._mode: Optional[str] = None
        self._result: Any = None
        self._rollbacks: List[Function] = []
        self._is_cut_short = False

    def __call__(self, function_to_benchmark: Function, *args: Any, **kwargs: Any) -> Any:
        self._use("benchmark(...)")
        means = []
        for calls in iter(self._demand.wanted, 0):
            seconds = self._time(function_to_benchmark, args, kwargs, calls)
            self._demand.made(calls, seconds)
            means.append(seconds / calls)
        self.stats = Stats(self, means, 1)
        return self._result

    def pedantic(self, target: Function, args: Sequence[Any] = (),
                 kwargs: Optional[Dict[str, Any]] = None, setup: Optional[Function] = None,
                 teardown: Optional[Function] = None, rounds: int = 1, warmup_rounds: int = 0,
                 iterations: int = 1) -> Any:
        """Never makes more calls than it is told to, as the input may last for no more of them.

        If the trial wants more, the test is run again.
        """
        self._use("benchmark.pedantic(...)")
        for name, value, least in (("iterations", iterations, 1), ("rounds", rounds, 1),
                                   ("warmup_rounds", warmup_rounds, 0)):
            if not isinstance(value, int) or value < least:
                raise ValueError(f"Must have positive int for `{name}`.")
        if iterations > 1 and setup:
            raise ValueError("Can't use more than 1 `iterations` with a `setup` function.")

        def arguments() -> Any:
            fresh = setup() if setup else None
            if fresh and (args or kwargs):
                raise TypeError("Can't use `args` or `kwargs` if `setup` returns the arguments.")
            return fresh or (args, kwargs or {})

        means = []
        for number in range(-warmup_rounds, rounds):
            if not self._demand.wanted():
                self._is_cut_short = True
                break
            given, named = arguments()
            if number < 0:
                self._time(target, given, named, iterations)
            else:
                means.append(self._round(target, given, named, iterations))
            if teardown:
                teardown(*given, **named)
        # The rest of the test must wait for a request too, or it would run in a rival's slice.
        self._demand.wanted()
        self.stats = Stats(self, means, iterations) if means else None
        if iterations > 1:
            # pytest-benchmark makes one more call for the result, and a test may count it.
            self._result = target(*args, **(kwargs or {}))
            if teardown:
                teardown(*args, **(kwargs or {}))
        return self._result

    def _round(self, target: Function, args: Sequence[Any], kwargs: Dict[str, Any],
               iterations: int) -> float:
        """Returns the mean of one round, which may be spread over several slices."""
        if iterations == 1:
            # pytest-benchmark frees a single call's result outside its timing.
            self._result = None
        done, total = 0, 0.0
        while done < iterations:
            calls = min(iterations - done, self._demand.wanted())
            if not calls:
                self._is_cut_short = True
                break
            seconds = self._time(target, args, kwargs, calls)
            self._demand.made(calls, seconds)
            done, total = done + calls, total + seconds
        return total / done

    def _time(self, function: Function, args: Sequence[Any], kwargs: Dict[str, Any],
              calls: int) -> float:
        """The last result is kept for the test. Freeing the one before it is timed in its place."""
        timer, all_but_last = self._timer, repeat(None, calls - 1)
        result, self._result = self._result, None
        collects, tracer = gc.isenabled(), sys.gettrace()
        if self._disable_gc:
            gc.disable()
        sys.settrace(None)
        try:
            start = timer()
            del result
            if calls > 1:
                for _ in all_but_last:
                    function(*args, **kwargs)
            result = function(*args, **kwargs)
            end = timer()
            self._result = result
            return end - start
        finally:
            sys.settrace(tracer)
            if collects:
                gc.enable()

    def _use(self, mode: str) -> None:
        if self._mode:
            raise RuntimeError(
                f"Fixture can only be used once. Previously it was used in {self._mode} mode.")
        self._mode = mode

    def weave(self, target: Any, **kwargs: Any) -> None:
        import aspectlib

        def aspect(function: Function) -> Function:
            return lambda *args, **named: self(function, *args, **named)

        self._rollbacks.append(aspectlib.weave(target, aspect, **kwargs).rollback)

    patch = weave

    def _cleanup(self) -> None:
        self._result = None
        while self._rollbacks:
            self._rollbacks.pop()()
