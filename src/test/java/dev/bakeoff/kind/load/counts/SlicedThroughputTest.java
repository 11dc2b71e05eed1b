package dev.bakeoff.kind.load.counts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bakeoff.kind.load.counts.Throughput.Share;
import java.util.List;
import org.junit.jupiter.api.Test;

class SlicedThroughputTest {
  private final SlicedThroughput throughput = new SlicedThroughput(2);

  private void slice(Share first, Share second) {
    throughput.add(List.of(first, second), 0.02);
  }

  @Test
  void drainingOneWorkersQueueAddsNothing() {
    // One worker takes 1 ms for each request, and serves the two connections alternately.
    slice(new Share(11, 0.021, true), new Share(10, 0.020, true));
    slice(new Share(11, 0.021, true), new Share(10, 0.020, true));
    assertThat(throughput.perSecond()).isCloseTo(1000, withinPercentage(0.01));
  }

  @Test
  void aReplyThatOutlastsItsSliceCostsAllItsTime() {
    // Replies take 1 ms, but each connection has one of 100 ms: 21 answers in 120 ms.
    slice(new Share(1, 0.1, true), new Share(20, 0.02, true));
    slice(new Share(20, 0.02, true), new Share(1, 0.1, true));
    assertThat(throughput.perSecond()).isCloseTo(2 * 21 / 0.12, withinPercentage(0.01));
  }

  @Test
  void aSliceWithoutAnswersCounts() {
    slice(new Share(20, 0.02, true), new Share(20, 0.02, true));
    slice(new Share(0, 0.08, false), new Share(0, 0.08, false));
    assertThat(throughput.perSecond()).isCloseTo(400, withinPercentage(0.01));
  }
}
