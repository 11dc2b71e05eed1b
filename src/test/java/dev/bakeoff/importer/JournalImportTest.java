package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ReportedSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JournalImportTest extends Importing {
  private static String journal() throws IOException {
    return Files.readString(Path.of("src/test/resources/journals/format-1-run.jsonl"));
  }

  private static String caveatList(String code, String contender) {
    return "\"caveats\":[{\"code\":\"%s\",\"contender\":%s,\"message\":\"m\"}]"
        .formatted(code, contender);
  }

  @Test
  void caveatsOfEverySortSurviveAComparison() throws IOException {
    String doubtful =
        journal()
            .replaceFirst("\"caveats\":\\[]", caveatList("of_case", "\"sleep 0.01\""))
            .replace("\"caveats\":[]", caveatList("busy_machine", "null"))
            .replaceFirst("\"status\":\"ok\"", "$0," + caveatList("of_trial", "null"))
            .replace("\"wall_time\":0.011701943", "\"wall_time\":0.5");
    List<CaseResult> cases = cases(journal(), doubtful);
    assertThat(cases.get(0).caveats())
        .filteredOn(caveat -> "b".equals(caveat.contender()))
        .extracting("code")
        .contains("of_case", "busy_machine", "of_trial", "slow_first_run");
    assertThat(caveats(cases.get(1))).containsExactly("busy_machine", "not_interleaved");
  }

  @Test
  void aCaveatDerivedFromTheHeaderSurvivesToo() throws IOException {
    String withCost = journal().replace("6.95012E-4", "0.01");
    assertThat(caveats(first(withCost, journal()))).contains("near_launch_cost");
  }

  @Test
  void anotherMachineAndAnUnfinishedRunAreSaid() throws IOException {
    String other = journal().replace("AMD EPYC", "M1").replaceFirst("\\{\"type\":\"end\".*\n", "");
    assertThat(caveats(first(journal(), other))).contains("settings_differ", "unfinished");
  }

  @Test
  void aJournalWithItsKeysInAnotherOrderIsStillOne() throws IOException {
    String reordered = journal().replaceFirst("\\{(\"type\":\"header\"),(.*)}", "{$2,$1}");
    assertThat(first(reordered).winner()).isEqualTo("sleep 0.01");
  }

  @Test
  void aSummarysSpreadIsConvertedWithItsMean() {
    Metric bare = Metric.count("pause");
    Metric seconds = Metric.seconds("pause");
    Outcome inMinutes =
        new ReportedSummary(2, 3, 0.5, 1, 4, 9).addTo(Outcome.measured(Map.of()), bare);
    Outcome converted = Metrics.converted(inMinutes, metric -> new Metrics.Scaled(seconds, 60));
    assertThat(ReportedSummary.in(converted, seconds))
        .contains(new ReportedSummary(120, 180, 30, 60, 240, 9));
  }

  @Test
  void aFlagCanTurnARecordedMetricAround() throws IOException {
    metrics.add("wall_time:ms:higher");
    assertThat(first(journal()).winner()).isEqualTo("sleep 0.05");
    assertThat(mean(first(journal()), 0, "wall_time")).isBetween(0.011, 0.012);
  }
}
