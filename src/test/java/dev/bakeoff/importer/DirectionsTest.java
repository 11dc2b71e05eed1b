package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Verdict;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A metric's name never says which way it is better. */
class DirectionsTest extends Importing {
  private static final String HEADER = "round,contender,metric,value,unit\n";

  private static String rows(String metric, String unit) {
    return "1,a,M,10,U\n1,b,M,20,U\n2,a,M,10,U\n2,b,M,20,U\n3,a,M,10,U\n3,b,M,20,U\n"
        .replace("M", metric)
        .replace("U", unit);
  }

  @Test
  void aPrimaryIsRefusedUntilAUnitOrTheFlagSettlesIt() throws IOException {
    assertThatThrownBy(() -> first(HEADER + rows("throughput", "")))
        .hasMessageContaining("--metric throughput:UNIT:higher");
    assertThat(first(HEADER + rows("x", "req/s")).winner()).isEqualTo("b");
    assertThat(first(HEADER + rows("x", "ms")).winner()).isEqualTo("a");
    metrics.add("throughput::higher");
    assertThat(first(HEADER + rows("throughput", "")).winner()).isEqualTo("b");
  }

  @Test
  void anotherMetricIsShownButNeverCalledBetterOrWorse() throws IOException {
    String table = HEADER + rows("time", "s") + rows("errors", "");
    CaseResult result = first(table);
    assertThat(result.comparisons())
        .extracting(each -> each.verdict())
        .containsExactly(Verdict.WORSE, Verdict.UNDECIDED);
    primary = "errors";
    assertThatThrownBy(() -> first(table)).hasMessageContaining("--metric errors:UNIT:lower");
  }

  @Test
  void goSaysThatAllocationsAreACost() throws IOException {
    primary = "allocs/op";
    String line = "BenchmarkA 1 5 ns/op %d allocs/op\n";
    assertThat(first(line.formatted(4).repeat(3), line.formatted(2).repeat(3)).winner())
        .isEqualTo("b");
  }
}
