package dev.bakeoff.stats;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.EventCount;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.RequestFigures;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the servers whose streams end sooner than a rival's because they have fewer events. */
final class UnequalEvents {
  private UnequalEvents() {}

  /** A contender's shortfall against one rival, in the streams of one request. */
  private record Shortfall(ContenderResult rival, EventCount own, EventCount other) {
    double share() {
      return own.mean() / other.mean();
    }
  }

  /** A contender's events, by the step of the scenario. */
  private record Counted(ContenderResult contender, Map<Integer, EventCount> bySteps) {}

  static Stream<Caveat> find(List<ContenderResult> all) {
    List<Counted> streaming =
        all.stream()
            .map(each -> new Counted(each, bySteps(each)))
            .filter(each -> !each.bySteps.isEmpty())
            .toList();
    return streaming.stream()
        .flatMap(
            own ->
                streaming.stream()
                    .flatMap(rival -> shortfalls(own, rival))
                    .min(Comparator.comparingDouble(Shortfall::share))
                    .map(worst -> caveat(own.contender, worst))
                    .stream());
  }

  private static Stream<Shortfall> shortfalls(Counted contender, Counted rival) {
    return contender.bySteps.values().stream()
        .map(
            own -> new Shortfall(rival.contender, own, rival.bySteps.getOrDefault(own.step(), own)))
        .filter(each -> hasFewer(each.own, each.other));
  }

  private static Caveat caveat(ContenderResult contender, Shortfall worst) {
    List<RequestFigures> steps = RequestFigures.pooled(contender.trials());
    int step = worst.own.step();
    // A run that only the events decide accepts unequal_events, as models differ in how much they
    // say, and servers in how much they put in an event. A stream that is only a greeting and a
    // quick error message must not win such a run.
    boolean isStub = worst.share() < 0.5 && worst.own.mean() <= 2;
    CaveatCode code = isStub ? CaveatCode.UNEQUAL_REPLIES : CaveatCode.UNEQUAL_EVENTS;
    return code.about(
        contender.name(),
        String.format(
            Locale.ROOT,
            "Its streams%s had %,.1f events on average, and those of %s had %,.1f, so they did"
                + " different work, unless it only puts more in each event. Ask both for as many"
                + " events, or end both with --max-events N.",
            step < steps.size() ? " for " + steps.get(step).name() : "",
            worst.own.mean(),
            worst.rival.name(),
            worst.other.mean()));
  }

  private static Map<Integer, EventCount> bySteps(ContenderResult contender) {
    Map<Integer, EventCount> counts = new TreeMap<>();
    contender.trials().stream()
        .flatMap(trial -> trial.outcome().all(Fact.EVENTS).stream())
        .forEach(count -> counts.merge(count.step(), count, EventCount::plus));
    return counts;
  }

  /**
   * A model's answers differ in length by chance, so the gap must be wider than chance makes it.
   */
  private static boolean hasFewer(EventCount own, EventCount other) {
    double error =
        Math.sqrt(own.plus(other).variance() * (1.0 / own.streams() + 1.0 / other.streams()));
    return other.mean() - own.mean()
        > UnequalReplies.SMALLEST_GAP * other.mean() + UnequalReplies.STANDARD_ERRORS * error;
  }
}
