package dev.bakeoff.engine;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.Agreement;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.RegressionGate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * When a case has had enough rounds.
 *
 * @param budget the seconds for each contender; they are pooled within a case
 * @param fullRounds how many rounds every contender gets, however hopeless it is
 * @param gate one that must be decided too, if it is set
 * @param question null unless it takes the place of the verdicts. It is asked after nearly every
 *     round, even before the fewest, and must allow for that
 */
public record StoppingRule(
    int minRounds,
    int maxRounds,
    int firstLook,
    double budget,
    double margin,
    int fullRounds,
    Gate gate,
    @Nullable Predicate<CaseResult> question) {
  /** For trials that take a moment. A kind with longer ones has a rule of its own. */
  public static final StoppingRule SHORT_TRIALS =
      new StoppingRule(10, Integer.MAX_VALUE, 33, 10, 0.02);

  public StoppingRule(int minRounds, int maxRounds, int firstLook, double budget, double margin) {
    this(
        minRounds,
        maxRounds,
        firstLook,
        budget,
        margin,
        minRounds == maxRounds ? maxRounds : 0,
        Gate.NONE,
        null);
  }

  public StoppingRule gated(Gate other) {
    return new StoppingRule(
        minRounds, maxRounds, firstLook, budget, margin, fullRounds, other, question);
  }

  /** This rule for a bisection, in which no contender is dropped, and there is no gate. */
  public StoppingRule asking(Predicate<CaseResult> isAnswered, double secondsEach) {
    return new StoppingRule(
        minRounds,
        maxRounds,
        firstLook,
        secondsEach,
        margin,
        Integer.MAX_VALUE,
        Gate.NONE,
        isAnswered);
  }

  public StoppingRule exactly(int rounds) {
    return new StoppingRule(rounds, rounds, firstLook, budget, margin, rounds, gate, question);
  }

  /**
   * An early look: are all the verdicts in, and the gate's too? Between two contenders, a limit on
   * the primary metric is the whole question, so no time goes to a verdict that is finer than that.
   */
  boolean isSettled(CaseHeader header, List<Trial> trials, StudyHeader study) {
    CaseResult result = asIfSettled(header, trials, study);
    if (question != null) {
      return question.test(result);
    }
    String primary = study.primaryOf(header);
    boolean needsVerdicts = header.contenders().size() != 2 || !gate.limitsPrimary(primary);
    return (!needsVerdicts || hasAllVerdicts(result, primary))
        && (!gate.isSet() || RegressionGate.isDecided(result, study.with(gate)));
  }

  private boolean hasAllVerdicts(CaseResult result, String primary) {
    Agreement both = result.agreement();
    return result.contenders().settled(primary, margin)
        && (both == null || both.isSettled(result.baseline().orElseThrow()));
  }

  /** The names of the contenders that the gate needs more rounds of. */
  Set<String> neededByGate(CaseHeader header, List<Trial> trials, StudyHeader study) {
    return gate.isSet()
        ? RegressionGate.stillNeeded(asIfSettled(header, trials, study), study.with(gate))
        : Set.of();
  }

  /** The gate is asked just as the report will ask it if the case stops here. */
  private static CaseResult asIfSettled(CaseHeader header, List<Trial> trials, StudyHeader study) {
    return CaseResult.of(
        new CaseRecord(header, trials, new Ending(Ending.Reason.SETTLED, List.of())), study);
  }

  /** Whether a resumed run has nothing to add to a case. A gate may be new to it. */
  boolean isDone(CaseRecord earlier, StudyHeader study) {
    return (earlier.endedBy(Ending.Reason.SETTLED) && gate.isSet())
        ? isSettled(earlier.header(), earlier.trials(), study)
        : earlier.finished();
  }

  /** Whether this rule asks for more than a case has, which ended under lower limits. */
  boolean wantsMore(CaseRecord earlier) {
    CaseTotals totals = new CaseTotals(earlier);
    if (earlier.header().identical()
        || !totals.isWorthMeasuring()
        || totals.completeRounds() >= maxRounds) {
      return false;
    }
    return totals.completeRounds() < minRounds
        || (!earlier.endedBy(Ending.Reason.SETTLED) && totals.spentEach() < budget);
  }

  /** Empty while more rounds are due. {@code settled} is asked only at an early look. */
  Optional<Ending.Reason> check(int rounds, double spentEach, BooleanSupplier settled) {
    if (rounds >= maxRounds) {
      return Optional.of(Ending.Reason.RUNS);
    }
    if (question != null && isTimeToAsk(rounds) && settled.getAsBoolean()) {
      return Optional.of(Ending.Reason.SETTLED);
    }
    if (rounds < minRounds) {
      return Optional.empty();
    }
    if (question == null && isLook(rounds) && settled.getAsBoolean()) {
      return Optional.of(Ending.Reason.SETTLED);
    }
    return spentEach >= budget ? Optional.of(Ending.Reason.BUDGET) : Optional.empty();
  }

  /** Each of the first 16 rounds, and then eight times as their number doubles. */
  private static boolean isTimeToAsk(int rounds) {
    return rounds > 0 && rounds % Math.max(1, Integer.highestOneBit(rounds) / 8) == 0;
  }

  // Looking after every round would find a false difference about one time in three.
  private boolean isLook(int rounds) {
    return rounds % firstLook == 0 && Integer.bitCount(rounds / firstLook) == 1;
  }

  /** The most rounds that a case will have if each trial takes this long. */
  public double mostRounds(double secondsPerTrial) {
    return mostRounds(secondsPerTrial, budget);
  }

  double mostRounds(double secondsPerTrial, double secondsEach) {
    return Math.min(
        maxRounds, Math.max(minRounds, Math.ceil(secondsEach / Math.max(secondsPerTrial, 1e-6))));
  }
}
