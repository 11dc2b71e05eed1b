package dev.bakeoff.kind.load.slices;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.kind.load.LoadMetrics;
import dev.bakeoff.model.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import org.junit.jupiter.api.Test;

class SliceCheckTest {
  private static List<Outcome> round(double baseline, double ratio) {
    return List.of(
        Outcome.measured(Map.of(LoadMetrics.THROUGHPUT, baseline)),
        Outcome.measured(Map.of(LoadMetrics.THROUGHPUT, baseline * ratio)));
  }

  /** Slices cost both contenders a tenth. Asking for a whole round too many throws. */
  private static Optional<String> obstacle(double sliced, double... wholeRatios) {
    PrimitiveIterator.OfDouble ratios = Arrays.stream(wholeRatios).iterator();
    SlicePolicy.Pilots pilots =
        new SlicePolicy.Pilots() {
          @Override
          public List<Outcome> whole() {
            return round(1000, ratios.nextDouble());
          }

          @Override
          public List<Outcome> eachAlone() {
            throw new AssertionError("servers are not probed alone");
          }

          @Override
          public List<Outcome> together() {
            return round(900, sliced);
          }
        };
    return new SliceCheck(List.of(LoadMetrics.THROUGHPUT), 0.05).obstacle(pilots.whole(), pilots);
  }

  @Test
  void aTrueDifferenceKeepsItsSlices() {
    assertThat(obstacle(2, 2.04, 1.98)).isEmpty();
  }

  @Test
  void oneNoisyRoundIsOutweighed() {
    assertThat(obstacle(1, 1.15, 1.01, 0.97)).isEmpty();
  }

  @Test
  void aDifferenceThatOnlySlicesShowIsAnObstacle() {
    assertThat(obstacle(2.49, 1, 1, 1, 1).orElseThrow()).contains("149%");
    assertThat(obstacle(1.2, 1.2, 1, 0.98, 1)).isPresent();
  }

  @Test
  void aRegressionThatSlicesHideIsAnObstacle() {
    assertThat(obstacle(1, 0.7, 0.7, 0.7, 0.7)).isPresent();
  }
}
