package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.stats.Change;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.Comparator;
import java.util.List;

/**
 * The gate's decision in words, about the change and not about the winner.
 *
 * @param reason the finding that decided it
 * @param others the gravest further findings that are not a plain pass
 */
public record GateSentences(RegressionGate.Decision decision, String reason, List<String> others) {
  private static final int MOST_FINDINGS = 10;

  /** The gravest ruling comes first and, among equals, the largest change. */
  private static final Comparator<RegressionGate.Finding> GRAVEST_FIRST =
      Comparator.comparingInt(GateSentences::gravity)
          .thenComparingDouble(GateSentences::worst)
          .reversed();

  public static GateSentences of(RegressionGate gate) {
    List<RegressionGate.Finding> findings = gate.findings().stream().sorted(GRAVEST_FIRST).toList();
    if (findings.isEmpty()) {
      return new GateSentences(gate.decision(), "there is nothing to compare.", List.of());
    }
    String limit = Amounts.percent(gate.limit());
    long passed =
        findings.stream()
            .filter(finding -> finding.ruling() == RegressionGate.Ruling.PASSED)
            .count();
    String reason = sentence(findings.get(0), limit);
    if (gate.decision() == RegressionGate.Decision.PASSED && passed > 1) {
      reason = "all " + passed + " comparisons are within the limit. At worst, " + reason;
    }
    if (gate.changesUnread()) {
      reason += " No file that differs between the revisions was read.";
    }
    return new GateSentences(
        gate.decision(),
        reason,
        Words.firstFew(
            findings.stream()
                .skip(1)
                .filter(finding -> finding.ruling() != RegressionGate.Ruling.PASSED)
                .map(finding -> sentence(finding, limit))
                .toList(),
            MOST_FINDINGS));
  }

  public String headline() {
    return "Gate " + Words.of(decision) + ": " + reason;
  }

  private static int gravity(RegressionGate.Finding finding) {
    return switch (finding.ruling()) {
      case TRIPPED -> 4;
      case NOT_COMPARED -> 3;
      case NOT_RULED_OUT, DOUBTED, WORSE_ON_AVERAGE, TRIPPED_EARLIER -> 2;
      case PASSED -> 1;
      case NO_BASELINE -> 0;
    };
  }

  private static double worst(RegressionGate.Finding finding) {
    Change change = finding.change();
    if (change == null) {
      return 0;
    }
    Interval worseBy = change.worseBy();
    return worseBy == null || finding.ruling() == RegressionGate.Ruling.TRIPPED
        ? change.typical()
        : worseBy.high();
  }

  private static String sentence(RegressionGate.Finding finding, String limit) {
    String label = finding.header().label();
    String where = label.isEmpty() ? "" : " at " + label;
    String who = finding.contender().name();
    Change change = finding.change();
    if (change == null) {
      return who + " was not checked" + where + ", since " + whyNotCompared(finding) + ".";
    }
    String than =
        " than " + finding.baseline().name() + Sentences.on(change.comparison().metric()) + where;
    String typical = amount(change, change.typical());
    Interval worseBy = change.worseBy();
    if (worseBy == null) {
      return who
          + " looks "
          + typical
          + than
          + ", but there are too few samples to hold that against the limit of "
          + limit
          + ".";
    }
    String estimate = who + " is " + (change.typical() == 0 ? "no worse" : typical) + than;
    return switch (finding.ruling()) {
      case NOT_RULED_OUT ->
          "could not rule out that "
              + who
              + " is "
              + (Double.isFinite(worseBy.high()) && !Ratios.isTooWide(change.comparison())
                  ? "up to " + amount(change, worseBy.high())
                  : "worse")
              + than
              + "; the limit is "
              + limit
              + (finding.caveat() == null
                  ? ". More rounds would tell."
                  : ". The caveat "
                      + finding.caveat().code()
                      + " also keeps the gate from passing.");
      case WORSE_ON_AVERAGE ->
          who
              + " is "
              + amount(change, change.onAverage())
              + than
              + " on average, because of a few extreme trials, though typically "
              + typical
              + "; the limit is "
              + limit
              + ".";
      case DOUBTED ->
          who
              + " looks "
              + typical
              + than
              + ", but the caveat "
              + requireNonNull(finding.caveat()).code()
              + " puts that in doubt.";
      case TRIPPED_EARLIER ->
          estimate
              + ", but the first rounds alone were past the limit of "
              + limit
              + ". Look for a warm-up effect, or for drift.";
      case TRIPPED -> estimate + bound("at least", worseBy.low()) + "; the limit is " + limit + ".";
      case PASSED, NOT_COMPARED, NO_BASELINE ->
          estimate + bound("at most", worseBy.high()) + "; the limit is " + limit + ".";
    };
  }

  private static String bound(String side, double share) {
    return share > 0 && Double.isFinite(share)
        ? " (" + side + " " + Amounts.percent(share) + " worse)"
        : "";
  }

  private static String whyNotCompared(RegressionGate.Finding finding) {
    if (!finding.contender().ranked()) {
      return "it" + status(finding.contender());
    }
    return finding.baseline().ranked()
        ? "it shares no figure of the primary metric with the baseline"
        : "the baseline " + finding.baseline().name() + status(finding.baseline());
  }

  private static String status(ContenderResult contender) {
    return (contender.status() == Status.FAILED ? " " : " is ") + Words.of(contender.status());
  }

  /** A share by which something is worse, as in "12% slower" or "2.4× faster". */
  private static String amount(Change change, double share) {
    Metric metric = change.comparison().metric();
    String word = Sentences.word(metric, share < 0);
    if (!Double.isFinite(share)) {
      // The baseline's value is zero, so only the difference can be told.
      return Amounts.format(Math.abs(change.comparison().estimate()), metric.shownUnit())
          + " "
          + word;
    }
    double ratio = metric.lowerIsBetter() ? 1 + share : 1 - share;
    double times = Math.max(ratio, 1 / ratio);
    if (!change.comparison().isRatio() || times < 1.95) {
      return Amounts.percent(Math.abs(share)) + " " + word;
    }
    return (times < 10 ? Amounts.fixed(times, 1) : Amounts.grouped(Math.round(times)))
        + "× "
        + word;
  }
}
