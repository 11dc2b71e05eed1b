package dev.bakeoff.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.Metric;
import dev.bakeoff.text.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricFlagTest {
  @ParameterizedTest
  @CsvSource({
    "ms, lower",
    "ns/op, lower",
    "ns/row, lower",
    "MiB, lower",
    "B/op, lower",
    "ops/s, higher",
    "ops/ms, higher",
    "rps, higher",
    "MB/s, higher",
    "'', unknown",
    "%, unknown",
    "hits, unknown",
    "1/s, unknown",
    "errors/s, unknown",
    "ms/s, unknown",
    "B/cycle, unknown"
  })
  void onlyTimesSizesAndRatesOfWorkSettleADirection(String unit, String direction) {
    assertThat(MetricFlag.directionOf(unit).map(Words::of).orElse("unknown")).isEqualTo(direction);
  }

  @Test
  void theWayMayBeLeftOutOnlyWhereTheUnitSettlesIt() {
    assertThat(MetricFlag.parse("rate:ops/s").better()).isEqualTo(Metric.Better.HIGHER);
    assertThat(MetricFlag.parse("free:MB:higher").better()).isEqualTo(Metric.Better.HIGHER);
    assertThatThrownBy(() -> MetricFlag.parse("score:%")).hasMessageContaining("NAME:UNIT:lower");
  }
}
