package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.bakeoff.model.Absence;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.stats.Change;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.RequestErrors;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The gate's decision in words, about the change and not about the winner.
 *
 * @param reason the finding that decided it
 * @param others the gravest further findings that are not a plain pass
 */
public record GateSentences(RegressionGate.Decision decision, String reason, List<String> others) {
  private static final int MOST_FINDINGS = 10;
  private static final int MOST_NAMED = 3;

  /** These need no sentence of their own. */
  private static final Set<RegressionGate.Ruling> PLAIN =
      Set.of(
          RegressionGate.Ruling.PASSED,
          RegressionGate.Ruling.IDENTICAL,
          RegressionGate.Ruling.ABSENT);

  public static GateSentences of(RegressionGate gate) {
    List<Gate.Limit> unchecked = gate.unchecked();
    // The gravest ruling comes first and, among equals, the one that is furthest past its limit.
    List<RegressionGate.Finding> findings =
        gate.findings().stream()
            .sorted(
                Comparator.<RegressionGate.Finding>comparingInt(each -> gravity(each, unchecked))
                    .thenComparingDouble(each -> worst(each) - each.limit().share())
                    .reversed())
            .toList();
    if (findings.isEmpty()) {
      return new GateSentences(gate.decision(), "there is nothing to compare.", List.of());
    }
    long passed =
        findings.stream()
            .filter(finding -> finding.ruling() == RegressionGate.Ruling.PASSED)
            .count();
    String reason = new Nicknames(findings.get(0).header()).in(sentence(findings.get(0)));
    if (gate.decision() == RegressionGate.Decision.PASSED && passed > 1) {
      String within = gate.limits().size() == 1 ? "the limit" : "their limits";
      reason =
          "all " + passed + " comparisons are within " + within + ". At the closest, " + reason;
    }
    if (findings.get(0).ruling() == RegressionGate.Ruling.IDENTICAL
        && gate.decision() == RegressionGate.Decision.PASSED) {
      reason =
          findings.stream().anyMatch(each -> each.ruling() == RegressionGate.Ruling.ABSENT)
              ? "the builds are identical for every benchmark that could be compared."
              : "the builds are identical, so nothing had to be measured.";
    }
    reason += uncompared(findings);
    if (findings.stream().anyMatch(GateSentences::hasOneLayout)) {
      reason += " That is about these two builds, with one layout each; --relink varies it.";
    }
    if (gate.changesUnread()) {
      reason += " No file that differs between the revisions was read.";
    }
    return new GateSentences(gate.decision(), reason, others(findings.subList(1, findings.size())));
  }

  private static List<String> others(List<RegressionGate.Finding> findings) {
    // Where only a few of many cases have a metric, the rest are counted and not named.
    Map<String, List<RegressionGate.Finding>> lacking =
        findings.stream()
            .filter(
                each ->
                    each.ruling() == RegressionGate.Ruling.NOT_MEASURED && each.request() == null)
            .collect(
                groupingBy(
                    each -> String.valueOf(each.limit().metric()), LinkedHashMap::new, toList()));
    lacking.values().removeIf(alike -> alike.size() <= MOST_NAMED);
    IdentityHashMap<CaseHeader, Nicknames> nicknames = new IdentityHashMap<>();
    List<String> sentences =
        findings.stream()
            .filter(each -> !PLAIN.contains(each.ruling()))
            .filter(
                each ->
                    each.ruling() != RegressionGate.Ruling.NOT_MEASURED
                        || !lacking.containsKey(each.limit().metric()))
            .map(
                each -> nicknames.computeIfAbsent(each.header(), Nicknames::new).in(sentence(each)))
            .distinct()
            .toList();
    List<String> others = new ArrayList<>(Words.firstFew(sentences, MOST_FINDINGS));
    lacking.forEach(
        (metric, alike) ->
            others.add(
                metric
                    + " was not measured in "
                    + Words.count(alike.size(), "other comparison")
                    + "."));
    return others;
  }

  private static boolean hasOneLayout(RegressionGate.Finding finding) {
    return finding.change() != null
        && finding.header().caveats().stream().anyMatch(each -> each.is(CaveatCode.ONE_LAYOUT));
  }

  /** Tells of the benchmarks that were not measured against each other, though none failed. */
  private static String uncompared(List<RegressionGate.Finding> findings) {
    Map<Absence, Set<String>> absent = new EnumMap<>(Absence.class);
    Set<String> identical = new HashSet<>();
    for (RegressionGate.Finding finding : findings) {
      String name = CaseLabels.text(finding.header());
      if (finding.ruling() == RegressionGate.Ruling.ABSENT) {
        absent.computeIfAbsent(absence(finding), unused -> new LinkedHashSet<>()).add(name);
      } else if (finding.ruling() == RegressionGate.Ruling.IDENTICAL) {
        identical.add(name);
      }
    }
    StringBuilder text = new StringBuilder();
    if (!identical.isEmpty() && findings.get(0).ruling() != RegressionGate.Ruling.IDENTICAL) {
      text.append(
          " The builds are identical for " + Words.count(identical.size(), "benchmark") + ".");
    }
    List<String> parts = new ArrayList<>();
    absent.forEach(
        (absence, names) ->
            parts.add(
                names.size()
                    + " "
                    + Words.of(absence)
                    + " ("
                    + String.join(", ", Words.firstFew(List.copyOf(names), MOST_NAMED))
                    + ")"));
    return text + (parts.isEmpty() ? "" : " Not compared: " + String.join(", ", parts) + ".");
  }

