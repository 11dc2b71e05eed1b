package dev.bakeoff.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summarizingInt;

import dev.bakeoff.model.Absence;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Order;
import dev.bakeoff.model.Status;
import dev.bakeoff.stats.Agreement;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.ContenderResults;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Judge;
import dev.bakeoff.stats.Race;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Verdicts in words. */
public final class Sentences {
  private static final int MOST_NAMED = 10;

  /** Two ratios look unlike if they are this far apart, and by a tenth of the difference. */
  private static final double VISIBLE = 0.02;

  private Sentences() {}

  /** The answer to a case, in one sentence. */
  public static String verdict(CaseResult result) {
    if (result.header().identical()) {
      return "The same: the builds and their data are identical.";
    }
    if (result.order().size() < 2
        && result.absence().isPresent()
        && result.contenders().all().stream().noneMatch(each -> each.status().isError())) {
      return "No verdict: the benchmark is " + Words.of(result.absence().get()) + ".";
    }
    Agreement both = result.agreement();
    String verdict =
        both != null
                && result.contenders().rounds() >= Judge.FEWEST_ROUNDS
                && result.decider().isPresent()
            ? StreamSentences.verdict(result, both)
            : SizeAndTime.withSmallest(
                measuredVerdict(result) + StreamSentences.besideChoice(result), result);
    return new Nicknames(result.header()).in(verdict);
  }

  private static String measuredVerdict(CaseResult result) {
    List<ContenderResult> order = result.order();
    if (order.isEmpty()) {
      return "No verdict: " + whyNoFigures(result) + ".";
    }
    Comparison duel = result.decider().orElse(null);
    if (duel == null) {
      ContenderResult only = order.get(0);
      String figure =
          result.primary().name()
              + " "
              + Display.PLAIN.amount(
                  Display.shown(only, result.primary()).orElseThrow().mean(), result.primary());
      if (result.contenders().all().stream()
          .anyMatch(other -> other.ranked() && other.trials().isEmpty())) {
        return "No winner: " + only.name() + " (" + figure + ") has no rival measured yet.";
      }
      return result.contenders().all().size() == 1
          ? only.name() + ": " + figure + ", with nothing to compare."
          : "No winner: " + only.name() + " (" + figure + ") has no rival left.";
    }
    Interval interval = duel.interval();
    if (interval == null && lacksSamples(result)) {
      return "No verdict: there are no samples to judge.";
    }
    if (interval == null) {
      return result.contenders().rounds() < 3
          ? "Cannot tell: a verdict needs at least 3 rounds."
          : "Cannot tell: there are too few samples of " + duel.metric().name() + ".";
    }
    Comparison pair = againstBaseline(result, duel);
    boolean field = order.size() > 2;
    if (duel.verdict() == Verdict.BETTER) {
      return lead(result, duel, pair);
    }
    String facts = pair.contender() + " is " + standing(pair, result);
    if (duel.verdict() == Verdict.SAME) {
      return (field ? "The lead is shared: " : "") + facts + "." + leaderBeside(result, duel);
    }
    return (field ? "Cannot tell which is best: " : "Cannot tell: ")
        + (Difference.of(duel).isTooWide()
            ? pair.baseline()
                + " and "
                + pair.contender()
                + " vary too much"
                + on(duel.metric())
                + " for so few samples"
            : facts)
        + "."
        + leaderBeside(result, duel)
        + inTheRunning(result);
  }

  /** The same pair, turned round if need be so that the baseline is never its subject. */
  static Comparison againstBaseline(CaseResult result, Comparison duel) {
    return result.isBaseline(duel.contender())
        ? result.comparison(result.contenders().named(duel.baseline()), duel.metric()).orElseThrow()
        : duel;
  }

  private static String lead(CaseResult result, Comparison duel, Comparison pair) {
    String doubt = result.winner() == null ? "No winner, for the caveat below, though " : "";
    String facts = " is " + standing(pair, result) + ".";
    if (result.order().size() == 2) {
      return doubt + pair.contender() + facts;
    }
    String best = doubt.isEmpty() ? " is best" : " leads";
    if (result.isBaseline(duel.contender())) {
      return doubt
          + duel.contender()
          + ", the baseline,"
          + best
          + ". Its closest rival, "
          + pair.contender()
          + ","
          + facts;
    }
    String ofLeader =
        ofLeader(result, duel).map(it -> it + ". Against its closest rival, it is ").orElse("");
    return doubt + duel.contender() + best + ": it is " + ofLeader + standing(pair, result) + ".";
  }

