package dev.bakeoff.process.signals;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PausesTest {
  @ParameterizedTest
  @CsvSource({
    "on time, 100, 100, 0",
    "a busy machine, 900, 900, 0",
    "the clock is set back, 100, -3600000, 0",
    "the machine slept, 100, 60000, 1",
    "the container was frozen, 5000, 5000, 1"
  })
  void aLongGapInEitherClockIsAPause(String what, long steadyMillis, long wallMillis, int count) {
    Pauses pauses = new Pauses();
    pauses.look(steadyMillis * 1_000_000, wallMillis);
    assertThat(pauses.count()).as(what).isEqualTo(count);
  }
}
