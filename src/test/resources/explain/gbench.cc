// The variable STEPS makes one timed function slower, and the untimed ones too.
#include <benchmark/benchmark.h>

#include <cstdlib>

#define SPINS(name)                                                  \
  __attribute__((noinline, noipa)) void name(long steps) {           \
    for (long i = 0; i < steps; i++) benchmark::DoNotOptimize(i);    \
  }

SPINS(set_up)
SPINS(paused)
SPINS(parse)
SPINS(steady)

static void Work(benchmark::State& state) {
  long steps = atol(getenv("STEPS"));
  set_up(20 * steps);
  for (auto _ : state) {
    state.PauseTiming();
    paused(steps / 2);
    state.ResumeTiming();
    parse(steps);
    steady(200000);
  }
}
BENCHMARK(Work);
BENCHMARK_MAIN();
