package dev.bakeoff.kind.load.counts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BacklogTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** {@code latency} gives the seconds of the request that falls due at a moment. */
  private static boolean grows(double rate, double seconds, DoubleUnaryOperator latency) {
    Backlog backlog = new Backlog();
    for (int i = 0; i < rate * seconds; i++) {
      double took = Math.min(10, latency.applyAsDouble(i / rate));
      backlog.took(i / rate / seconds, (long) (took * 1e9));
    }
    return backlog.keptGrowing(TIMEOUT);
  }

  /** One worker, whose work on a request is given by the moment at which it starts on it. */
  private static DoubleUnaryOperator worker(DoubleUnaryOperator work) {
    double[] free = {0};
    return due -> {
      double start = Math.max(due, free[0]);
      free[0] = start + work.applyAsDouble(start);
      return free[0] - due;
    };
  }

  @ParameterizedTest
  @CsvSource({"1000, 500, 2", "1000, 500, 0.2", "1000, 500, 60", "1000, 950, 2", "5, 2, 2"})
  void aServerThatHoldsLessThanItIsOfferedFallsBehind(double rate, double held, double seconds) {
    assertThat(grows(rate, seconds, worker(start -> 1 / held))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.5, 1, 3, 9})
  void oneStallIsNoOverloadWheneverItComes(double length) {
    for (int tenths = 0; tenths < 20; tenths++) {
      double from = tenths / 10.0;
      DoubleUnaryOperator work =
          start -> start >= from && start < from + length ? length : 1.0 / 1100;
      assertThat(grows(1000, 2, worker(work))).as("from %s s", from).isFalse();
    }
  }

  @Test
  void aSlowServerThatKeepsUpIsNotOverloaded() {
    assertThat(grows(100, 2, due -> 1.5)).isFalse();
    assertThat(grows(100, 2, due -> 1.5 + due / 20)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(doubles = {2, 10, 50})
  void requestsOfUnlikeLengthsDoNotLookLikeAQueue(double rate) {
    Random random = new Random(1);
    assertThat(IntStream.range(0, 1000)).noneMatch(i -> grows(rate, 2, due -> random.nextDouble()));
  }
}
