package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.testing.Runs;
import org.junit.jupiter.api.Test;

class RatiosTest {
  private static CaseResult result(double... rival) {
    return Runs.ofCommands().contender("a", 1, 1, 1).contender("b", rival).result();
  }

  private static String cell(double... rival) {
    return Ratios.cell(result(rival).comparisons().get(0));
  }

  @Test
  void anIntervalThatSaysNextToNothingIsNotPrinted() {
    assertThat(cell(0.01, 1, 100)).isEqualTo("1.00× (very unsure)");
    assertThat(Sentences.verdict(result(0.02, 1, 100)))
        .isEqualTo("Cannot tell: a and b vary too much for so few samples.");
    assertThat(cell(300, 1000, 3000)).matches("965× \\(over \\d+\\.\\d\\)");
  }

  @Test
  void figuresNeitherUseExponentsNorContradictTheVerdict() {
    assertThat(cell(4e-5, 4e-5, 4e-5)).startsWith("1/25,000×");
    assertThat(cell(1.003, 1.003, 1.003)).isEqualTo("1.003× (1.003–1.003)");
    assertThat(Sentences.verdict(result(1, 1, 1))).isEqualTo("a and b are the same within 2%.");
  }
}
