package dev.bakeoff.stats;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.EventCount;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.RequestFigures;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the servers whose streams end sooner than a rival's because they have fewer events. */
final class UnequalEvents {
  private UnequalEvents() {}

  static Stream<Caveat> find(List<ContenderResult> all) {
    return all.stream()
        .flatMap(own -> all.stream().flatMap(rival -> against(own, rival).stream()).limit(1));
  }

  private static Optional<Caveat> against(ContenderResult contender, ContenderResult rival) {
    Map<Integer, EventCount> others = bySteps(rival);
    for (EventCount own : bySteps(contender).values()) {
      EventCount other = others.get(own.step());
      if (other != null && hasFewer(own, other)) {
        List<RequestFigures> steps = RequestFigures.pooled(contender.trials());
        return Optional.of(
            CaveatCode.UNEQUAL_EVENTS.about(
                contender.name(),
                String.format(
                    Locale.ROOT,
                    "Its streams%s had %,.1f events on average, and those of %s had %,.1f, so their"
                        + " latency and throughput are of different work. Ask both for as many"
                        + " events, or end both with --max-events N.",
                    own.step() < steps.size() ? " for " + steps.get(own.step()).name() : "",
                    own.mean(),
                    rival.name(),
                    other.mean())));
      }
    }
    return Optional.empty();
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
