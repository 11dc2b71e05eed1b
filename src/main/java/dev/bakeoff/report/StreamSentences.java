package dev.bakeoff.report;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Timing;
import dev.bakeoff.stats.Agreement;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Verdict;
import java.util.List;
import java.util.Optional;

/** The verdict on streams in words, which speaks of both their first events and their ends. */
final class StreamSentences {

  private StreamSentences() {}

  /** Where the user chose no primary metric, so that both decide. */
  static String verdict(CaseResult result, Agreement both) {
    ContenderResult leader = both.leader();
    ContenderResult rival = both.closestRival();
    boolean turned = result.isBaseline(leader.name());
    List<Comparison> duels =
        turned ? both.comparisons(leader, rival) : both.comparisons(rival, leader);
    Verdict overall = both.verdict(rival, leader);
    boolean onlyOneStreams = both.streams(leader) != both.streams(rival);
    String start = "the two have no first events to compare";
    if (duels.size() > 1) {
      start = "its first event " + comes(duels.get(1), "", result);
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
    Comparison ofPrimary = duels.get(0);
    String wins = overall == Verdict.BETTER ? howItWins(result, leader, ofPrimary) : "";
    String facts =
        (wins.endsWith(": ") && !turned ? "it" : ofPrimary.contender())
            + " is "
            + Sentences.standing(ofPrimary, result)
            + (disagree || overall == Verdict.WORSE ? ", but " : ", and ")
            + start;
    String beside = Sentences.leaderBeside(result, ofPrimary);
    if (disagree) {
      return "No overall winner: "
          + facts
          + "."
          + beside
          + " To choose, give --primary "
          + result.primary().name()
          + (onlyOneStreams ? "" : " or --primary " + both.firstEvent().name())
          + ".";
    }
    return switch (overall) {
      case BETTER -> wins + facts + "." + beside;
      case SAME -> (result.order().size() > 2 ? "The lead is shared: " : "") + facts + "." + beside;
      case WORSE, UNDECIDED ->
          "Cannot tell: " + facts + "." + beside + Sentences.inTheRunning(result);
    };
  }

  /** Nothing where the words on the primary metric, which follow, say it all. */
  private static String howItWins(CaseResult result, ContenderResult leader, Comparison ofPrimary) {
    if (result.winner() == null) {
      return "No winner, for the caveat below, though ";
    }
    if (result.order().size() > 2) {
      return leader.name() + " is best: ";
    }
    return isSure(ofPrimary) ? "" : leader.name() + " wins by its first event: ";
  }

  private static boolean isSure(Comparison change) {
    return change.verdict() == Verdict.BETTER || change.verdict() == Verdict.WORSE;
  }

  /** What a chosen primary leaves unsaid: how its leader's streams begin and end. */
  static String besideChoice(CaseResult result) {
    if (result.firstEvent() == null || result.order().size() < 2) {
      return "";
    }
    ContenderResult leader = result.order().get(0);
    StringBuilder sentences = new StringBuilder();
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
          .map(duel -> Sentences.againstBaseline(result, duel))
          .map(
              duel ->
                  " With "
                      + duel.contender()
                      + ", "
                      + what
                      + " "
                      + comes(duel, duel.baseline(), result)
                      + ".")
          .ifPresent(sentences::append);
    }
    return sentences.toString();
  }

  /** For a bisection, which follows the primary metric alone. */
  static Optional<String> notFollowed(CaseResult ends) {
    return Optional.ofNullable(ends.firstEvent())
        .filter(unused -> !Timing.of(ends.primary().name()).equals(Optional.of(Timing.FIRST_EVENT)))
        .flatMap(
            metric ->
                ends.comparisons().stream().filter(it -> it.metric().equals(metric)).findFirst())
        .filter(StreamSentences::isSure)
        .map(
            change ->
                "At the newer end"
                    + (ends.header().label().isEmpty() ? "" : " of " + ends.header().label())
                    + ", the first event "
                    + comes(change, "", ends)
                    + ". To find since when, bisect with --primary "
                    + change.metric().name()
                    + ".");
  }

  /** Such as "comes 7.1× later (6.9× to 7.3×, 95%)". The rival's name may be empty. */
  private static String comes(Comparison duel, String rival, CaseResult result) {
    return "comes "
        + Sentences.standing(
            duel,
            result,
            better -> better ? "sooner" : "later",
            "as soon" + (rival.isEmpty() ? "" : " as with " + rival),
            rival.isEmpty() ? "" : " than with " + rival);
  }
}
