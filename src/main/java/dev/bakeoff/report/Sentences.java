package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;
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
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/** Verdicts in words. */
public final class Sentences {
  private static final int MOST_NAMED = 10;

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
    return both != null
            && result.contenders().rounds() >= Judge.FEWEST_ROUNDS
            && result.decider().isPresent()
        ? StreamSentences.verdict(result, both)
        : measuredVerdict(result) + StreamSentences.besideChoice(result);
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
    if (duel.verdict() == Verdict.UNDECIDED && Ratios.isTooWide(duel)) {
      return "Cannot tell: "
          + duel.contender()
          + " and "
          + duel.baseline()
          + " vary too much"
          + on(duel.metric())
          + " for so few samples."
          + inTheRunning(result);
    }

    return switch (duel.verdict()) {
      case SAME ->
          duel.contender()
              + " and "
              + duel.baseline()
              + (order.size() > 2 ? " lead, and" : "")
              + " are the same within "
              + Amounts.percent(result.judge().margin())
              + (interval.low() == interval.high() ? "" : " (" + between(duel, interval) + ", 95%)")
              + on(duel.metric())
              + ".";
      case BETTER -> lead(result, duel, interval);
      case UNDECIDED, WORSE ->
          "Cannot tell: "
              + duel.contender()
              + " is "
              + between(duel, interval)
              + " than "
              + duel.baseline()
              + on(duel.metric())
              + "."
              + inTheRunning(result);
    };
  }

  private static String lead(CaseResult result, Comparison duel, Interval interval) {
    List<ContenderResult> order = result.order();
    String on = on(duel.metric());
    boolean nextBest = order.size() > 2 && order.get(1).name().equals(duel.baseline());
    String rival =
        duel.baseline() + (nextBest ? ", the next best" + (on.isEmpty() ? "" : ",") : "");
    return (result.winner() == null ? "No winner, for the caveat below, though " : "")
        + duel.contender()
        + " is "
        + gap(duel, interval, true, word(duel.metric(), true) + " than " + rival + on)
        + ".";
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
    return (out.isEmpty() ? "" : String.join(", ", Words.firstFew(out, 3)) + ". ")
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
    if (result.contenders().all().stream()
        .allMatch(contender -> contender.status() == Status.UNSUPPORTED)) {
      return "no contender supports this case";
    }
    if (result.contenders().ranked().isEmpty()) {
      return result.contenders().all().stream().anyMatch(each -> each.status() == Status.INVALID)
          ? "no contender has a valid figure"
          : "no contender finished with a right answer";
    }
    return result.contenders().rounds() == 0
        ? "no round was completed"
        : "no contender has " + result.primary().name();
  }

  private static boolean lacksSamples(CaseResult result) {
    return result.has(CaveatCode.NO_SAMPLES);
  }

  /** A change that is sure, such as "1.20× slower (1.17× to 1.23×, 95%)". */
  static String change(Comparison sure) {
    boolean better = sure.worsening() < 0;
    return gap(
        sure,
        requireNonNull(sure.interval()),
        better,
        word(sure.metric(), better) + on(sure.metric()));
  }

  /** The size of a difference, then these words, and then its interval. */
  static String gap(Comparison duel, Interval interval, boolean better, String words) {
    Metric metric = duel.metric();
    boolean fell = better == metric.lowerIsBetter();
    DoubleUnaryOperator gain =
        value -> !duel.isRatio() ? Math.abs(value) : fell ? 1 / value : value;
    double best = gain.applyAsDouble(duel.estimate());
    double low = Math.min(gain.applyAsDouble(interval.low()), gain.applyAsDouble(interval.high()));
    double high = Math.max(gain.applyAsDouble(interval.low()), gain.applyAsDouble(interval.high()));
    int decimals =
        best >= 100 ? 0 : (best >= 10 || (best >= 2 && high - low >= 0.2)) ? 1 : low < 1.01 ? 3 : 2;
    DoubleFunction<String> show =
        value ->
            duel.isRatio()
                ? Amounts.fixed(value, decimals) + "×"
                : Amounts.format(value, metric.shownUnit());
    return show.apply(best)
        + " "
        + words
        + (metric.exact()
            ? ""
            : " ("
                + (Ratios.isTooWide(duel)
                    ? "at least " + show.apply(low)
                    : show.apply(low) + " to " + show.apply(high))
                + ", 95%)");
  }

  private static String between(Comparison duel, Interval interval) {
    return between(duel, interval, better -> word(duel.metric(), better));
  }

  static String between(Comparison duel, Interval interval, Function<Boolean, String> wording) {
    boolean lower = duel.metric().lowerIsBetter();
    return "between "
        + bound(duel, lower ? interval.low() : interval.high(), wording)
        + " and "
        + bound(duel, lower ? interval.high() : interval.low(), wording);
  }

  static String bound(Comparison duel, double value, Function<Boolean, String> wording) {
    Metric metric = duel.metric();
    String word = wording.apply((value < (duel.isRatio() ? 1 : 0)) == metric.lowerIsBetter());
    if (!duel.isRatio()) {
      return Amounts.format(Math.abs(value), metric.shownUnit()) + " " + word;
    }
    double times = Math.max(value, 1 / value);
    return (times >= 2 ? Amounts.number(times) + "×" : Amounts.percent(times - 1)) + " " + word;
  }

  /** Such as "faster", "larger" or "lower". */
  public static String word(Metric metric, boolean better) {
    boolean lower = metric.lowerIsBetter();
    if (metric.unit().equals("s") ? lower : metric.unit().endsWith("/s") && !lower) {
      return better ? "faster" : "slower";
    }
    if (metric.unit().equals("B") && lower) {
      return better ? "smaller" : "larger";
    }
    return better == lower ? "lower" : "higher";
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
            + " The machine may have drifted since, so compare by the ratios and not by the means."
            + " With -r, nobody is dropped.");
  }

  /** What a reader must know to read the table rightly. */
  public static List<String> notes(CaseResult result) {
    List<String> notes = new ArrayList<>();
    standIn(result).ifPresent(notes::add);
    dropped(result).ifPresent(notes::add);
    if (Histograms.isPooled(result.primary())
        && result.order().size() > 1
        && Histograms.overAllRequests(result.order().get(0), result.primary()).isPresent()) {
      notes.add(
          result.primary().name()
              + " is shown over all requests. Its ratio compares the trials' own values round by"
              + " round, so it may differ from the ratio of the figures shown.");
    }
    return notes;
  }
}
