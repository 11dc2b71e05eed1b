package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Run;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Cause;
import dev.bakeoff.stats.Explanation;
import dev.bakeoff.testing.Scripted;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.junit.jupiter.api.Test;

/** The real rounds and stopping rules, on a scripted program with hundreds of functions. */
class ExplainingReplayTest {
  private static final int FUNCTIONS = 300;
  private static final int REPLAYS = 200;
  private static final double TRIAL_SECONDS = 0.4;
  private static final double SAMPLES_A_SECOND = 2000;

  /** As in real programs, the n-th function has about 1/n of the time of the first. */
  private static final double[] SHARES = shares();

  private static final List<List<Frame>> STACKS =
      IntStream.range(0, FUNCTIONS)
          .mapToObj(i -> List.of(new Frame("f" + i, "a.py", i, Frame.Role.OWN)))
          .toList();

  private long now;

  private static double[] shares() {
    double sum = IntStream.rangeClosed(1, FUNCTIONS).mapToDouble(n -> 1.0 / n).sum();
    return IntStream.rangeClosed(1, FUNCTIONS).mapToDouble(n -> 1.0 / n / sum).toArray();
  }

  /** The machine's speed swings, each process favours some functions, and some are held up. */
  private Outcome sampled(int guilty, double added, SplittableRandom random) {
    double speed = Math.exp(0.2 * random.nextGaussian());
    int heldUp = random.nextInt(10) == 0 ? random.nextInt(20) : -1;
    Map<List<Frame>, Double> seconds = new LinkedHashMap<>();
    for (int i = 0; i < FUNCTIONS; i++) {
      double share = (SHARES[i] + (i == guilty ? added : 0)) * (i == heldUp ? 1.5 : 1);
      double mean =
          share * Math.exp(0.08 * random.nextGaussian()) * speed * TRIAL_SECONDS * SAMPLES_A_SECOND;
      int samples = PoissonSampler.of(random::nextLong, mean).sample();
      if (samples > 0) {
        seconds.put(STACKS.get(i), samples / SAMPLES_A_SECOND);
      }
    }
    now += (long) (TRIAL_SECONDS * 1e9);
    return Outcome.measured(Map.of()).with(Fact.PROFILE, new Profile(seconds));
  }

  private Explanation replay(int seed, int guilty, double added) {
    SplittableRandom random = new SplittableRandom(seed);
    Run timed =
        Scripted.run(
            StoppingRule.SHORT_TRIALS,
            seed,
            true,
            List.of(
                round -> TRIAL_SECONDS * Math.exp(0.03 * random.nextGaussian()),
                round -> TRIAL_SECONDS * (1 + added) * Math.exp(0.03 * random.nextGaussian())));
    CaseRecord record = timed.cases().get(0);
    List<Contender> contenders =
        List.of(
            (round, turns) -> sampled(guilty, 0, random),
            (round, turns) -> sampled(guilty, added, random));
    Profiles profiles =
        new ProfiledRounds(
                new Engine(
                    null, null, new Progress() {}, new Interruption(), () -> now, null, null),
                new CaseRun(record.header(), contenders, null),
                CaseResult.of(record, timed.study()),
                "wall_time",
                (contender, profile) -> profile)
            .run(List.of(0, 1), new TimeLimit(30, () -> now), 0, seed);
    return Explanation.of(CaseResult.of(record.with(profiles), timed.study())).get(0);
  }

  @Test
  void equalCodeNamesAFunctionAtMostOnceInTwenty() {
    long named =
        IntStream.range(0, REPLAYS).filter(seed -> !replay(seed, 0, 0).causes().isEmpty()).count();
    assertThat(named).isLessThanOrEqualTo(REPLAYS / 20);
  }

  @Test
  void aFunctionThatAddsFivePercentIsFirstAndItsIntervalHoldsTheTruth() {
    int replays = REPLAYS / 2;
    int right = 0;
    int innocents = 0;
    for (int seed = 0; seed < replays; seed++) {
      int guilty = seed * seed % 97;
      List<Cause> causes = replay(seed, guilty, 0.05).causes();
      boolean first = !causes.isEmpty() && causes.get(0).function().name().equals("f" + guilty);
      right += first && causes.get(0).interval().contains(0.05) ? 1 : 0;
      innocents += causes.size() > 1 ? 1 : 0;
    }
    assertThat(right).isGreaterThanOrEqualTo(replays * 9 / 10);
    assertThat(innocents).isLessThanOrEqualTo(replays / 20);
  }
}
