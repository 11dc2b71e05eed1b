package dev.bakeoff.engine;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.process.signals.Interrupted;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Explanation;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * The rounds in which one case is sampled, after its verdict. They go on until the changes are
 * known well enough, or the time is spent.
 */
public final class ProfiledRounds {
  /** Beyond this, rounds are joined in pairs, which bounds the journal and loses little. */
  static final int MOST_BATCHES = 48;

  /** A look at fewer would too often find a small spread by luck. */
  private static final int FEWEST_BATCHES_FOR_LOOK = 10;

  private static final double FIRST_LOOK_SECONDS = 3;
  private static final double LOOK_GROWTH = 1.25;

  private final Engine engine;
  private final TrialRunner runner;
  private final CaseRun caseRun;
  private final CaseResult result;
  private final String metric;
  private final BiFunction<Integer, Profile, Profile> inProject;
  private final List<Map<Integer, Profile>> batches = new ArrayList<>();
  private final Map<Integer, String> problems = new TreeMap<>();
  private int roundsInBatch = 1;
  private int rounds;

  /** {@code inProject} gives a contender's profile the paths that it has within the project. */
  public ProfiledRounds(
      Engine engine,
      CaseRun caseRun,
      CaseResult result,
      String metric,
      BiFunction<Integer, Profile, Profile> inProject) {
    this.engine = engine;
    this.runner = new TrialRunner(engine.interruption(), engine.progress(), engine.clock());
    this.caseRun = caseRun;
    this.result = result;
    this.metric = metric;
    this.inProject = inProject;
  }

  /**
   * Samples these contenders, of which the first is the baseline. Ctrl-C keeps the whole rounds.
   *
   * @param lastRound the number of the study's last round so far
   */
  public Profiles run(List<Integer> contenders, TimeLimit limit, int lastRound, long seed) {
    List<Integer> open = new ArrayList<>(contenders);
    Integer baseline = contenders.get(0);
    double nextLook = FIRST_LOOK_SECONDS;
    long start = engine.clock().getAsLong();
    try {
      while (open.size() > 1 && open.contains(baseline) && hasTimeForRound(limit)) {
        engine.progress().profiledRoundStarted(result.header(), rounds + 1, limit.left());
        runRound(Shuffler.forRound(seed, 0, rounds + 1).order(open), lastRound + rounds + 1);
        if (rounds == 1) {
          // A build or a calibration that is needed only once could otherwise take all the time.
          limit.chargeOnly(engine.clock().getAsLong() - start);
        }
        open.removeAll(problems.keySet());
        if (limit.spent() >= nextLook && batches.size() >= FEWEST_BATCHES_FOR_LOOK) {
          nextLook = limit.spent() * LOOK_GROWTH;
          Profiles all = result.record().profiles().plus(soFar());
          open.removeIf(each -> !each.equals(baseline) && Explanation.isPrecise(result, all, each));
        }
      }
    } catch (Interrupted e) {
      return soFar();
    }
    return soFar();
  }

  /** How many rounds have been run. */
  public int count() {
    return rounds;
  }

  private boolean hasTimeForRound(TimeLimit limit) {
    return rounds == 0 || limit.spent() / rounds <= limit.left();
  }

  private Profiles soFar() {
    return new Profiles(metric, batches, problems).mappedByContender(inProject);
  }

  private void runRound(List<Integer> order, int round) {
    Map<Integer, Profile> profiles = new TreeMap<>();
    for (int contender : order) {
      Outcome outcome = sample(contender, round);
      Optional<Profile> profile = outcome.ok() ? outcome.get(Fact.PROFILE) : Optional.empty();
      if (profile.isPresent()) {
        profiles.put(contender, profile.get());
      } else {
        problems.put(
            contender, outcome.ok() ? "It cannot be sampled." : String.valueOf(outcome.reason()));
      }
    }
    add(profiles);
  }

  /** Whatever goes wrong here, the verdict stands. */
  private Outcome sample(int contender, int round) {
    try {
      return runner.run(caseRun, contender, round, Turns.PROFILED).outcome();
    } catch (BadInput e) {
      return Outcome.failed(String.valueOf(e.getMessage()));
    } catch (Interrupted e) {
      throw e;
    } catch (RuntimeException e) {
      // The samplers read what other programs wrote, which a crash or a full disk may have cut off.
      return Outcome.failed("Bakeoff could not take or read the samples: " + e);
    }
  }

  private void add(Map<Integer, Profile> round) {
    if (rounds == MOST_BATCHES * roundsInBatch) {
      for (int i = 0; i < batches.size(); i++) {
        join(batches.get(i), batches.remove(i + 1));
      }
      roundsInBatch *= 2;
    }
    if (rounds % roundsInBatch == 0) {
      batches.add(round);
    } else {
      join(batches.get(batches.size() - 1), round);
    }
    rounds++;
  }

  private static void join(Map<Integer, Profile> batch, Map<Integer, Profile> more) {
    more.forEach(
        (contender, profile) ->
            batch.merge(contender, profile, (a, b) -> Profile.sum(List.of(a, b))));
  }
}
