// Built with -DHEAD for the second revision.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

using benchmark::RegisterBenchmark;
using benchmark::State;

// Manual times are the same on any machine, so they show which benchmark a trial has run.
static benchmark::internal::Benchmark* Takes(const char* name, double seconds) {
  return RegisterBenchmark(name, [seconds](State& state) {
           for (auto _ : state) state.SetIterationTime(seconds);
           state.SetBytesProcessed(state.iterations() * 8);
           state.SetComplexityN(8);
           state.counters["hits"] = 7;
         })
      ->UseManualTime();
}

static void Work(State& state, int steps) {
  for (auto _ : state) {
    for (int i = 0; i < steps; i++) benchmark::DoNotOptimize(i);
  }
}

struct Table : benchmark::Fixture {};
BENCHMARK_F(Table, Scan)(State& state) { Work(state, 100); }

int main(int argc, char** argv) {
  std::puts("A banner, which is no benchmark");
  std::printf("The seed is %d\n", getpid());
  Takes("a (b) [c]+ {1} <\"é\"> ^$|\\*?.", 1e-3);
  Takes("twin", 2e-3);
  Takes("twin", 3e-3);
  Takes("summary", 4e-3)->Arg(8)->Repetitions(2)->ReportAggregatesOnly()->Complexity();
  Takes("fixed", 5e-3)->Iterations(3)->Unit(benchmark::kMillisecond);
  RegisterBenchmark("threads", Work, 100)->Threads(2)->UseRealTime()->MinTime(0.01);
  RegisterBenchmark("refuses", [](State& state) { state.SkipWithError("no disk"); });
#ifdef HEAD
  Takes("work", 2e-3);
  Takes("work/new", 1e-3);
  RegisterBenchmark("crashes", [](State&) { std::fputs("bad index\n", stderr), std::abort(); });
  RegisterBenchmark("hangs", [](State&) { pause(); });
#else
  Takes("work", 1e-3);
  Takes("work/gone", 1e-3);
#endif
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