  /** The leader's figure in the table, unless its duel is with the baseline and so has given it. */
  private static Optional<String> ofLeader(CaseResult result, Comparison duel) {
    return result
        .comparison(result.contenders().named(duel.contender()), result.primary())
        .filter(unused -> !result.isBaseline(duel.baseline()))
        .map(change -> standing(change, result));
  }

  static String leaderBeside(CaseResult result, Comparison duel) {
    return ofLeader(result, duel)
        .map(it -> " Against the baseline, " + duel.contender() + " is " + it + ".")
        .orElse("");
  }

  /** What follows "HEAD is", such as "12% slower than main (10% to 14%, 95%)". */
  static String standing(Comparison change, CaseResult result) {
    String rest = change.baseline() + on(change.metric());
    return standing(
            change, result, Difference.of(change)::word, "the same as " + rest, " than " + rest)
        + SizeAndTime.beside(change, result);
  }

  static String standing(
      Comparison change,
      CaseResult result,
      Function<Boolean, String> word,
      String same,
      String than) {
    Difference difference = Difference.of(change);
    String figure = difference.words(word) + than;
    return switch (change.verdict()) {
      case BETTER, WORSE -> figure + bounds(difference.range());
      case SAME ->
          same
              + ", within "
              + Amounts.percent(result.judge().margin())
              + bounds(difference.between(word));
      case UNDECIDED ->
          difference.interval() == null || difference.isTooWide()
              ? "perhaps " + figure + " (too few samples to tell)"
              : difference.between(word) + than;
    };
  }

  private static String bounds(String range) {
    return range.isEmpty() ? "" : " (" + range + ", 95%)";
  }

  /** In a small field the table shows this at a glance. */
  static String inTheRunning(CaseResult result) {
    if (result.contenders().all().size() < Race.FEWEST_CONTENDERS) {
      return "";
    }
    List<String> names = result.inTheRunning().stream().map(ContenderResult::name).toList();
    return " Still in the running: " + String.join(", ", Words.firstFew(names, MOST_NAMED)) + ".";
  }

  /** The verdict with those who had no part in it, for where a case is not shown in full. */
  public static String summary(CaseResult result) {
    List<String> out =
        result.contenders().all().stream()
            .filter(contender -> contender.status().isError())
            .map(contender -> contender.name() + " " + predicate(contender.status()))
            .toList();
    return new Nicknames(result.header())
            .in(out.isEmpty() ? "" : String.join(", ", Words.firstFew(out, 3)) + ". ")
        + verdict(result);
  }

  /** A contender's status in words, which tells a suite's gone benchmark from a skipped one. */
  public static String status(ContenderResult contender) {
    // It is the benchmark that is new, and not the contender that lacks it.
    return contender
        .absence()
        .map(why -> why == Absence.NEW ? "not there yet" : Words.of(why))
        .orElse(Words.of(contender.status()));
  }

  /** What follows a contender's name, such as "failed" or "is invalid". */
  public static String predicate(Status status) {
    return (status == Status.FAILED ? "" : "is ") + Words.of(status);
  }

  private static String whyNoFigures(CaseResult result) {
    if (result.contenders().ranked().isEmpty()) {
      return result.contenders().all().stream()
          .map(each -> predicate(each.status()))
          .distinct()
          .collect(joining(" or ", "every contender ", ""));
    }
    return result.contenders().rounds() == 0
        ? "no round was completed"
        : "no contender has " + result.primary().name();
  }

  private static boolean lacksSamples(CaseResult result) {
    return result.has(CaveatCode.NO_SAMPLES);
  }

  /** A change that is sure, such as "20% slower (17% to 23%, 95%)". */
  static String change(Comparison sure) {
    Difference difference = Difference.of(sure);
    return difference.words() + on(sure.metric()) + bounds(difference.range());
  }

