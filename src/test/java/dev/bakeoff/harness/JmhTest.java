package dev.bakeoff.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.harness.JmhBenchmark.Iterations;
import dev.bakeoff.io.Json;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.CallMetrics;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JmhTest {
  private static final JmhBenchmark PARSE =
      new JmhBenchmark(
          List.of(),
          "a.B.parse",
          Map.of("size", "1"),
          Map.of(),
          false,
          new Iterations(5, 2),
          new Iterations(4, 1),
          List.of("-Down"),
          List.of());

  private static JmhWords words(String line) {
    return new JmhWords(Shell.split(line));
  }

  @Test
  void wordsChooseBenchmarksAsJmhDoes() {
    JmhWords words = words("parse write -e Slow,Old -p size=1,2 -p=size=a=b -p kind=x");
    assertThat(List.of("a.parse", "a.write", "a.parseSlow", "Old.write", "a.read"))
        .filteredOn(words::select)
        .containsExactly("a.parse", "a.write");
    assertThat(words.parameters()).containsEntry("size", List.of("1", "2", "a=b"));
    assertThat(words.unmatchedBy(List.of(PARSE)))
        .containsExactly("the pattern write", "the parameter kind");
    assertThat(words.passed()).isEmpty();
  }

  @Test
  void otherWordsArePassedOnOrLaidOverTheAnnotations() {
    JmhWords words = words("-t 2 -jvmArgs '-Xmx1g -Da=b' -wi 2 -jvmArgsPrepend '-Dx -Dy'");
    assertThat(words.passed()).containsExactly("-t=2", "-jvmArgs=-Xmx1g -Da=b");
    assertThat(words.warmup(PARSE)).contains(new Iterations(2, 2));
    assertThat(words.measured(PARSE)).isEmpty();
    assertThat(words.prependedJvmFlags(PARSE)).containsExactly("-Dx", "-Dy");
    assertThat(words("-r 250ms").measured(PARSE)).contains(new Iterations(4, 0.25));
    assertThat(words("parse").prependedJvmFlags(PARSE)).containsExactly("-Down");
  }

  @ParameterizedTest
  @CsvSource({
    "-f 3, one fork",
    "--bm=thrpt, average time",
    "-prof stack, profiler",
    "-rff x, reads JMH's results",
    "-lp, takes patterns",
    "-t, needs a value",
    "-p size, NAME=VALUE",
    "-i 0, count of iterations",
    "-w soon, not a duration",
    "a[, not a regular expression"
  })
  void aWordThatWouldSpoilTheFiguresIsRefused(String line, String reason) {
    assertThatThrownBy(() -> words(line)).isInstanceOf(BadInput.class).hasMessageContaining(reason);
  }

  @Test
  void aShorterForkHasNoLongerIterationsAndALongerOneNoMore() {
    assertThat(new Iterations(10, 0.1).lasting(0.3).words("-i", "-r"))
        .containsExactly("-i", "3", "-r", "100000us");
    assertThat(new Iterations(5, 10).lasting(1.5)).isEqualTo(new Iterations(1, 1.5));
    assertThat(new Iterations(2, 0.1).lasting(3)).isEqualTo(new Iterations(2, 1.5));
    assertThat(new Iterations(5, 10).cutTo(6)).isEqualTo(new Iterations(3, 2));
    assertThat(new Iterations(0, 1).cutTo(0)).isEqualTo(new Iterations(0, 1));
  }

  @Test
  void aForkGivesOneCallsFiguresAndTheBenchmarksOwnCounters() {
    String result =
        """
        {"benchmark": "a.B.parse", "mode": "avgt", "measurementIterations": 2,
         "primaryMetric": {"score": 150, "scoreUnit": "ns/op", "rawData": [[100, 200]]},
         "secondaryMetrics": {
           "·gc.alloc.rate.norm": {"score": 24, "scoreUnit": "B/op", "rawData": [[24.01, 24.03]]},
           "gc.count": {"score": 7, "scoreUnit": "counts", "rawData": [[3, 4]]},
           "hits": {"score": 12, "scoreUnit": "#", "rawData": [[5, 7]]}}}
        """;
    Outcome outcome = JmhHarness.read(Json.parse("[" + result + "]"));
    List<Metric> metrics = List.copyOf(outcome.values().keySet());
    assertThat(metrics).map(Metric::name).containsExactly("call_time", "allocated_bytes", "hits");
    assertThat(outcome.values().get(CallMetrics.CALL_TIME)).isCloseTo(150e-9, within(1e-15));
    assertThat(outcome.values().get(CallMetrics.ALLOCATED)).isEqualTo(24);
    assertThat(outcome.values().get(metrics.get(2))).isEqualTo(6);
    assertThat(metrics.get(2).is(Metric.Trait.UNDIRECTED)).isTrue();

    assertThat(JmhHarness.read(Json.parse("[" + result + "," + result + "]")).reason())
        .contains("2 results");
  }
}
