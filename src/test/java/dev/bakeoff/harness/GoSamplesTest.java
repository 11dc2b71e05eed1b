package dev.bakeoff.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Frame;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoSamplesTest {
  private static final String HARNESS =
      "|testing.(*B).runN|/go/src/testing/benchmark.go|1|runtime.goexit|/go/src/runtime/asm.s|1\n";

  /** Ten samples stand for the second of CPU time. */
  private static final String SAMPLES =
      ("cpu|4|m.work|/m/m.go|3" + HARNESS)
          + ("cpu|1|runtime.asyncPreempt|/go/src/runtime/p.s|1|m.work|/m/m.go|3" + HARNESS)
          + "cpu|4|runtime.gcBgMarkWorker|/go/src/runtime/mgc.go|1\n"
          + "cpu|1|runtime.park_m|/go/src/runtime/proc.go|1|runtime.mcall|/go/src/runtime/asm.s|1\n"
          + ("bytes|100|m.work|/m/m.go|3" + HARNESS)
          + ("bytes|300|m.grow|/m/m.go|9" + HARNESS)
          + "bytes|900|testing.(*bakeoffSampler).read|/go/src/testing/bakeoff_sampler.go|1\n";

  private static Map<List<Frame>, Double> read(String text, boolean byCpuClock) {
    return new GoSamples(text.replace('|', '\t'), List.of(Path.of("/go/src"), Path.of("/mod")))
        .profile(byCpuClock)
        .seconds();
  }

  @ParameterizedTest
  @CsvSource({
    "example.com/m.parseValue, /m/m.go, parseValue, /m/m.go, OWN",
    "example.com/m.(*List[...]).Add-fm, /m/m.go, (*List).Add, /m/m.go, OWN",
    "m.parse.func2.1, /m/m.go, parse.func, /m/m.go, OWN",
    "m.BenchmarkX.(*P).parse.func7, /m/m.go, (*P).parse.func, /m/m.go, OWN",
    "m.walk-range1-range2, /m/m.go, walk, /m/m.go, OWN",
    "strings.IndexByte, /go/src/strings/s.go, strings.IndexByte, strings/s.go, LIBRARY",
    "math/rand/v2.N[...], /go/src/math/rand/v2/r.go, rand.N, math/rand/v2/r.go, LIBRARY",
    "gopkg.in/yaml%2ev3.Load, /mod/yaml@v3/y.go, yaml.v3.Load, yaml@v3/y.go, LIBRARY",
    "a.org/b.F, /m/vendor/a.org/b/b.go, b.F, a.org/b/b.go, LIBRARY",
    "indexbytebody, /go/src/internal/i.s, indexbytebody, '', LIBRARY"
  })
  void aFunctionHasTheNameThatAProgrammerReads(
      String symbol, String path, String name, String file, Frame.Role role) {
    assertThat(read("0|1000000000|0\ncpu|1|" + symbol + "|" + path + "|0" + HARNESS, true))
        .isEqualTo(Map.of(List.of(new Frame(name, file, 0, role)), 1.0));
  }

  @ParameterizedTest
  @CsvSource({
    // By the CPU's clock, only the scheduler's time is waiting.
    "9, 0, true, 0.4, 0.1",
    // Of three seconds, one was spent queueing.
    "3, 1, false, 0.4, 1.1",
    // Half of the collector's work ran beside the benchmark.
    "0.7, 0, false, 0.2, 0"
  })
  void theClocksTimeGoesToTheWorkThenTheCollectorAndThenWaiting(
      double wall, double queued, boolean byCpuClock, double collector, double waiting) {
    Map<String, Double> seconds =
        read(wall * 1e9 + "|1e9|" + queued * 1e9 + "\n" + SAMPLES, byCpuClock).entrySet().stream()
            .collect(
                Collectors.toMap(
                    each ->
                        each.getKey().stream().map(Frame::name).collect(Collectors.joining(" ")),
                    Map.Entry::getValue));
    assertThat(seconds.get("work")).isCloseTo(0.5, within(1e-9));
    assertThat(seconds.get("work (garbage collector)")).isCloseTo(collector / 4, within(1e-9));
    assertThat(seconds.get("grow (garbage collector)")).isCloseTo(collector * 0.75, within(1e-9));
    assertThat(seconds.getOrDefault("(waiting)", 0.0)).isCloseTo(waiting, within(1e-9));
  }

  @Test
  void aRunTooShortForASampleIsNotTakenForWaiting() {
    assertThat(read("1000|1000|0\n", false)).isEmpty();
  }
}
