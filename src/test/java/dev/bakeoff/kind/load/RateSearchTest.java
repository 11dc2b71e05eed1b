package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.kind.load.options.Objective;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RateSearchTest {
  private static double found(double guess, double capacity) {
    RateSearch search = new RateSearch(guess, 1.2, 5);
    for (OptionalDouble rate = search.next(); rate.isPresent(); rate = search.next()) {
      search.tried(rate.getAsDouble() <= capacity);
    }
    return search.highestHeld();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 20, 900, 1000, 1100, 100_000})
  void fromAnyGuessItEndsJustUnderTheCapacity(double guess) {
    assertThat(found(guess, 1000)).isBetween(970.0, 1000.0);
  }

  @Test
  void ifNoRateHoldsItFindsNone() {
    assertThat(found(1000, 1)).isZero();
  }

  @Test
  void aLimitHasItsUnitAndItsDirection() {
    assertThat(Objective.parse(" latency_p995 <= 1.5s").metric().percentile()).isEqualTo(99.5);
    assertThat(Stream.of(0.0009, 0.001).map(Objective.parse("error_rate<0.1%")::holds))
        .containsExactly(true, false);
    assertThatThrownBy(() -> Objective.parse("latency_p99<50")).hasMessageContaining("50ms");
    assertThatThrownBy(() -> Objective.parse("latency_p99>50ms")).hasMessageContaining("sign");
  }
}
