package dev.bakeoff.stats;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code --fail-if-worse}: whether any contender is worse than its baseline by more than a limit.
 * It trips only where the whole interval of the primary metric is past the limit, and passes only
 * where every such regression is ruled out.
 *
 * @param limit a share of the baseline's value
 * @param changesUnread whether no case read a file that differs between the revisions
 */
public record RegressionGate(double limit, List<Finding> findings, boolean changesUnread) {
  /** The gate's answer for a whole study. */
  public enum Decision {
    PASSED,
    TRIPPED,
    UNDECIDED
  }

  /** What the gate makes of one contender. */
  public enum Ruling {
    TRIPPED,
    PASSED,
    /** The interval holds the limit, or there is no interval yet. */
    NOT_RULED_OUT,
    /** The interval is within the limit, but a caveat undoes it. */
    DOUBTED,
    /** The typical trial is within the limit, but the average is not. */
    WORSE_ON_AVERAGE,
    /** The interval is within the limit now, but the first rounds alone trip the gate. */
    TRIPPED_EARLIER,
    /** The contender or its baseline is not ranked, or has no figure. */
    NOT_COMPARED,
    /** The baseline does not support this case, as with a new benchmark, so nothing can regress. */
    NO_BASELINE;

    boolean needsMoreRounds() {
      return this != TRIPPED && this != PASSED && this != NOT_COMPARED && this != NO_BASELINE;
    }
  }

  /**
   * One contender's ruling.
   *
   * @param change null if the two could not be compared
   * @param caveat one that keeps the gate from passing, whatever the interval
   */
  public record Finding(
      CaseHeader header,
      ContenderResult baseline,
      ContenderResult contender,
      Ruling ruling,
      @Nullable Change change,
      @Nullable Caveat caveat) {}

  public static RegressionGate of(Analysis analysis, double limit) {
    return new RegressionGate(
        limit,
        analysis.cases().stream()
            .flatMap(
                result -> findings(result, limit, analysis.run().study().gatedCases()).stream())
            .toList(),
        analysis.cases().stream()
            .allMatch(
                result ->
                    result.caveats().stream()
                        .anyMatch(each -> each.is(CaveatCode.CHANGES_UNREAD))));
  }

  /** Whether more rounds of this case would tell the study's gate nothing new. */
  public static boolean isDecided(CaseResult result, StudyHeader study) {
    List<Ruling> rulings = findings(result, study).stream().map(Finding::ruling).toList();
    return rulings.contains(Ruling.TRIPPED) || rulings.stream().noneMatch(Ruling::needsMoreRounds);
  }

  /**
   * The names of the contenders that the study's gate needs more rounds of: each that has neither
   * passed nor tripped, and then the baseline too.
   *
   * @param result the case as it would be if it were settled at this look
   */
  public static Set<String> stillNeeded(CaseResult result, StudyHeader study) {
    return findings(result, study).stream()
        .filter(finding -> finding.ruling.needsMoreRounds())
        .flatMap(finding -> Stream.of(finding.baseline.name(), finding.contender.name()))
        .collect(toSet());
  }

  private static List<Finding> findings(CaseResult result, StudyHeader study) {
    Double limit = study.gate().primaryLimit();
    return limit == null ? List.of() : findings(result, limit, study.gatedCases());
  }

  private static List<Finding> findings(CaseResult result, double limit, int cases) {
    // The gate never uses the stand-in that a report takes when the baseline is not ranked.
    ContenderResult baseline = result.contenders().all().get(0);
    Map<String, List<Caveat>> byContender =
        result.caveats().stream()
            .collect(groupingBy(caveat -> requireNonNullElse(caveat.contender(), "")));
    Optional<Caveat> againstLeader =
        Caveats.againstLeader(
            result.order(),
            result.primary(),
            result.judge(),
            Caveats.forbiddingAWinner(result.header(), result.primary(), result.caveats()));
    double finalAlpha = result.contenders().judge(false, 0).sharedAmong(cases).alpha();
    List<Finding> findings = new ArrayList<>();
    for (ContenderResult contender :
        result.contenders().all().subList(1, result.contenders().all().size())) {
      List<Caveat> ofPair =
          Stream.of("", baseline.name(), contender.name())
              .flatMap(name -> byContender.getOrDefault(name, List.of()).stream())
              .toList();
      Supplier<Optional<Caveat>> doubt =
          () ->
              Caveats.againstPair(
                      baseline,
                      contender,
                      result.primary(),
                      result.judge(),
                      Caveats.forbiddingAWinner(result.header(), result.primary(), ofPair))
                  .or(() -> againstLeader)
                  .or(
                      () ->
                          ofPair.stream()
                              .filter(
                                  caveat -> result.header().has(caveat, CaveatCode.Effect.NO_PASS))
                              .findFirst())
                  .or(
                      () ->
                          Machines.pastLimit(
                              baseline, contender, result.primary(), result.judge(), limit));
      findings.add(
          find(result, contender, limit, result.judge().sharedAmong(cases), finalAlpha, doubt));
    }
    return findings;
  }

