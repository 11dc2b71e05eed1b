package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.report.terminal.TerminalRenderer;
import dev.bakeoff.testing.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class EffectsListingTest {
  private static final Runs GRID =
      Runs.ofCommands()
          .combination("cache=off workers=1", 8.00, 8.10, 7.95, 8.05, 8.02)
          .combination("cache=on workers=1", 8.03, 8.06, 8.00, 8.01, 8.04)
          .combination("cache=off workers=2", 4.10, 4.20, 4.05, 4.15, 4.10)
          .combination("cache=on workers=2", 4.12, 4.16, 4.08, 4.17, 4.07)
          .combination("cache=off workers=4", 2.50, 2.60, 2.45, 2.50, 2.55)
          .rejectedCombination("cache=on workers=4", Status.FAILED);

  @Test
  void theManualShowsItsTable() throws IOException {
    String table =
        TerminalRenderer.render(
            List.of(EffectsListing.of(GRID.result(), Metric.WALL_TIME).orElseThrow()), false);
    assertThat(Files.readString(Path.of("docs/reports.md"))).contains(table.strip());
  }

  @Test
  void oneParameterNeedsNoSecondTable() {
    Runs sweep = Runs.ofCommands().combination("n=1", 1, 1, 1).combination("n=2", 2, 2, 2);
    assertThat(EffectsListing.of(sweep.result(), Metric.WALL_TIME)).isEmpty();
  }
}
