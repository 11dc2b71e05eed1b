package dev.bakeoff.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.importer.Imports;
import dev.bakeoff.importer.ResultFile;
import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.stats.Analysis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The journals that release 0.1.0 wrote record no traits, and must report as they did. */
class ReleasedJournalsTest {
  @TempDir Path dir;

  private static Analysis released(String kind) {
    return Analysis.of(
        JournalReader.read(Path.of("src/test/resources/journals/format-1-" + kind + ".jsonl")));
  }

  /** Each metric that has traits or a percentile, with them. */
  private static List<String> traits(Analysis analysis) {
    return analysis.cases().get(0).metrics().stream()
        .filter(metric -> !metric.traits().isEmpty() || metric.percentile() != null)
        .map(
            each ->
                each.name()
                    + " "
                    + each.traits()
                    + (each.percentile() == null ? "" : " " + each.percentile()))
        .toList();
  }

  @Test
  void commands() {
    assertThat(released("run").cases().get(0).winner()).isEqualTo("sleep 0.01");
    assertThat(traits(released("run")))
        .containsExactly(
            "wall_time [IMPLIED, PROCESS_TIME]",
            "user_time [DETAIL]",
            "system_time [DETAIL]",
            "bytes_read [DETAIL]",
            "bytes_written [DETAIL]",
            "disk_read [DETAIL]",
            "disk_written [DETAIL]");
  }

  @Test
  void formats() {
    assertThat(traits(released("formats")))
        .contains("size [PARETO_SIZE]", "round_trip_time [PARETO_TIME]", "idle_peak_rss [DETAIL]");
  }

  @Test
  void load() {
    assertThat(traits(released("load")))
        .containsExactly(
            "throughput [LIMITED_BY_GENERATOR]",
            "latency_mean [DETAIL]",
            "latency_p50 [] 50.0",
            "latency_p90 [DETAIL] 90.0",
            "latency_p99 [] 99.0",
            "latency_p999 [DETAIL] 99.9",
            "latency_max [DETAIL] 100.0",
            "error_rate [SHARE]",
            "errors_connect [DETAIL]",
            "errors_reset [DETAIL]",
            "errors_timeout [DETAIL]",
            "errors_status [DETAIL]",
            "errors_body [DETAIL]",
            "requests [DETAIL]",
            "reconnects [DETAIL]",
            "bytes_sent [DETAIL, UNDIRECTED]",
            "bytes_received [DETAIL, UNDIRECTED]",
            "server_rss [DETAIL]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"formats", "load"})
  void anExportedTableGetsTheSameTraitsWhenItIsImported(String kind) throws IOException {
    Export csv =
        Export.ALL.stream().filter(each -> each.flag().equals("--export-csv")).findAny().get();
    Path table =
        Files.write(dir.resolve("t.csv"), csv.renderer().apply(released(kind), Display.PLAIN));
    Run imported =
        Imports.read(
            List.of(new ResultFile("t", table)),
            new Imports.Options(null, null, List.of(), TableFlags.NONE, null),
            List.of(),
            run -> run);
    // A table does not say that it is of load, and a user's own error_rate may be a count.
    assertThat(traits(Analysis.of(imported)))
        .containsExactlyInAnyOrderElementsOf(
            traits(released(kind)).stream()
                .filter(each -> !each.startsWith("error_rate"))
                .toList());
  }

  @Test
  void recordedTraitsWinOverTheName() {
    Metric own = Metric.seconds("latency_p99").atPercentile(98);
    assertThat(ReleasedMetrics.withTraits(own).percentile()).isEqualTo(98);
  }

  @Test
  void aWallTimeInAnotherUnitIsNotTakenForACommandsOwn() {
    assertThat(ReleasedMetrics.withTraits(Metric.count("wall_time")).traits()).isEmpty();
  }
}