  /** {@code finalAlpha} is the error level of a case that ends without an early look. */
  private static Finding find(
      CaseResult result,
      ContenderResult contender,
      double limit,
      Judge judge,
      double finalAlpha,
      Supplier<Optional<Caveat>> doubts) {
    ContenderResult baseline = result.contenders().all().get(0);
    Metric primary = result.primary();
    Comparison comparison =
        baseline.ranked() && contender.ranked()
            ? judge.compare(baseline, contender, primary).orElse(null)
            : null;
    if (comparison == null) {
      boolean isNew = baseline.status() == Status.UNSUPPORTED && !contender.status().isError();
      return new Finding(
          result.header(),
          baseline,
          contender,
          isNew ? Ruling.NO_BASELINE : Ruling.NOT_COMPARED,
          null,
          null);
    }
    Samples samples = judge.samples(baseline, contender, primary);
    Change change = Change.of(comparison, samples);
    Interval worseBy = change.worseBy();
    Caveat doubt = doubts.get().orElse(null);
    Ruling ruling;
    if (worseBy != null && isPast(worseBy.low(), limit)) {
      ruling = Ruling.TRIPPED;
    } else if (worseBy == null || isPast(worseBy.high(), limit)) {
      ruling = Ruling.NOT_RULED_OUT;
    } else if (isPast(change.onAverage(), limit)) {
      ruling = Ruling.WORSE_ON_AVERAGE;
    } else if (doubt != null) {
      ruling = Ruling.DOUBTED;
    } else if (judge.paired() && trippedEarlier(samples, change, limit, finalAlpha)) {
      ruling = Ruling.TRIPPED_EARLIER;
    } else {
      ruling = Ruling.PASSED;
    }
    return new Finding(result.header(), baseline, contender, ruling, change, doubt);
  }

  /** 105 against 100 is not past a limit of 5%, whatever the last binary digit says. */
  private static boolean isPast(double share, double limit) {
    return share > limit + 1e-12;
  }

  /** Whether a run that had ended after fewer of these rounds would have tripped the gate. */
  private static boolean trippedEarlier(
      Samples samples, Change change, double limit, double alpha) {
    boolean ratio = change.comparison().isRatio();
    double[] shifts = (ratio ? samples.logs() : samples).differences();
    double towardsBetter = change.comparison().metric().lowerIsBetter() ? -1 : 1;
    double mean = 0;
    double squares = 0;
    for (int rounds = 1; rounds < shifts.length; rounds++) {
      double step = shifts[rounds - 1] - mean;
      mean += step / rounds;
      squares += step * (shifts[rounds - 1] - mean);
      // Student's quantile is slow to compute, so it is skipped while the mean is within the limit.
      if (rounds >= 3 && isPast(change.share(ratio ? Math.exp(mean) : mean), limit)) {
        double kindest =
            mean
                + towardsBetter
                    * Sample.student(rounds - 1, alpha)
                    * Math.sqrt(squares / (rounds - 1) / rounds);
        if (isPast(change.share(ratio ? Math.exp(kindest) : kindest), limit)) {
          return true;
        }
      }
    }
    return false;
  }

  public Decision decision() {
    if (tripped()) {
      return Decision.TRIPPED;
    }
    boolean allClear =
        findings.stream()
            .allMatch(
                finding -> finding.ruling == Ruling.PASSED || finding.ruling == Ruling.NO_BASELINE);
    return allClear && !comparedNothing() ? Decision.PASSED : Decision.UNDECIDED;
  }

  public boolean tripped() {
    return findings.stream().anyMatch(finding -> finding.ruling == Ruling.TRIPPED);
  }

  public boolean comparedNothing() {
    return findings.stream().allMatch(finding -> finding.change == null);
  }
}