  private static Absence absence(RegressionGate.Finding finding) {
    return finding.baseline().absence().or(finding.contender()::absence).orElseThrow();
  }

  public String headline() {
    return "Gate " + Words.of(decision) + ": " + reason;
  }

  /** A case that does not count is grave only if no case counts under its limit. */
  private static int gravity(RegressionGate.Finding finding, List<Gate.Limit> unchecked) {
    return switch (finding.ruling()) {
      case TRIPPED -> 7;
      case TRIPPED_BY_ESTIMATE -> 6;
      case NOT_COMPARED, MORE_ERRORS -> 5;
      case NOT_RULED_OUT, DOUBTED, WORSE_ON_AVERAGE, TRIPPED_EARLIER -> 3;
      case PASSED -> 2;
      case SUSPECTED, IDENTICAL -> 1;
      case ABSENT -> 0;
      case NO_BASELINE, NOT_MEASURED ->
          unchecked.stream().anyMatch(finding.limit()::isOnSameFigure) ? 4 : 0;
    };
  }

  private static double worst(RegressionGate.Finding finding) {
    Change change = finding.change();
    if (change == null) {
      return 0;
    }
    Interval worseBy = change.worseBy();
    return worseBy == null || finding.ruling().trips() ? change.typical() : worseBy.high();
  }

  private static String sentence(RegressionGate.Finding finding) {
    if (finding.ruling() == RegressionGate.Ruling.MORE_ERRORS) {
      return moreErrors(finding);
    }
    if (finding.header().identical() && finding.caveat() != null) {
      return "the caveat " + finding.caveat().code() + " keeps even identical builds from passing.";
    }
    if (finding.ruling() == RegressionGate.Ruling.ABSENT) {
      return "no benchmark ran for both the baseline and another contender.";
    }
    Change change = finding.change();
    if (change != null) {
      return comparison(finding, change);
    }
    String metric = finding.limit().metric();
    return finding.contender().name()
        + " was not checked"
        + (metric == null ? "" : " in " + metric)
        + where(finding)
        + ", since "
        + whyNotCompared(finding)
        + ".";
  }

  private static String moreErrors(RegressionGate.Finding finding) {
    String request = requireNonNull(finding.request());
    return finding.contender().name()
        + " has more errors than "
        + finding.baseline().name()
        + where(finding)
        + " ("
        + errors(RequestErrors.of(finding.contender(), request))
        + ", against "
        + errors(RequestErrors.of(finding.baseline(), request))
        + "), which can flatter its figures.";
  }

  private static String errors(RequestErrors counts) {
    return Amounts.grouped(counts.errors()) + " of " + Amounts.grouped(counts.sent());
  }

  private static String where(RegressionGate.Finding finding) {
    String label = CaseLabels.text(finding.header());
    return (finding.request() == null ? "" : " for " + finding.request())
        + (label.isEmpty() ? "" : " at " + label);
  }

