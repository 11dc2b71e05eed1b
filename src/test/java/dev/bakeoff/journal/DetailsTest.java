package dev.bakeoff.journal;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.Absence;
import dev.bakeoff.model.EventCount;
import dev.bakeoff.model.Evidence;
import dev.bakeoff.model.ExitCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.RateTry;
import dev.bakeoff.model.ReplyCount;
import dev.bakeoff.model.ReplySort;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Spread;
import dev.bakeoff.model.StepTimes;
import dev.bakeoff.model.Timing;
import dev.bakeoff.text.BadInput;
import java.lang.reflect.Field;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetailsTest {
  private static final Latencies LATENCIES = latencies();
  private static final String HISTOGRAM =
      Base64.getEncoder().encodeToString(LATENCIES.compressed());

  private static final Map<String, String> TEXT =
      Map.ofEntries(
          entry("exit_code", "3"),
          entry("exit_code_listed", "true"),
          entry("setup_failed", "true"),
          entry("absence", "gone"),
          entry("waiting_share", "0.0349"),
          entry("histogram", HISTOGRAM),
          entry("times", "1 first_event " + HISTOGRAM),
          entry("events", "1 2 7 25.0"),
          entry("thin", "latency_p99,latency_p999"),
          entry("client_cpu_seconds", "0.15"),
          entry(
              "rates", "200.0 0.001 0.004 0.0 true\n300.0 0.1 NaN 0.5 false latency_p95 0.03 0.2"),
          entry("all_requests", "5000000000"),
          entry("by_request", "12 1 " + HISTOGRAM + " GET /a b"),
          entry("pairs_by_place", "true"),
          entry("replies", "1 full not_modified 7"),
          entry("warmup_requests", "945"),
          entry("slices", "26"),
          entry("unqueued", "call_time 1.5E-6"),
          entry("crowded", "true"),
          entry("waited_for_quiet", "0.25"),
          entry("dropped", "0\n3"),
          entry("extension", "true"),
          entry("shard", "2"),
          entry("summary of wall_time", "1.5,NaN,1.0,2.0,10.0"),
          entry("input_bytes", "10"));

  private static final Evidence EVIDENCE =
      Evidence.NONE
          .with(Fact.EXIT_CODE, new ExitCode(3))
          .with(Fact.EXIT_CODE_LISTED, true)
          .with(Fact.SETUP_FAILED, true)
          .with(Fact.ABSENCE, Absence.GONE)
          .with(Fact.WAITING_SHARE, 0.0349)
          .with(Fact.UNQUEUED, Map.of("call_time", 1.5e-6))
          .with(Fact.CROWDED, true)
          .with(Fact.DROPPED, List.of(0, 3))
          .with(Fact.WAITED_FOR_QUIET, 0.25)
          .with(Fact.LATENCIES, LATENCIES)
          .with(Fact.TIMES, List.of(new StepTimes(1, Timing.FIRST_EVENT, LATENCIES)))
          .with(Fact.EVENTS, List.of(new EventCount(1, 2, 7, 25)))
          .with(Fact.THIN_METRICS, List.of("latency_p99", "latency_p999"))
          .with(Fact.GENERATOR_CPU_SECONDS, 0.15)
          .with(
              Fact.RATE_TRIES,
              List.of(
                  new RateTry(200, 0.001, 0.004, 0, true, List.of()),
                  new RateTry(
                      300,
                      0.1,
                      Double.NaN,
                      0.5,
                      false,
                      List.of(new RateTry.Limit("latency_p95", 0.03, 0.2)))))
          .with(Fact.ALL_REQUESTS, 5_000_000_000L)
          .with(Fact.BY_REQUEST, List.of(new RequestFigures("GET /a b", 12, 1, LATENCIES)))
          .with(
              Fact.REPLIES,
              List.of(
                  new ReplyCount(
                      new ReplyCount.Group(1, ReplySort.FULL), ReplySort.NOT_MODIFIED, 7)))
          .with(Fact.PAIRS_BY_PLACE, true)
          .with(Fact.WARMUP_REQUESTS, 945L)
          .with(Fact.SLICES, 26)
          .with(Fact.EXTENSION, true)
          .with(Fact.SHARD, 2)
          .with(Fact.SPREADS, Map.of("wall_time", new Spread(1.5, Double.NaN, 1, 2, 10)))
          .with(Fact.UNKNOWN, Map.of("input_bytes", "10"));

  private static Latencies latencies() {
    Histogram nanos = new Histogram(3);
    for (long i = 1; i <= 100; i++) {
      nanos.recordValue(i * i * 1000);
    }
    return Latencies.of(nanos);
  }

  @Test
  void everyFactIsWrittenAndReadAsJournal1HasIt() throws IllegalAccessException {
    assertThat(Details.of(EVIDENCE)).isEqualTo(TEXT);
    assertThat(Details.evidence(TEXT)).isEqualTo(EVIDENCE);
    // The analysis decides afresh which rounds are left out, and profiles have their own lines.
    Evidence all = EVIDENCE.with(Fact.LEFT_OUT, true).with(Fact.PROFILE, Profile.EMPTY);
    for (Field fact : Fact.class.getFields()) {
      assertThat(all.get((Fact<?>) fact.get(null)))
          .as("%s needs a line in Details, and an example in this test", fact.getName())
          .isPresent();
    }
  }

  @Test
  void anImportedSignalAndAnEmptyListAreKept() {
    Map<String, String> text = Map.of("exit_code", "a signal", "thin", "");
    Evidence evidence =
        Evidence.NONE.with(Fact.EXIT_CODE, ExitCode.SIGNAL).with(Fact.THIN_METRICS, List.of());
    assertThat(Details.evidence(text)).isEqualTo(evidence);
    assertThat(Details.of(evidence)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          exit_code    | three
          extension    | yes
          shard        | 1.5
          histogram    | not Base64
          histogram    | AAAA
          by_request   | 12 1 GET
          replies      | 0 full whole 7
          replies      | 0 full full 7 8
          rates        | 200 0.001 0.004 0 maybe
          rates        | 200 0.001 0.004 0 true latency_p95 0.03
          summary of x | 1,2,3,4
          summary of x | 1,2,3,4,5,6
          """)
  void damageIsRefusedByName(String name, String text) {
    assertThatThrownBy(() -> Details.evidence(Map.of(name, text)))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("the detail \"" + name + "\" is damaged: expected ");
  }

  @Test
  void aHistogramThatIsCutOrChangedNeverGivesOtherLatencies() {
    for (int i = 0; i < HISTOGRAM.length() - 4; i++) {
      String before = HISTOGRAM.substring(0, i);
      for (String damaged : List.of(before, before + "x" + HISTOGRAM.substring(i + 1))) {
        assertThat(damaged)
            .satisfiesAnyOf(
                text -> assertThatThrownBy(() -> histogram(text)).isInstanceOf(BadInput.class),
                text -> assertThat(histogram(text)).isEqualTo(LATENCIES.nanos()));
      }
    }
  }

  private static Histogram histogram(String text) {
    return Details.evidence(Map.of("histogram", text)).get(Fact.LATENCIES).orElseThrow().nanos();
  }
}
