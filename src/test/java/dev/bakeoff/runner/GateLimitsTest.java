package dev.bakeoff.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.Gate;
import dev.bakeoff.testing.Studies;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GateLimitsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5                                    |              |                       | 0.05
          12.5%                                |              |                       | 0.125
          peak_rss = 7%                        | peak_rss     |                       | 0.07
          recall@10=1%                         | recall@10    |                       | 0.01
          latency_p99@GET /search=10%          | latency_p99  | GET /search           | 0.1
          @GET /search=10%                     | latency_mean | GET /search           | 0.1
          latency_max@GET /s?q=a@b,c%20&n=5=0% | latency_max  | GET /s?q=a@b,c%20&n=5 | 0
          """)
  void aLimitIsReadAndWrittenWithoutLoss(String text, String metric, String request, double share) {
    Gate.Limit limit = new Gate.Limit(metric, request, share);
    assertThat(GateLimits.read(text)).isEqualTo(limit);
    assertThat(GateLimits.read(limit.text())).isEqualTo(limit);
  }

  @ParameterizedTest
  @ValueSource(strings = {"5%,peak_rss=10%", "cpu_time=5% peak_rss=10%", "5%, @GET /a=10%"})
  void severalLimitsInOneValueAreNotTakenForAMetric(String text) {
    assertThatThrownBy(() -> GateLimits.read(text))
        .hasMessageContaining("give each one separately");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "peak_rss", "peak_rss=", "=5%", "-5%", "latency_p99@=5%", "5%,6%"})
  void anythingElseIsRefused(String text) {
    assertThatThrownBy(() -> GateLimits.read(text)).isInstanceOf(BadInput.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run       | {command: 'true'}       | peak_rs=5%          | Did you mean
          run       | {command: 'true'}       | tree_pss=5%         | needs --tree-memory
          run       | {command: 'true'}       | hits=5%             | --metric hits:UNIT:lower
          load      | {url: 'http://[::1]:1'} | wall_time=5%        | there is no metric wall_time
          load      | {url: 'http://[::1]:1'} | throughput@GET /=5% | a request has only latency_mean
          """)
  void aMetricThatTheStudyWillLackIsRefusedBeforeItRuns(
      String kind, String contender, String limit, String message) {
    String yaml =
        "%s: {fail-if-worse: [5%%, '%s']}\ncontenders: {a: %s, b: %s}"
            .formatted(kind, limit, contender, contender);
    assertThatThrownBy(() -> Studies.plan(dir, yaml))
        .hasMessageContainingAll("--fail-if-worse", message);
  }
}
