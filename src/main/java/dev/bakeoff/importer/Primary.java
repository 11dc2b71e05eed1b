package dev.bakeoff.importer;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Lineup;
import dev.bakeoff.stats.Standing;
import dev.bakeoff.stats.Standings;
import java.util.List;

/** Has a case decided by one metric and no other. */
final class Primary {
  private static final String MISSING_METRIC = "missing_metric";

  private Primary() {}

  /** A contender that lacks the metric is left out of the verdict, with a caveat. */
  static CaseRecord decide(CaseRecord record, String metric) {
    Lineup asked = record.lineup();
    // The caveat about the whole case says that another metric stands in, which no longer holds.
    List<Caveat> caveats =
        asked.caveats().stream()
            .filter(
                caveat ->
                    !caveat.code().equals(Caveat.THIN_PERCENTILE)
                        || caveat.contender() != null
                        || metric.equals("latency_mean"))
            .toList();
    Lineup lineup =
        new Lineup(asked.parameters(), asked.entrants(), asked.interleaved(), caveats, metric);
    for (Standing standing : Standings.of(lineup, record.trials()).ranked()) {
      if (!standing.trials().isEmpty()
          && standing.trials().stream().noneMatch(trial -> trial.outcome().has(metric))) {
        lineup =
            lineup.with(
                new Caveat(
                    MISSING_METRIC,
                    standing.name(),
                    "It has no "
                        + metric
                        + ", so it gets no verdict. Measure that too, or choose another"
                        + " --primary."));
      }
    }
    return new CaseRecord(lineup, record.trials(), record.ending());
  }
}
