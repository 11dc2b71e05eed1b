package dev.bakeoff.report;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Timing;
import dev.bakeoff.stats.Agreement;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The verdict on streams in words, which speaks of both their first events and their ends. */
final class StreamSentences {

  private StreamSentences() {}

  /** Where the user chose no primary metric, so that both decide. */
  static String verdict(CaseResult result, Agreement both) {
    ContenderResult leader = both.leader();
    ContenderResult rival = both.closestRival();
    List<Comparison> duels = both.comparisons(rival, leader);
    double margin = result.judge().margin();
    Verdict overall = both.verdict(rival, leader);
    boolean onlyOneStreams = both.streams(leader) != both.streams(rival);
    String start = "the two have no first events to compare";
    if (duels.size() > 1) {
      start = "its first event " + comes(duels.get(1), "", margin);
    } else if (onlyOneStreams) {
      start =
          (both.streams(leader) ? rival : leader).name()
              + " does not stream, so it has no first event";
    }
    boolean disagree =
        both.isMixed(rival, leader)
            || (onlyOneStreams
                && overall != Verdict.BETTER
                && duels.get(0).verdict() != Verdict.UNDECIDED);
    String facts =
        " "
            + ofPrimary(duels.get(0), margin)
            + (disagree || overall == Verdict.WORSE ? ", but " : ", and ")
            + start;
    if (disagree) {
      return "No overall winner: "
          + leader.name()
          + facts
          + ". To choose, give --primary "
          + result.primary().name()
          + (onlyOneStreams ? "" : " or --primary " + both.firstEvent().name())
          + ".";
    }
    return switch (overall) {
      case BETTER ->
          (result.winner() == null
                  ? "No winner, for the caveat below, though " + leader.name()
                  : leader.name() + howItWins(result, duels.get(0)))
              + facts
              + ".";
      case SAME ->
          leader.name() + (result.order().size() > 2 ? " shares the lead: it" : "") + facts + ".";
      case WORSE, UNDECIDED ->
          "Cannot tell: " + leader.name() + facts + "." + Sentences.inTheRunning(result);
    };
  }

  /** Nothing where the words on the primary metric, which follow, say it all. */
  private static String howItWins(CaseResult result, Comparison ofPrimary) {
    if (result.order().size() > 2) {
      return " beats all the others: it";
    }
    return ofPrimary.verdict() == Verdict.BETTER ? "" : " wins by its first event: it";
  }

  /** What a chosen primary leaves unsaid: how its leader's streams begin and end. */
  static String besideChoice(CaseResult result) {
    if (result.firstEvent() == null || result.order().size() < 2) {
      return "";
    }
    ContenderResult leader = result.order().get(0);
    List<String> clauses = new ArrayList<>();
    for (Timing timing : List.of(Timing.FIRST_EVENT, Timing.LATENCY)) {
      if (Timing.of(result.primary().name()).equals(Optional.of(timing))) {
        continue;
      }
      Metric metric = timing.mean();
      String what = timing == Timing.LATENCY ? "the end" : "the first event";
      // Against the best of the others, so that no loss is hidden.
      result.contenders().bestFirst(metric).stream()
          .filter(rival -> !rival.name().equals(leader.name()))
          .findFirst()
          .flatMap(rival -> result.judge().compare(rival, leader, metric))
          .map(duel -> what + " " + comes(duel, duel.baseline(), result.judge().margin()))
          .ifPresent(clauses::add);
    }
    return clauses.isEmpty()
        ? ""
        : " With " + leader.name() + ", " + String.join(", and ", clauses) + ".";
  }

  /** For a bisection, which follows the primary metric alone. */
  static Optional<String> notFollowed(CaseResult ends) {
    return Optional.ofNullable(ends.firstEvent())
        .filter(unused -> !Timing.of(ends.primary().name()).equals(Optional.of(Timing.FIRST_EVENT)))
        .flatMap(
            metric ->
                ends.comparisons().stream().filter(it -> it.metric().equals(metric)).findFirst())
        .filter(change -> change.verdict() == Verdict.BETTER || change.verdict() == Verdict.WORSE)
        .map(
            change ->
                "At the newer end"
                    + (ends.header().label().isEmpty() ? "" : " of " + ends.header().label())
                    + ", the first event "
                    + comes(change, "", ends.judge().margin())
                    + ". To find since when, bisect with --primary "
                    + change.metric().name()
                    + ".");
  }

  private static String ofPrimary(Comparison duel, double margin) {
    Function<Boolean, String> word = better -> Sentences.word(duel.metric(), better);
    String rest = duel.baseline() + Sentences.on(duel.metric());
    return "is " + standing(duel, word, "the same as " + rest, " than " + rest, margin);
  }

  /** Such as "comes 7.1× later (6.9× to 7.3×, 95%)". The rival's name may be empty. */
  private static String comes(Comparison duel, String rival, double margin) {
    return "comes "
        + standing(
            duel,
            better -> better ? "sooner" : "later",
            "as soon" + (rival.isEmpty() ? "" : " as with " + rival),
            rival.isEmpty() ? "" : " than with " + rival,
            margin);
  }

  private static String standing(
      Comparison duel, Function<Boolean, String> word, String same, String than, double margin) {
    Interval interval = duel.interval();
    boolean better = duel.worsening() < 0;
    if (interval == null || (duel.verdict() == Verdict.UNDECIDED && Ratios.isTooWide(duel))) {
      return "perhaps "
          + Sentences.bound(duel, duel.estimate(), word)
          + than
          + " (too few samples to tell)";
    }
    return switch (duel.verdict()) {
      case BETTER, WORSE -> Sentences.gap(duel, interval, better, word.apply(better) + than);
      case SAME ->
          same
              + ", within "
              + Amounts.percent(margin)
              + " ("
              + Sentences.between(duel, interval, word)
              + ", 95%)";
      case UNDECIDED -> Sentences.between(duel, interval, word) + than;
    };
  }
}
