package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TrialRunnerTest implements Progress {
  private final Interruption interruption = new Interruption();
  private final List<String> notices = new ArrayList<>();
  private long now;
  private int attempts;

  @Override
  public void notice(String message) {
    notices.add(message);
  }

  /** A trial of one second, whose first attempts are paused for a minute. */
  private Trial runWithPauses(int pauses, Outcome whenPaused) {
    Contender contender =
        (round, turns) -> {
          now += 1_000_000_000L;
          if (attempts++ >= pauses) {
            return Outcome.measured(Map.of(Metric.WALL_TIME, 1.0));
          }
          now += 60_000_000_000L;
          interruption.pauses().note();
          return whenPaused;
        };
    CaseHeader header = Runs.ofCommands().contender("a").run().study().cases().get(0);
    return new TrialRunner(interruption, this, () -> now)
        .run(new CaseRun(header, List.of(contender), null), 0, 5, Turns.WHOLE);
  }

  @Test
  void aPausedTrialIsDoneAgainAtNoCostEvenIfItTimedOut() {
    assertThat(runWithPauses(2, Outcome.failed("timed out")))
        .isEqualTo(new Trial(5, 0, 1, Outcome.measured(Map.of(Metric.WALL_TIME, 1.0))));
    assertThat(notices).hasSize(2).allMatch(notice -> notice.contains("done again"));
  }

  @Test
  void endlessPausesEndInACaveat() {
    Trial trial = runWithPauses(99, Outcome.measured(Map.of(Metric.WALL_TIME, 61.0)));
    assertThat(attempts).isEqualTo(4);
    assertThat(trial.outcome().caveats()).extracting(Caveat::code).containsExactly("paused");
  }
}