  private static String comparison(RegressionGate.Finding finding, Change change) {
    String who = finding.contender().name();
    Difference difference = Difference.of(change.comparison());
    Metric metric = difference.metric();
    String limit =
        difference.isRatio() ? limit(finding.limit(), metric) : finding.limit().percent();
    String than = " than " + finding.baseline().name() + Sentences.on(metric) + where(finding);
    String typical = difference.words();
    String looks = who + " looks " + typical + than;
    Interval worseBy = change.worseBy();
    if (worseBy == null) {
      String lack = "too few samples" + (finding.request() == null ? "" : ", or unequal errors,");
      return looks
          + ", but there are "
          + lack
          + " to hold that against the limit of "
          + limit
          + ".";
    }
    String estimate = who + " is " + (change.typical() == 0 ? "no worse" : typical) + than;
    boolean fromZero = change.typical() == Double.POSITIVE_INFINITY;
    String theLimit =
        "; the limit is "
            + limit
            + (fromZero ? " of a baseline of zero." : ".")
            + beforeRounding(finding, change, worseBy);
    String alone = change.oneOfSeveral() ? " (taken alone)" : "";
    return switch (finding.ruling()) {
      case NOT_RULED_OUT ->
          "could not rule out that "
              + who
              + " is "
              + (Double.isFinite(worseBy.high()) && !difference.isTooWide()
                  ? "up to " + end(change, true)
                  : "worse")
              + than
              + alone
              + theLimit
              + (finding.caveat() == null
                  ? ""
                  : " The caveat "
                      + finding.caveat().code()
                      + " also keeps the gate from passing.");
      case WORSE_ON_AVERAGE ->
          who
              + " is "
              + new Difference(metric, difference.isRatio(), change.ofMeans(), null).words()
              + than
              + " on average, because of a few extreme trials, though typically "
              + typical
              + theLimit;
      case DOUBTED ->
          looks
              + ", but the caveat "
              + requireNonNull(finding.caveat()).code()
              + " puts that in doubt.";
      case TRIPPED_EARLIER ->
          estimate
              + ", but the first rounds alone were past the limit of "
              + limit
              + ". Look for a warm-up effect, or for drift.";
      case TRIPPED -> estimate + bound(change, worseBy.low(), false) + theLimit;
      case TRIPPED_BY_ESTIMATE ->
          estimate
              + bound(change, worseBy.low(), false)
              + theLimit
              + " The rounds ended with the limit inside its interval, so the estimate decides.";
      case SUSPECTED ->
          looks
              + ", but that may be chance. To have it ruled out, give that request its own limit.";
      case PASSED, IDENTICAL, ABSENT, MORE_ERRORS, NOT_COMPARED, NO_BASELINE, NOT_MEASURED ->
          // An estimate that may be chance is left out, since its table does not call it worse.
          worseBy.low() < 0 && worseBy.high() > 0
              ? who + " is at most " + end(change, true) + than + alone + theLimit
              : estimate + bound(change, worseBy.high(), true) + theLimit;
    };
  }

  /**
   * The figure that decides, if it is so near the limit that rounding hides which side it is on.
   */
  private static String beforeRounding(
      RegressionGate.Finding finding, Change change, Interval worseBy) {
    double share =
        switch (finding.ruling()) {
          case TRIPPED -> worseBy.low();
          case TRIPPED_BY_ESTIMATE -> change.typical();
          case WORSE_ON_AVERAGE -> change.onAverage();
          default -> worseBy.high();
        };
    double limit = finding.limit().share();
    Metric metric = change.comparison().metric();
    double gap = 100 * Math.abs(share - limit);
    boolean near = gap > 1e-6 && gap < 100 * limit;
    if (!near || !worseBy(share, metric).size().equals(worseBy(limit, metric).size())) {
      return "";
    }
    int decimals = Math.max(1, (int) Math.ceil(-Math.log10(gap)));
    return " Before rounding, "
        + Amounts.fixed(100 * share, decimals)
        + "% is held against the limit.";
  }

  private static Difference worseBy(double share, Metric metric) {
    return Difference.ofRatio(1 + (metric.lowerIsBetter() ? share : -share), metric);
  }

  /** A limit of double or half is given as a factor too, since a change of that size is one. */
  private static String limit(Gate.Limit limit, Metric metric) {
    Difference most = worseBy(limit.share(), metric);
    return limit.percent() + (most.isFactor() ? " (" + most.words() + ")" : "");
  }

  /** Any check can trip the gate, so they share the error level for that, but not for passing. */
  private static String bound(Change change, double share, boolean worst) {
    if (!(share > 0 && Double.isFinite(share))
        || (change.comparison().metric().exact() && change.comparison().isRatio())) {
      return "";
    }
    String level = worst ? ", taken alone" : ", allowing for all checks";
    return (worst ? " (at most " : " (at least ")
        + end(change, worst)
        + (change.oneOfSeveral() ? level : "")
        + ")";
  }

  /** An end of the interval. An amount is given as a share, to be held against the limit. */
  private static String end(Change change, boolean worst) {
    Comparison comparison = change.comparison();
    if (!comparison.isRatio()) {
      Interval worseBy = requireNonNull(change.worseBy());
      return Amounts.percent(worst ? worseBy.high() : worseBy.low()) + " worse";
    }
    Difference difference = Difference.of(comparison);
    return difference.interval() == null ? difference.words() : difference.bound(worst);
  }

  private static String whyNotCompared(RegressionGate.Finding finding) {
    if (!finding.contender().ranked() && finding.contender().absence().isEmpty()) {
      return "it" + status(finding.contender());
    }
    if (!finding.baseline().ranked()) {
      return "the baseline " + finding.baseline().name() + status(finding.baseline());
    }
    if (finding.contender().trials().isEmpty()) {
      return "the run ended before it was measured";
    }
    if (finding.ruling() == RegressionGate.Ruling.NOT_MEASURED) {
      return "that was not measured";
    }
    String figure = finding.header().primary();
    if (finding.limit().metric() == null && figure != null && finding.header().primaryChosen()) {
      return "it shares no figure of " + figure + " with the baseline";
    }
    return finding.limit().metric() == null
        ? "it shares no figure of the primary metric with the baseline"
        : "it shares no such figure with the baseline";
  }

  private static String status(ContenderResult contender) {
    return (contender.status() == Status.FAILED ? " " : " is ") + Words.of(contender.status());
  }
}
