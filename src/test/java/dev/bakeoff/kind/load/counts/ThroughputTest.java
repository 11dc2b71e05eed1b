package dev.bakeoff.kind.load.counts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.kind.load.counts.Throughput.Share;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThroughputTest {
  @Test
  void oneSlowReplyCostsOnlyItsOwnConnection() {
    Share quick = new Share(50, 0.5, true);
    List<Share> shares = List.of(quick, quick, quick, new Share(1, 2, true));
    assertThat(Throughput.of(shares, 0.5)).isEqualTo(300);
    assertThat(Throughput.of(shares, 0)).isEqualTo(300);
  }

  @Test
  void aConnectionThatStallsHalfwayAddsItsOwnRate() {
    Share quick = new Share(50, 0.5, true);
    assertThat(Throughput.of(List.of(quick, quick, quick, new Share(25, 2.5, true)), 0.5))
        .isEqualTo(310);
  }

  /** One worker answers every 100 ms, and 16 connections wait for it in turn. */
  @Test
  void aQueueForOneWorkerShowsThatWorkersRate() {
    List<Share> shares =
        IntStream.rangeClosed(6, 21)
            .mapToObj(n -> new Share(n > 16 ? 2 : 1, n / 10.0, true))
            .toList();
    assertThat(Throughput.of(shares, 0.5)).isCloseTo(10, within(1e-9));
  }

  @Test
  void aStallOfEveryConnectionCounts() {
    Share stalled = new Share(50, 2, true);
    assertThat(Throughput.of(List.of(stalled, stalled), 0.5)).isEqualTo(50);
  }

  @Test
  void connectionsThatEndEarlyOrGetNothingAddNoMoreThanTheyGot() {
    assertThat(Throughput.of(List.of(new Share(10, 0.1, true), new Share(0, 0, false)), 2))
        .isEqualTo(5);
    assertThat(Throughput.of(List.of(new Share(0, 1, false)), 2)).isZero();
  }
}
