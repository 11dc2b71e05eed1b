package dev.bakeoff.stats;

import static java.util.stream.Collectors.toSet;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.StudyHeader;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code --fail-if-worse}: whether any contender is worse than its baseline by more than a limit.
 * One finding that trips is enough to trip it, and it passes only if none stands in the way. {@link
 * GateCheck} makes the findings.
 *
 * @param changesUnread whether no case read a file that differs between the revisions
 */
public record RegressionGate(
    List<Gate.Limit> limits, List<Finding> findings, boolean changesUnread) {
  /** The gate's answer for a whole study. */
  public enum Decision {
    PASSED,
    TRIPPED,
    UNDECIDED
  }

  /** What the gate makes of one figure of one contender. */
  public enum Ruling {
    /** The whole interval is past the limit. */
    TRIPPED(Decision.TRIPPED, false),
    /** The time is up, the contender is surely worse, and its estimate is past the limit. */
    TRIPPED_BY_ESTIMATE(Decision.TRIPPED, false),
    PASSED(Decision.PASSED, false),

    /** The two have the same build and data, so no metric can differ. */
    IDENTICAL(Decision.PASSED, false),

    /** A suite's benchmark is new, gone or skipped, and neither of the two failed. */
    ABSENT(Decision.PASSED, false),
    /** Some request goes wrong more often than for the baseline, which flatters every figure. */
    MORE_ERRORS(Decision.UNDECIDED, true),
    /** The interval holds the limit, or there is no interval yet. */
    NOT_RULED_OUT(Decision.UNDECIDED, true),
    /** The interval is within the limit, but a caveat undoes it. */
    DOUBTED(Decision.UNDECIDED, true),
    /** The typical trial is within the limit, but the average is not. */
    WORSE_ON_AVERAGE(Decision.UNDECIDED, true),
    /** The interval is within the limit now, but that of the first rounds alone is past it. */
    TRIPPED_EARLIER(Decision.UNDECIDED, true),
    /** The contender or its baseline is not ranked, or has no figure. */
    NOT_COMPARED(Decision.UNDECIDED, false),
    /** The baseline does not support this case, as with a new benchmark, so nothing can regress. */
    NO_BASELINE(Decision.PASSED, false),
    /** In this case neither of the two has the metric or the request that the limit names. */
    NOT_MEASURED(Decision.PASSED, false),
    /** A request without a limit of its own has its estimate past the limit, perhaps by chance. */
    SUSPECTED(Decision.PASSED, true);

    private final Decision atBest;
    private final boolean needsMoreRounds;

    Ruling(Decision atBest, boolean needsMoreRounds) {
      this.atBest = atBest;
      this.needsMoreRounds = needsMoreRounds;
    }

    public boolean trips() {
      return atBest == Decision.TRIPPED;
    }
  }

  /**
   * One contender's ruling under one limit.
   *
   * @param request null unless it is about one request, which the limit need not name
   * @param change null if the two could not be compared
   * @param caveat one that keeps the gate from passing, whatever the interval
   * @param roundsNeeded where a regression is not ruled out, about how many more rounds would tell
   */
  public record Finding(
      Gate.Limit limit,
      CaseHeader header,
      @Nullable String request,
      ContenderResult baseline,
      ContenderResult contender,
      Ruling ruling,
      @Nullable Change change,
      @Nullable Caveat caveat,
      @Nullable Long roundsNeeded) {}

  static RegressionGate of(List<CaseResult> cases, StudyHeader study) {
    List<CaseResult> measured =
        cases.stream()
            .filter(each -> !each.header().identical() && each.absence().isEmpty())
            .toList();
    return new RegressionGate(
        study.gate().limits(),
        cases.stream()
            .flatMap(result -> GateCheck.findings(result, study, false).stream())
            .toList(),
        !measured.isEmpty()
            && measured.stream().allMatch(each -> each.has(CaveatCode.CHANGES_UNREAD)));
  }

  /** Whether more rounds of this case would tell the study's gate nothing new. */
  public static boolean isDecided(CaseResult result, StudyHeader study) {
    List<Finding> findings = GateCheck.findings(result, study, true);
    return findings.stream().anyMatch(finding -> finding.ruling.trips())
        || findings.stream().noneMatch(finding -> finding.ruling.needsMoreRounds);
  }

  /**
   * The names of the contenders that the study's gate needs more rounds of: each that has neither
   * passed nor tripped, and then the baseline too.
   *
   * @param result the case as it would be if it were settled at this look
   */
  public static Set<String> stillNeeded(CaseResult result, StudyHeader study) {
    return GateCheck.findings(result, study, true).stream()
        .filter(finding -> finding.ruling.needsMoreRounds)
        .flatMap(finding -> Stream.of(finding.baseline.name(), finding.contender.name()))
        .collect(toSet());
  }

  /** The further rounds that a case needs for the gate; infinite if they cannot be told. */
  static double roundsNeeded(CaseResult result, StudyHeader study) {
    return GateCheck.findings(result, study, false).stream()
        .filter(finding -> finding.ruling == Ruling.NOT_RULED_OUT)
        .mapToDouble(it -> it.roundsNeeded == null ? Double.POSITIVE_INFINITY : it.roundsNeeded)
        .max()
        .orElse(0);
  }

  /** Whether it is undecided, and nothing but the width of some intervals is why. */
  boolean lacksOnlyRounds() {
    return decision() == Decision.UNDECIDED
        && unchecked().isEmpty()
        && findings.stream()
            .filter(finding -> finding.ruling.atBest != Decision.PASSED)
            .allMatch(finding -> finding.ruling == Ruling.NOT_RULED_OUT && finding.caveat == null);
  }

  /** The share that stands for the whole gate: the limit on the primary metric, else the first. */
  public double limit() {
    return limits.stream()
        .filter(limit -> limit.metric() == null)
        .findFirst()
        .orElse(limits.get(0))
        .share();
  }

  /** The part of the gate that is one of its limits. */
  public RegressionGate only(Gate.Limit limit) {
    return new RegressionGate(
        List.of(limit),
        findings.stream().filter(finding -> finding.limit.isOnSameFigure(limit)).toList(),
        changesUnread);
  }

  public Decision decision() {
    if (tripped()) {
      return Decision.TRIPPED;
    }
    boolean allClear =
        findings.stream().allMatch(finding -> finding.ruling.atBest == Decision.PASSED);
    return allClear && unchecked().isEmpty() ? Decision.PASSED : Decision.UNDECIDED;
  }

  public boolean tripped() {
    return findings.stream().anyMatch(finding -> finding.ruling.trips());
  }

  /** The limits under which nothing was compared in any case. They never pass. */
  public List<Gate.Limit> unchecked() {
    return limits.stream().filter(limit -> !only(limit).comparedAny()).toList();
  }

  /**
   * Identical builds do not show that a metric exists. So they cannot stand for a name, perhaps a
   * misspelt one, that the measured benchmarks lack.
   */
  private boolean comparedAny() {
    boolean lacked = findings.stream().anyMatch(each -> each.ruling == Ruling.NOT_MEASURED);
    return findings.stream()
        .anyMatch(each -> each.change != null && !(lacked && each.header.identical()));
  }
}
