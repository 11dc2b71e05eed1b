package dev.bakeoff.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Frame;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CriterionProfilesTest {
  private static final String ITER = "criterion::bencher::Bencher::iter";

  private static List<String> timedPart(String... stack) {
    List<Frame> frames = Stream.of(stack).map(name -> Frame.library(name, "")).toList();
    return CriterionProfiles.timedPart(frames).stream().map(Frame::name).toList();
  }

  @Test
  void aStackBeginsAtTheTimingLoop() {
    assertThat(timedPart("main", "criterion::analysis::common", ITER, "parse"))
        .containsExactly(ITER, "parse");
  }

  @Test
  void setupAndTheHarnessesStatisticsAreLeftOut() {
    assertThat(timedPart("main", "bench::{closure}", "load")).isEmpty();
    assertThat(timedPart("main", "criterion::analysis::common")).isEmpty();
    assertThat(timedPart(ITER + "_batched", "<Vec as SpecFromIter>::from_iter", "load")).isEmpty();
  }

  @Test
  void whatAPlainLoopCollectsOrDropsIsTimed() {
    assertThat(timedPart(ITER, "core::ptr::drop_in_place")).hasSize(2);
  }
}
