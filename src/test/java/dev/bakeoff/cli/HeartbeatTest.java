package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Progress;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
  private static final long SECOND = 1_000_000_000;

  private long now;
  private final List<String> lines = new ArrayList<>();
  private final Heartbeat beat = new Heartbeat(() -> now, lines::add);
  private final ProgressLine progress = new ProgressLine(false, false, new Masker(), beat);
  private final StudyHeader study =
      Runs.ofCommands().parameter("n", "5").contender("a", 1).contender("b\nc", 1).run().study();

  private void startStudy() {
    CaseRun only = new CaseRun(study.cases().get(0), List.of(), null);
    progress.studyStarted(study, List.of(only), new TimeLimit(300, () -> now));
    progress.caseStarted(new Progress.Position(0, 0, 0, 0));
  }

  @Test
  void amongShortTrialsALineComesBetweenTwoAndNeverFromTheTimer() {
    startStudy();
    for (now = 0; now < 75 * SECOND; now += 2 * SECOND) {
      int before = lines.size();
      beat.wake();
      assertThat(lines).hasSize(before);
      progress.trialStarted(1);
    }
    assertThat(lines)
        .containsExactly(
            "[0:10] round 1 of n=5, b c; at most 5 min left",
            "[0:40] round 1 of n=5, b c; at most 4 min left",
            "[1:10] round 1 of n=5, b c; at most 4 min left");
  }

  @Test
  void theTimerTellsOfEachLongPhaseUntilTheRunIsOver() {
    progress.step("checking out main");
    sleep();
    progress.step("");
    startStudy();
    progress.trialStarted(0);
    progress.step("starting the service app");
    sleep();
    progress.step("");
    sleep();
    progress.profiledRoundStarted(study.cases().get(0), 2, 40);
    sleep();
    progress.close();
    sleep();
    assertThat(lines)
        .containsExactly(
            "[0:15] preparing: checking out main",
            "[0:45] round 1 of n=5, a: starting the service app; at most 5 min left",
            "[1:15] round 1 of n=5, a; at most 4 min left",
            "[1:45] explaining n=5, round 2; at most 40 s left");
  }

  @Test
  void aBisectionCountsItsRaces() {
    progress.betweenRaces("");
    startStudy();
    progress.betweenRaces("");
    sleep();
    startStudy();
    progress.slicesStarted(List.of(0, 1));
    sleep();
    assertThat(lines)
        .containsExactly(
            "[0:15] preparing race 2",
            "[0:45] race 2, round 1 of n=5; at most 5 min left in this race");
  }

  /** Waits as the timer's thread does. */
  private void sleep() {
    long delay = beat.wake();
    now += delay;
    beat.wake();
  }
}
