package dev.bakeoff.stats;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Pairs the requests of contenders that word them differently, as REST and gRPC do. One that has as
 * many as the baseline, and none of the same name, gets the baseline's names by their places, if
 * either of the two has {@link Fact#PAIRS_BY_PLACE}.
 */
public final class PairedRequests {
  private PairedRequests() {}

  /** What reports call a contender's requests. */
  public static List<String> names(List<String> own, List<String> baseline) {
    return own.size() == baseline.size() && Collections.disjoint(own, baseline) ? baseline : own;
  }

  static CaseRecord in(CaseRecord record) {
    Outcome baseline =
        record.trials().stream()
            .filter(trial -> !trial.outcome().all(Fact.BY_REQUEST).isEmpty())
            .min(Comparator.comparingInt(Trial::contender))
            .map(Trial::outcome)
            .orElse(null);
    if (baseline == null) {
      return record;
    }
    List<Trial> trials =
        record.trials().stream()
            .map(trial -> trial.with(paired(trial.outcome(), baseline)))
            .toList();
    return new CaseRecord(record.header(), trials, record.ending(), record.profiles());
  }

  private static List<String> namesIn(Outcome outcome) {
    return outcome.all(Fact.BY_REQUEST).stream().map(RequestFigures::name).toList();
  }

  private static boolean pairsByPlace(Outcome outcome) {
    return outcome.get(Fact.PAIRS_BY_PLACE).orElse(false);
  }

  private static Outcome paired(Outcome outcome, Outcome baseline) {
    List<String> own = namesIn(outcome);
    List<String> shown = names(own, namesIn(baseline));
    if (shown.equals(own) || !(pairsByPlace(outcome) || pairsByPlace(baseline))) {
      return outcome;
    }
    List<RequestFigures> figures = new ArrayList<>();
    List<String> pairs = new ArrayList<>();
    for (RequestFigures each : outcome.all(Fact.BY_REQUEST)) {
      String name = shown.get(figures.size());
      figures.add(each.named(name));
      pairs.add(each.name() + " as " + name);
    }
    return outcome
        .with(Fact.BY_REQUEST, List.copyOf(figures))
        .withCaveat(
            CaveatCode.PAIRED_BY_PLACE.general(
                "Its requests are paired with the baseline's by their order, and shown by those"
                    + " names: "
                    + String.join(", ", pairs)
                    + "."));
  }
}