  static String on(Metric metric) {
    return metric.is(Metric.Trait.IMPLIED) ? "" : " in " + metric.name();
  }

  /** How many rounds there were, and why no more. */
  public static String rounds(CaseResult result) {
    Ending ending = result.record().ending();
    if (result.header().identical()) {
      return "0 rounds";
    }
    if (lacksSamples(result)) {
      return "from a summary";
    }
    String rounds =
        Words.count(result.contenders().rounds(), result.header().interleaved() ? "round" : "run")
            + (result.record().order() == Order.SLICES ? " in slices" : "")
            + (result.record().extended() ? ", extended" : "");
    if (ending == null) {
      return rounds + ", unfinished";
    }
    return rounds
        + switch (ending.reason()) {
          case SETTLED -> ", settled";
          case BUDGET -> ", budget used";
          case TIME_LIMIT -> ", time limit reached";
          case CUT_SHORT -> ", cut short by the time limit";
          case INTERRUPTED -> ", interrupted";
          case RUNS, NO_CONTENDERS -> "";
        };
  }

  /** Says so if the first contender is not the one that the others are compared with. */
  private static Optional<String> standIn(CaseResult result) {
    ContenderResult first = result.contenders().all().get(0);
    return result
        .baseline()
        .filter(baseline -> !first.ranked() && result.order().size() > 1)
        .map(
            baseline ->
                "The baseline "
                    + first.name()
                    + " is not ranked, so the others are compared with "
                    + baseline.name()
                    + ".");
  }

  private static Optional<String> dropped(CaseResult result) {
    ContenderResults contenders = result.contenders();
    IntSummaryStatistics after =
        contenders.all().stream()
            .flatMap(contender -> contenders.droppedAfter(contender).stream())
            .collect(summarizingInt(Integer::intValue));
    if (after.getCount() == 0) {
      return Optional.empty();
    }
    boolean anyInTheRunning =
        result.inTheRunning().stream().anyMatch(each -> contenders.dropped().contains(each.name()));
    return Optional.of(
        Words.count(after.getCount(), "contender")
            + (after.getCount() == 1 ? " was" : " were")
            + " dropped after "
            + (after.getMin() == after.getMax() ? "" : after.getMin() + " to ")
            + after.getMax()
            + (anyInTheRunning
                ? " rounds, but for another metric or behind another leader, which is no defeat"
                    + " here."
                : " rounds, as out of the running.")
            + " The machine may have drifted since, so go by the differences and not by the means."
            + " With -r, nobody is dropped.");
  }

  /** Says why a difference is not what a reader would work out from the figures beside it. */
  private static Optional<String> unlikeTheFigures(CaseResult result) {
    Metric metric = result.primary();
    if (result.has(CaveatCode.HEAVY_TAIL) || !result.contenders().dropped().isEmpty()) {
      return Optional.empty();
    }
    return result.order().stream()
        .filter(
            each ->
                result
                    .comparison(each, metric)
                    .filter(change -> isUnlike(change, each, result))
                    .isPresent())
        .findFirst()
        .map(
            each ->
                Histograms.overAllRequests(each, metric).isPresent()
                    ? metric.name()
                        + " is shown over all requests, but compared round by round, so the two"
                        + " differ."
                    : "The difference is between typical trials. Extreme ones move the means"
                        + " more.");
  }

  private static boolean isUnlike(Comparison change, ContenderResult contender, CaseResult result) {
    double own = Display.shown(contender, change.metric()).orElseThrow().mean();
    double base =
        Display.shown(result.baseline().orElseThrow(), change.metric()).orElseThrow().mean();
    double typical = Math.log(change.estimate());
    return change.isRatio()
        && change.interval() != null
        && Math.abs(Math.log(own / base) - typical) > Math.max(VISIBLE, Math.abs(typical) / 10);
  }

  /** What a reader must know to read the table rightly. */
  public static List<String> notes(CaseResult result) {
    List<String> notes = new ArrayList<>();
    standIn(result).ifPresent(notes::add);
    dropped(result).ifPresent(notes::add);
    unlikeTheFigures(result).ifPresent(notes::add);
    return notes;
  }
}
