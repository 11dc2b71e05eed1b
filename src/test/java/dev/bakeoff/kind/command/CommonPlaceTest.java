package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommonPlaceTest {
  private static final Outcome TRIAL = Outcome.measured(Map.of());

  private final CommonPlace place = new CommonPlace();

  private boolean sharesACpu(int round) {
    return place.in(round, Turns.WHOLE).isPresent();
  }

  @Test
  void pilotsWithOneThreadLetEvenTheFirstRoundShareACpu() {
    assertThat(sharesACpu(1)).isFalse();
    place.note(TRIAL, 0, false);
    assertThat(place.in(1, Turns.PROBE)).isEmpty();
    assertThat(sharesACpu(1)).isTrue();
  }

  @Test
  void oneParallelPilotGivesAllCommandsAllTheCpus() {
    place.note(TRIAL, 0.02, false);
    place.note(TRIAL, 0, false);
    assertThat(sharesACpu(1)).isFalse();
  }

  @Test
  void aTrialThatTurnsParallelOnOneCpuGetsACaveatAndEndsTheSharing() {
    assertThat(place.note(TRIAL, 0.1, true).caveats()).isEmpty();
    assertThat(sharesACpu(2)).isTrue();
    assertThat(place.note(TRIAL, 0.2, true).caveats())
        .extracting("code")
        .containsExactly("shared_slices");
    assertThat(sharesACpu(3)).isFalse();
  }
}
