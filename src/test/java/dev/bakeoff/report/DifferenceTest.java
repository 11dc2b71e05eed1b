package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.testing.Runs;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferenceTest {
  private static final Metric RATE = new Metric("rate", "1/s", Metric.Better.HIGHER, false);

  private static CaseResult result(double... rival) {
    return Runs.ofCommands().contender("a", 1, 1, 1).contender("b", rival).result();
  }

  @ParameterizedTest
  @CsvSource({
    "1.12, 1.10, 1.14, 12% slower (10–14)",
    "0.80, 0.78, 0.83, 20% faster (17–22)",
    "1.121, 1.118, 1.124, 12% slower (11.8–12.4)",
    "1.123, 1.121, 1.124, 12% slower (12–12)",
    "1.034, 1.0004, 1.12, 3.4% slower (0.04–12)",
    "1.95, 1.8, 2.12, 95% slower (80–112)",
    "1.999, 1.8, 2.2, 2.0× slower (1.8–2.2)",
    "0.137, 0.133, 0.141, 7.3× faster (7.1–7.5)",
    "3, 1.004, 9, 3.0× slower (1.004–9.0)",
    "4e-5, 3e-5, 5e-5, '25,000× faster (20,000–33,333)'",
    "965, 12, 9000, 965× slower (over 12)",
    "1.005, 0.98, 1.031, +0.5% (-2.0 to +3.1)",
    "1.3, 0.4, 4, 30% slower (very unsure)"
  })
  void aCellHasAPercentageOfTheBaselineOrAFactor(
      double ratio, double low, double high, String cell) {
    assertThat(new Difference(Metric.WALL_TIME, true, ratio, new Interval(low, high)).cell())
        .isEqualTo(cell);
  }

  @Test
  void withoutARatioItIsAnAmount() {
    Difference lag =
        new Difference(Metric.seconds("lag"), false, -0.003, new Interval(-0.0055, -0.0005));
    assertThat(lag.cell()).isEqualTo("3 ms faster (0.500–5.50)");
    assertThat(lag.range()).isEqualTo("0.500 ms to 5.50 ms");
  }

  @Test
  void anIntervalThatSaysNextToNothingIsNotPrinted() {
    assertThat(Sentences.verdict(result(0.02, 1, 100)))
        .isEqualTo("Cannot tell: a and b vary too much for so few samples.");
    assertThat(Sentences.verdict(result(1, 1, 1))).isEqualTo("b is the same as a, within 2%.");
  }

  @Test
  void aLimitOfDoubleOrHalfIsAlsoAFactor() {
    Analysis run = Runs.of(RATE).contender("a", 10, 10, 10).contender("b", 3, 3, 3).analysis();
    assertThat(gate(run, 0.6))
        .startsWith("Gate tripped: b is 3.3× slower than a")
        .endsWith("the limit is 60% (2.5× slower).");
  }

  @Test
  void aDifferenceThatIsNotThatOfTheMeansSaysWhy() {
    assertThat(Sentences.notes(result(1.2, 1.2, 1.21))).isEmpty();
    // The geometric mean is 1.59, and the arithmetic one 2.
    assertThat(Sentences.notes(result(1, 1, 4))).singleElement().asString().contains("typical");
  }

  @Test
  void theTableTheSentenceAndTheGateShowOneFigure() {
    Random random = new Random(29);
    int checked = 0;
    for (int study = 0; study < 200; study++) {
      Runs runs = Runs.of(random.nextBoolean() ? RATE : Metric.WALL_TIME);
      double spread = Math.pow(10, random.nextDouble(-1.5, 0.3));
      double noise = Math.pow(10, random.nextDouble(-3, -1.5));
      for (String name : List.of("main", "x", "y").subList(0, random.nextInt(2, 4))) {
        double level = spread * random.nextGaussian();
        runs.contender(
            name,
            DoubleStream.generate(() -> Math.exp(level + noise * random.nextGaussian()))
                .limit(8)
                .toArray());
      }
      Analysis analysis = runs.analysis();
      CaseResult result = analysis.cases().get(0);
      Table table = ResultTable.of(result, Display.PLAIN);
      List<String> names = table.columns().get(0).texts();
      assertThat(names.get(0)).isEqualTo("main");
      assertThat(Sentences.verdict(result)).doesNotContain("main is");
      if (result.winner() != null) {
        // The best of the others is the winner, or else the baseline's closest rival.
        String figure = table.columns().get(2).texts().get(1).replaceFirst(" \\(.*", "");
        assertThat(Sentences.verdict(result)).contains(names.get(1), "is " + figure + " than main");
        String worst = table.columns().get(2).texts().get(names.size() - 1);
        String gate = gate(analysis, 0.05);
        // A gate that is undecided gives a bound, and not the estimate.
        if (worst.contains("–") && !gate.startsWith("Gate undecided")) {
          assertThat(gate).contains(worst.replaceFirst(" \\(.*", ""));
          checked++;
        }
      }
    }
    assertThat(checked).isGreaterThan(100);
  }

  private static String gate(Analysis analysis, double limit) {
    Gate gate = new Gate(List.of(new Gate.Limit(null, null, limit)), false, false);
    return GateSentences.of(analysis.gated(gate).gate()).headline();
  }
}
