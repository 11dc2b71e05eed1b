package dev.bakeoff.kind.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CodecSlicesTest {
  private static Optional<String> obstacle(double operationSeconds, double bytesEach) {
    return new CodecSlices(
            List.of(
                new CodecSlices.Needs("a", 0.001, bytesEach),
                new CodecSlices.Needs("b", operationSeconds, bytesEach)),
            1e9)
        .obstacle();
  }

  @Test
  void quickSmallCodecsAreSliced() {
    assertThat(obstacle(0.1, 3e8)).isEmpty();
  }

  @Test
  void aLongOperationNeedsWholeTrials() {
    assertThat(obstacle(0.11, 3e8).orElseThrow()).startsWith("one operation of b takes 110 ms");
  }

  @Test
  void workersThatFitOnlyOneAtATimeNeedWholeTrials() {
    assertThat(obstacle(0.001, 5e8).orElseThrow()).contains("of memory");
  }
}
