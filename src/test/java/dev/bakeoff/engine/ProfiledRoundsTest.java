package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.process.signals.Interrupted;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.testing.Runs;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProfiledRoundsTest {
  private static final List<Frame> A = List.of(new Frame("a", "", 0, Frame.Role.OWN));
  private static final List<Frame> B = List.of(new Frame("b", "", 0, Frame.Role.OWN));

  private final CaseResult timed =
      Runs.ofCommands()
          .contender("x", 1, 1, 1)
          .contender("y", 1, 1, 1)
          .contender("z", 1, 1, 1)
          .result();
  private final List<Integer> rounds = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private long now;
  private long building;

  /** A trial of this length, in which two functions share the time steadily or at random. */
  private Contender taking(double seconds, boolean steady) {
    return (round, turns) -> {
      assertThat(turns.isProfiled()).isTrue();
      rounds.add(round);
      now += (long) (seconds * 1e9);
      double share = steady ? 0.001 : random.nextDouble();
      return Outcome.measured(Map.of())
          .with(
              Fact.PROFILE, Profile.EMPTY.plus(A, share * seconds).plus(B, (1 - share) * seconds));
    };
  }

  private Profiles run(Contender... contenders) {
    return new ProfiledRounds(
            new Engine(null, null, new Progress() {}, new Interruption(), () -> now, null, null),
            new CaseRun(timed.header(), List.of(contenders), null),
            timed,
            "wall_time",
            (contender, profile) -> profile)
        .run(
            IntStream.range(0, contenders.length).boxed().toList(),
            new TimeLimit(30, () -> now + building),
            3,
            1);
  }

  @Test
  void noisyRoundsUseTheTimeAndAreJoinedWithoutLoss() {
    Profiles profiles = run(taking(0.01, false), taking(0.02, false));
    assertThat(now).isEqualTo(30_000_000_000L);
    assertThat(rounds).startsWith(4, 4, 5, 5);
    assertThat(profiles.batches()).hasSizeBetween(24, ProfiledRounds.MOST_BATCHES);
    assertThat(profiles.of(1).total()).isCloseTo(20, within(1e-6));
  }

  @Test
  void steadyRoundsEndEarly() {
    assertThat(run(taking(0.25, true), taking(0.25, true)).batches()).hasSize(10);
  }

  @Test
  void aLongBuildInTheFirstRoundLeavesTheTimeToTheRounds() {
    Contender built =
        (round, turns) -> {
          building = 100_000_000_000L;
          return taking(0.25, true).measure(round, turns);
        };
    assertThat(run(taking(0.25, true), built).batches()).hasSize(10);
  }

  @Test
  void oneThatCannotBeSampledLeavesTheOthersToGoOn() {
    Contender broken =
        (round, turns) -> {
          throw new BadInput("no profiler");
        };
    Profiles profiles = run(taking(0.25, true), broken, taking(0.25, true));
    assertThat(profiles.problems()).isEqualTo(Map.of(1, "no profiler"));
    assertThat(profiles.batches())
        .hasSize(10)
        .allMatch(batch -> batch.keySet().equals(Set.of(0, 2)));
  }

  @Test
  void aSamplerThatCrashesIsOnlyAProblem() {
    Contender crashing =
        (round, turns) -> {
          throw new NumberFormatException("cut off");
        };
    assertThat(run(taking(0.25, true), crashing).problems().get(1)).contains("cut off");
  }

  @Test
  void ctrlCKeepsTheWholeRounds() {
    Contender interrupted =
        (round, turns) -> {
          if (round == 8) {
            throw new Interrupted();
          }
          return taking(0.25, true).measure(round, turns);
        };
    assertThat(run(taking(0.25, true), interrupted).batches()).hasSize(4);
  }
}
